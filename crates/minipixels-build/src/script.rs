//! A game's build script.

use std::env;
use std::path::{Path, PathBuf};
use std::process::exit;

use crate::{Diagnostic, Files, Import, MANIFEST_NAME};

/// Imports `minipixels.json` for `minipixels::assets!()`. This is the whole of a game's `build.rs`:
///
/// ```no_run
/// minipixels_build::build();
/// ```
///
/// Cargo runs it again when the manifest or a file that it read changes, and never for an edit to the game's code.
/// After errors, it prints them all and ends the process with status 1.
pub fn build() {
    let mut files = Files::default();
    files.cache = folder("OUT_DIR").ok().map(|output| output.join("cache"));
    let root = files.check(folder("CARGO_MANIFEST_DIR")).unwrap_or_default();
    if let Some(import) = Import::load(&mut files, &root.join(MANIFEST_NAME)) {
        files.check(folder("OUT_DIR").and_then(|output| import.write(&output)));
    }
    if files.has_errors() {
        files.diagnostics().iter().for_each(|diagnostic| eprintln!("{diagnostic}\n"));
        exit(1);
    }
    for warning in files.diagnostics() {
        warning.to_string().trim_start_matches("warning: ").lines().for_each(|line| println!("cargo::warning={line}"));
    }
    for input in files.inputs() {
        println!("cargo::rerun-if-changed={}", watched(input, &root).display());
    }
}

fn folder(variable: &str) -> crate::Result<PathBuf> {
    let unset = || Diagnostic::error(format!("{variable} is not set")).help("call this from `build.rs`");
    env::var_os(variable).map(PathBuf::from).ok_or_else(unset)
}

/// What cargo should watch for `input`, relative to the project so that the project can move.
///
/// Cargo counts a missing file as always changed, and cannot be told a name with a line break, so the folder around
/// such a file stands in for it, unless that folder holds the game's code too.
fn watched<'a>(input: &'a Path, root: &Path) -> &'a Path {
    let is_watchable = |path: &&Path| path.exists() && !path.to_string_lossy().contains(['\n', '\r']);
    let holds_code = |path: &Path| matches!((root.canonicalize(), path.canonicalize()), (Ok(root), Ok(path)) if root.starts_with(&path));
    let path = input.ancestors().find(is_watchable).filter(|path| !holds_code(path)).unwrap_or(input);
    path.strip_prefix(root).unwrap_or(path)
}
