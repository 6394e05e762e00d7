//! `minipixels package --sdk`: the engine's checkout as one ZIP file.

use std::path::Path;

use minipixels_build::{Diagnostic, Result, write_file};

use crate::archive::{Entry, zip};
use crate::disk::{read, sha256};
use crate::{engine, source_tree, terminal};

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
    // An installed command need not share the checkout's version.
    let name = format!("minipixels-sdk-{}", engine::version_in(root)?);
    let mut paths: Vec<_> = FILES.iter().map(|&file| file.to_owned()).collect();
    for folder in FOLDERS {
        paths.extend(
            source_tree::files(root, folder).map_err(|error| Diagnostic::io("list", &root.join(folder), error))?,
        );
    }
    let entry =
        |path: &String| Ok(Entry { path: format!("{name}/{path}"), bytes: read(&root.join(path))?, executable: false });
    let archive = zip(&paths.iter().map(entry).collect::<Result<Vec<_>>>()?)?;
    let digest = sha256(&archive);
    let folder = output.map_or_else(|| root.join("build"), Path::to_owned);
    for (suffix, bytes) in [("zip", archive), ("zip.sha256", format!("{digest}  {name}.zip\n").into())] {
        let path = folder.join(format!("{name}.{suffix}"));
        write_file(&path, bytes)?;
        terminal::print(path.display());
    }
    Ok(())
}
