//! A game's own copy of the engine, in its folder `engine`.

use std::collections::BTreeMap;
use std::path::Path;

use cargo_metadata::semver::Version;
use minipixels_build::{Diagnostic, MANIFEST_SCHEMA, Result};
use toml::{Table, Value, toml};

use crate::disk::read_toml;
use crate::project::Project;

include!(concat!(env!("OUT_DIR"), "/engine.rs"));

pub const FOLDER: &str = "engine";
pub const SCHEMA_NAME: &str = "minipixels.schema.json";
const LOCK_NAME: &str = "Cargo.lock";

/// Without the sources this command came from a registry, which then has the engine too.
pub fn is_embedded() -> bool {
    !ENGINE_FILES.is_empty()
}

/// Pins every library to the version that the engine was tested with.
pub fn lock_file() -> Option<&'static [u8]> {
    ENGINE_FILES.iter().find(|(path, _)| *path == LOCK_NAME).map(|&(_, bytes)| bytes)
}

/// The files of a copy, by their paths in its folder.
pub fn files() -> Result<BTreeMap<&'static str, Vec<u8>>> {
    let mut files = BTreeMap::from([(SCHEMA_NAME, MANIFEST_SCHEMA.into())]);
    for &(path, bytes) in ENGINE_FILES.iter().filter(|(path, _)| *path != LOCK_NAME) {
        files.insert(path, if path == "Cargo.toml" { workspace_of(bytes)? } else { bytes.into() });
    }
    Ok(files)
}

/// The part of the engine's root `Cargo.toml` that its crates inherit from.
fn workspace_of(root_manifest: &[u8]) -> Result<Vec<u8>> {
    let root: Table = toml::from_slice(root_manifest).map_err(|error| Diagnostic::error(error.to_string()))?;
    let mut workspace = root.get("workspace").and_then(Value::as_table).cloned().unwrap_or_default();
    workspace.remove("default-members");
    workspace.extend(toml! { members = ["crates/*"] });
    Ok(toml! { workspace = (workspace) }.to_string().into())
}

/// The version of this command, and of the engine that it carries.
pub fn own_version() -> Version {
    env!("CARGO_PKG_VERSION").parse().expect("cargo has checked it")
}

/// The version of a copy or a checkout.
pub fn version_in(folder: &Path) -> Result<Version> {
    let path = folder.join("Cargo.toml");
    let manifest = read_toml(&path)?;
    let version = || manifest.get("workspace")?.get("package")?.get("version")?.as_str()?.parse().ok();
    version().ok_or_else(|| Diagnostic::io("read", &path, "it has no `workspace.package.version`"))
}

/// The version of the project's copy, if it has one.
pub fn copied_version(project: &Project) -> Result<Option<Version>> {
    let folder = project.root.join(FOLDER);
    folder.join("crates/minipixels-core").is_dir().then(|| version_in(&folder)).transpose()
}

/// Fails unless the project's copy has this command's version, since no other reads the assets as it stores them.
pub fn check_version(project: &Project) -> Result<()> {
    let own = own_version();
    let Some(copied) = copied_version(project)?.filter(|copied| *copied != own) else { return Ok(()) };
    let help = format!("install version {copied} of the command");
    Err(Diagnostic::error(format!("the game has MiniPixels {copied}, and this command is {own}"))
        .help(if copied < own { format!("run `minipixels upgrade`, or {help}") } else { help }))
}
