//! Listing source files without what tools leave among them. The build script uses this too.

use std::path::Path;
use std::{fs, io};

/// What cargo and `minipixels` write beside a `Cargo.toml`.
pub const OUTPUT_FOLDERS: &[&str] = &["target", "build", "captures"];
const CACHE_FOLDERS: &[&str] = &["node_modules", "__pycache__"];

/// The files in and below `root/folder`, relative to `root`, with `/` between folders, in a fixed order.
pub fn files(root: &Path, folder: &str) -> io::Result<Vec<String>> {
    let path = root.join(folder);
    let names = fs::read_dir(&path)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    let is_package = names.iter().any(|name| name == "Cargo.toml");
    let mut found = Vec::new();
    for name in names.iter().map(String::as_str).filter(|name| !name.starts_with('.') && !name.ends_with('~')) {
        let relative = if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
        let is_output = CACHE_FOLDERS.contains(&name) || is_package && OUTPUT_FOLDERS.contains(&name);
        if !path.join(name).is_dir() {
            found.push(relative);
        } else if !is_output {
            found.extend(files(root, &relative)?);
        }
    }
    Ok(found)
}
