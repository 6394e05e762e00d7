//! The files of a new project: a template, what all templates share, and a copy of the engine.

use std::collections::BTreeMap;

use minipixels_build::rust::constant_name;
use minipixels_build::{Diagnostic, MANIFEST_SCHEMA, Result};
use toml::{Table, toml};

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

const ENGINE_FOLDER: &str = "engine";
const SCHEMA_PATH: &str = "engine/minipixels.schema.json";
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
    // Without its sources the command came from a registry, which then has the engine too.
    let dependency = |name| match ENGINE {
        [] => format!("\"{}\"", env!("CARGO_PKG_VERSION")),
        _ => format!("{{ path = \"{ENGINE_FOLDER}/crates/{name}\" }}"),
    };
    // The title is last, so that nothing inside it is replaced.
    let values = [
        ("{{name}}", package_name(title)),
        ("{{engine}}", dependency("minipixels")),
        ("{{importer}}", dependency("minipixels-build")),
        ("{{schema}}", format!("./{SCHEMA_PATH}")),
        ("\"{{title}}\"", serde_json::Value::from(title).to_string()),
    ];
    let mut files = BTreeMap::from([(SCHEMA_PATH.to_owned(), MANIFEST_SCHEMA.into())]);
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
    for &(path, bytes) in ENGINE {
        match path {
            // It pins every library to the version that the engine was tested with.
            "Cargo.lock" => files.insert(path.to_owned(), bytes.into()),
            "Cargo.toml" => files.insert(format!("{ENGINE_FOLDER}/{path}"), engine_workspace(bytes)?),
            _ => files.insert(format!("{ENGINE_FOLDER}/{path}"), bytes.into()),
        };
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

/// The part of the engine's root `Cargo.toml` that its crates inherit from.
fn engine_workspace(root_manifest: &[u8]) -> Result<Vec<u8>> {
    let root: Table = toml::from_slice(root_manifest).map_err(|error| Diagnostic::error(error.to_string()))?;
    let mut workspace = root.get("workspace").and_then(toml::Value::as_table).cloned().unwrap_or_default();
    workspace.remove("default-members");
    workspace.extend(toml! { members = ["crates/*"] });
    Ok(toml! { workspace = (workspace) }.to_string().into())
}
