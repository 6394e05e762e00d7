//! Embeds the templates and the engine's sources, which `minipixels new` copies into each game.

#[path = "src/source_tree.rs"]
mod source_tree;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The crates that no game depends on.
const TOOLS: &[&str] = &["minipixels-bench", "minipixels-cli"];
const WORKSPACE_FILES: &[&str] = &["Cargo.toml", "Cargo.lock", "LICENSE-APACHE", "LICENSE-MIT"];

fn main() -> io::Result<()> {
    let folder = |variable| env::var_os(variable).map(PathBuf::from).ok_or(io::ErrorKind::NotFound);
    let here = folder("CARGO_MANIFEST_DIR")?;
    let templates = here.join("templates");
    watch(&templates);
    let (root, output) = (here.join("../.."), folder("OUT_DIR")?);
    fs::write(output.join("templates.rs"), table("TEMPLATES", &templates, &source_tree::files(&templates, "")?))?;
    fs::write(output.join("engine.rs"), table("ENGINE_FILES", &root, &engine_files(&root)?))
}

/// None if this package stands alone, as it does in a registry.
fn engine_files(root: &Path) -> io::Result<Vec<String>> {
    if !root.join("crates/minipixels-core").is_dir() {
        return Ok(Vec::new());
    }
    let mut files = source_tree::files(root, "crates")?;
    files.retain(|file| match file.split('/').collect::<Vec<_>>()[..] {
        [_, name, part, ..] => !TOOLS.contains(&name) && !matches!(part, "tests" | "examples" | "benches"),
        _ => false,
    });
    files.extend(WORKSPACE_FILES.iter().map(|&file| file.to_owned()).filter(|file| root.join(file).is_file()));
    // A new file always comes with a change to the one that declares it.
    files.iter().for_each(|file| watch(&root.join(file)));
    Ok(files)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn table(name: &str, root: &Path, files: &[String]) -> String {
    let row = |file: &String| format!("    ({file:?}, include_bytes!({:?})),\n", root.join(file).to_string_lossy());
    format!("static {name}: &[(&str, &[u8])] = &[\n{}];\n", files.iter().map(row).collect::<String>())
}
