//! What cargo knows about the game's package.

use std::path::{Path, PathBuf};

use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package, Target};
use minipixels_build::{Diagnostic, Result};

use super::toolchain::output_of;
use crate::cargo::{self, ENGINE};
use crate::project::Project;

/// The build script that the templates have, without comments and spaces.
const STANDARD_BUILD_SCRIPT: &str = "fnmain(){minipixels_build::build()}";

pub struct Sources {
    pub package: Package,
    /// The game's `main.rs`.
    pub main: Target,
    pub workspace_root: PathBuf,
    pub target_folder: PathBuf,
}

impl Sources {
    pub fn read(project: &Project) -> Result<Self> {
        let json = output_of(cargo::command(project, "metadata")?.args(["--no-deps", "--format-version=1"]))?;
        let metadata = MetadataCommand::parse(json).map_err(|error| Diagnostic::error(error.to_string()))?;
        let manifest = project.root.join("Cargo.toml");
        let refuse = |message: &str, help: &str| Diagnostic::error(message).in_file(&manifest).help(help);
        let mut packages = metadata.packages.into_iter();
        let package = packages
            .find(|package| package.manifest_path.canonicalize().ok() == manifest.canonicalize().ok())
            .ok_or_else(|| refuse("this is a workspace, not a game", "name the game's own folder"))?;
        let programs = || package.targets.iter().filter(|target| target.is_bin());
        let main = programs()
            .find(|target| &target.name == package.default_run.as_ref().unwrap_or(&package.name))
            .or_else(|| programs().next())
            .ok_or_else(|| refuse("the package has no program", "add src/main.rs"))?
            .clone();
        let (workspace_root, target_folder) = (metadata.workspace_root.into(), metadata.target_directory.into());
        let sources = Self { package, main, workspace_root, target_folder };
        if !sources.dependencies().any(|dependency| dependency.name == ENGINE) {
            return Err(refuse("the package does not use MiniPixels", "add `minipixels` under [dependencies]"));
        }
        Ok(sources)
    }

    /// The folder of the package's `Cargo.toml`, as cargo spells it.
    pub fn root(&self) -> &Path {
        self.package.manifest_path.as_std_path().parent().unwrap_or(&self.workspace_root)
    }

    /// The dependencies of the game itself, without those of its tests and its build script.
    pub fn dependencies(&self) -> impl Iterator<Item = &Dependency> {
        self.package.dependencies.iter().filter(|dependency| dependency.kind == DependencyKind::Normal)
    }

    /// The package's `lib.rs`, if it has one beside `main.rs`.
    pub fn library(&self) -> Option<&Target> {
        self.package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
    }

    /// Compiles the build script if it does more than import the assets, and returns the program.
    ///
    /// An ordinary `cargo build` does it, which after a `cargo run` has nothing left to compile.
    pub fn custom_build_script(&self, project: &Project) -> Result<Option<PathBuf>> {
        let Some(script) = self.package.targets.iter().find(|target| target.is_custom_build()) else { return Ok(None) };
        let path = script.src_path.as_std_path();
        let code = std::fs::read_to_string(path).map_err(|error| Diagnostic::io("read", path, error))?;
        if is_standard_build_script(&code) {
            return Ok(None);
        }
        crate::terminal::status("Compiling", path.display());
        let compiled = cargo::artifacts(project, false)?.into_iter().find(|it| it.target.src_path == script.src_path);
        Ok(compiled.and_then(|artifact| artifact.filenames.into_iter().next()).map(PathBuf::from))
    }
}

fn is_standard_build_script(code: &str) -> bool {
    let lines = code.lines().filter_map(|line| line.split("//").next());
    lines.flat_map(str::chars).filter(|&c| c.is_ascii_graphic() && c != ';').eq(STANDARD_BUILD_SCRIPT.chars())
}

#[cfg(test)]
mod tests {
    use super::is_standard_build_script;

    #[test]
    fn only_a_script_that_does_nothing_else_is_standard() {
        assert!(is_standard_build_script(
            "\u{feff}//! Assets.\r\nfn main() {\r\n    minipixels_build::build();\r\n}\r\n"
        ));
        assert!(!is_standard_build_script(
            "fn main() { minipixels_build::build(); println!(\"cargo::rustc-cfg=x\"); }"
        ));
        assert!(!is_standard_build_script("fn main() {}"));
    }
}
