//! The files of a new project: a template, what all templates share, and a copy of the engine.

use std::collections::BTreeMap;

use minipixels_build::Result;
use minipixels_build::rust::constant_name;

use crate::engine::{self, FOLDER, SCHEMA_NAME};

include!(concat!(env!("OUT_DIR"), "/templates.rs"));

/// Names that cargo, Rust or Windows refuse for a program.
const RESERVED_NAMES: &[&str] = &[
    "alloc",
    "aux",
    "build",
    "con",
    "core",
    "crate",
    "deps",
    "examples",
    "incremental",
    "nul",
    "prn",
    "self",
    "std",
    "super",
    "test",
];

/// Every file by its path in the project.
pub fn project(template: &str, title: &str) -> Result<BTreeMap<String, Vec<u8>>> {
    let dependency = |name| match engine::is_embedded() {
        true => format!("{{ path = \"{FOLDER}/crates/{name}\" }}"),
        false => format!("\"{}\"", engine::own_version()),
    };
    // The title is last, so that nothing inside it is replaced.
    let values = [
        ("{{name}}", package_name(title)),
        ("{{engine}}", dependency("minipixels")),
        ("{{importer}}", dependency("minipixels-build")),
        ("{{schema}}", format!("./{FOLDER}/{SCHEMA_NAME}")),
        ("\"{{title}}\"", serde_json::Value::from(title).to_string()),
    ];
    let mut files = BTreeMap::from_iter(engine::lock_file().map(|lock| ("Cargo.lock".to_owned(), lock.into())));
    files.extend(engine::files()?.into_iter().map(|(path, bytes)| (format!("{FOLDER}/{path}"), bytes)));
    for &(path, bytes) in TEMPLATES {
        let Some((_, path)) = path.split_once('/').filter(|(folder, _)| [template, "common"].contains(folder)) else {
            continue;
        };
        let fill = |text: &str| values.iter().fold(text.to_owned(), |text, (key, value)| text.replace(key, value));
        let is_filled = matches!(path, "minipixels.json" | "Cargo.toml.in");
        let bytes = if is_filled { fill(&String::from_utf8_lossy(bytes)).into() } else { bytes.into() };
        // Under their real names, cargo and git would act on these files in the template.
        files.insert(path.trim_end_matches(".in").replacen("dot-", ".", 1), bytes);
    }
    Ok(files)
}

/// `My Game!` gives `my-game`.
fn package_name(title: &str) -> String {
    let name = constant_name(&title.to_lowercase()).to_lowercase().replace('_', "-");
    if name.starts_with('-') {
        format!("game{name}")
    } else if RESERVED_NAMES.contains(&name.as_str()) || name.starts_with("minipixels") {
        format!("{name}-game")
    } else {
        name
    }
}
