//! `minipixels package --sdk`: the engine's checkout as one ZIP file.

use std::fs;
use std::path::Path;

use minipixels_build::{Diagnostic, Result, write_file};
use sha2::{Digest, Sha256};

use crate::archive::{Entry, zip};
use crate::{source_tree, terminal};

const FILES: &[&str] =
    &["CHANGELOG.md", "Cargo.lock", "Cargo.toml", "LICENSE-APACHE", "LICENSE-MIT", "README.md", "rustfmt.toml"];
const FOLDERS: &[&str] = &["crates", "docs", "examples", "tools"];

/// Writes the ZIP file and its checksum into `output`, by default `build` in the checkout around the current folder.
pub fn package(output: Option<&Path>) -> Result<()> {
    let here = std::env::current_dir().unwrap_or_default();
    let root = here.ancestors().find(|folder| folder.join("crates/minipixels-cli/templates").is_dir());
    let root = root.ok_or_else(|| {
        Diagnostic::error("this is not the engine's checkout").help("run `package --sdk` in a clone of MiniPixels")
    })?;
    let name = format!("minipixels-sdk-{}", version(root)?);
    let mut paths: Vec<_> = FILES.iter().map(|&file| file.to_owned()).collect();
    for folder in FOLDERS {
        paths.extend(
            source_tree::files(root, folder).map_err(|error| Diagnostic::io("list", &root.join(folder), error))?,
        );
    }
    let entry =
        |path: &String| Ok(Entry { path: format!("{name}/{path}"), bytes: read(&root.join(path))?, executable: false });
    let archive = zip(&paths.iter().map(entry).collect::<Result<Vec<_>>>()?)?;
    let digest: String = Sha256::digest(&archive).iter().map(|byte| format!("{byte:02x}")).collect();
    let folder = output.map_or_else(|| root.join("build"), Path::to_owned);
    for (suffix, bytes) in [("zip", archive), ("zip.sha256", format!("{digest}  {name}.zip\n").into())] {
        let path = folder.join(format!("{name}.{suffix}"));
        write_file(&path, bytes)?;
        terminal::print(path.display());
    }
    Ok(())
}

/// The checkout's own version, which an installed command need not share.
fn version(root: &Path) -> Result<String> {
    let path = root.join("Cargo.toml");
    let manifest: toml::Table =
        toml::from_slice(&read(&path)?).map_err(|error| Diagnostic::io("read", &path, error))?;
    let version = || manifest.get("workspace")?.get("package")?.get("version")?.as_str();
    version().map(str::to_owned).ok_or_else(|| Diagnostic::io("read", &path, "it has no `workspace.package.version`"))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| Diagnostic::io("read", path, error))
}
