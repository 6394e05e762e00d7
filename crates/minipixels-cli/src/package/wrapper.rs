//! A generated package around the game's own sources.
//!
//! It has the game's dependencies, but the engine's features, the profile and the crate type that shipping needs, and
//! no importer. `main.rs` is its one example, since an example may be a library and still use the package's `lib.rs`.

use std::fs;
use std::path::Path;

use cargo_metadata::Dependency;
use minipixels_build::{Result, write_file};
use toml::{Table, Value, toml};

use super::sources::Sources;
use crate::cargo::ENGINE;
use crate::disk::read_toml;

/// The wrapper's profile, and so the folder in which cargo keeps what it compiles.
pub const PROFILE: &str = "shipped";

/// How the wrapper differs between builds.
pub struct Variant<'a> {
    pub crate_type: &'a str,
    pub engine_features: Vec<&'a str>,
    /// Whether to fetch Microsoft's import library, which holds the Windows functions that std calls.
    pub import_library: bool,
    pub for_speed: bool,
}

/// Writes the package into `folder`.
pub fn write(sources: &Sources, variant: &Variant, folder: &Path) -> Result<()> {
    write_file(&folder.join("Cargo.toml"), manifest(sources, variant)?.to_string())?;
    write_file(&folder.join("build.rs"), include_str!("wrapper_build.rs.in"))?;
    // Cargo adjusts the wrapper's copy, which may take the network, so that is replaced only with the original.
    let (lock, original) = (fs::read(sources.workspace_root.join("Cargo.lock")).ok(), folder.join("original.lock"));
    match lock {
        Some(lock) if fs::read(&original).ok().as_ref() != Some(&lock) => {
            write_file(&folder.join("Cargo.lock"), &lock).and_then(|()| write_file(&original, &lock))
        }
        _ => Ok(()),
    }
}

fn manifest(sources: &Sources, variant: &Variant) -> Result<Table> {
    let (package, main) = (&sources.package, &sources.main);
    let opt_level = if variant.for_speed { Value::from(3) } else { Value::from("z") };
    let mut manifest = toml! {
        [workspace]
        resolver = "3"

        [package]
        name = (package.name.as_str())
        version = (package.version.to_string())
        authors = (package.authors.clone())
        description = (package.description.clone().unwrap_or_default())
        edition = (package.edition.as_str())

        [[example]]
        name = (main.name.as_str())
        path = (main.src_path.as_str())
        crate-type = [(variant.crate_type)]

        [profile.shipped]
        inherits = "release"
        opt-level = (opt_level)
        lto = true
        codegen-units = 1
        panic = "abort"
        strip = "debuginfo"
    };
    if let Some(library) = sources.library() {
        manifest
            .insert("lib".into(), toml! { name = (library.name.as_str()) path = (library.src_path.as_str()) }.into());
    }
    for dependency in sources.dependencies() {
        let platform = dependency.target.as_ref().map(ToString::to_string);
        let parent = platform.map_or(vec![], |platform| vec!["target".into(), platform]);
        let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
        table_at(table_at(&mut manifest, parent), ["dependencies".into()])
            .insert(name.clone(), describe(dependency, variant).into());
    }
    if variant.import_library {
        table_at(&mut manifest, ["dependencies".into()]).insert("windows_x86_64_msvc".into(), "0.53".into());
    }
    manifest.insert("features".into(), features(sources).into());
    manifest.extend(patches(&sources.workspace_root)?.map(|patches| ("patch".into(), patches)));
    Ok(manifest)
}

/// The table under a path of keys, made if need be.
fn table_at(table: &mut Table, keys: impl IntoIterator<Item = String>) -> &mut Table {
    keys.into_iter().fold(table, |table, key| {
        table.entry(key).or_insert_with(|| Table::new().into()).as_table_mut().expect("only tables are put here")
    })
}

fn describe(dependency: &Dependency, variant: &Variant) -> Table {
    let is_engine = dependency.name == ENGINE;
    let added = variant.engine_features.iter().copied().filter(|_| is_engine);
    let features: Vec<&str> = dependency.features.iter().map(String::as_str).chain(added).collect();
    let mut entry = toml! {
        package = (dependency.name.as_str())
        optional = (dependency.optional)
        default-features = (dependency.uses_default_features && !is_engine)
        features = (features)
    };
    let mut set = |key: &str, value: &str| drop(entry.insert(key.into(), value.into()));
    if let Some(path) = &dependency.path {
        set("path", path.as_str());
    } else if let Some(address) = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+")) {
        let (repository, reference) = address.split_once('?').unwrap_or((address, ""));
        set("git", repository);
        form_urlencoded::parse(reference.as_bytes()).for_each(|(kind, name)| set(&kind, &name));
    } else {
        set("version", &dependency.req.to_string());
        dependency.registry.iter().for_each(|index| set("registry-index", index));
    }
    entry
}

/// The package's features, without what they turn on in dependencies that the wrapper leaves out.
fn features(sources: &Sources) -> Table {
    let is_known = |item: &&String| {
        let Some(name) = item.strip_prefix("dep:").or(item.split_once(['?', '/']).map(|(name, _)| name)) else {
            return true;
        };
        sources.dependencies().any(|dependency| dependency.rename.as_ref().unwrap_or(&dependency.name) == name)
    };
    let known = |items: &[String]| items.iter().filter(is_known).cloned().collect::<Vec<_>>();
    sources.package.features.iter().map(|(name, items)| (name.clone(), known(items).into())).collect()
}

/// The workspace's `[patch]` table, with absolute paths.
fn patches(workspace_root: &Path) -> Result<Option<Value>> {
    let mut patches = read_toml(&workspace_root.join("Cargo.toml"))?.remove("patch");
    fn children(value: &mut Value) -> impl Iterator<Item = &mut Value> {
        value.as_table_mut().into_iter().flatten().map(|(_, child)| child)
    }
    for patch in patches.iter_mut().flat_map(children).flat_map(children) {
        if let Some(Value::String(path)) = patch.get_mut("path") {
            *path = workspace_root.join(&*path).display().to_string();
        }
    }
    Ok(patches)
}
