//! A whole project, from its manifest to the code and bytes that the game includes.

mod blocks;
mod code;
mod picture;
mod report;
mod usage;

use std::path::Path;

pub use blocks::{Block, CODE_FILE, Compress, Packed};

use self::code::{Definition, Kind};
use crate::fonts::import_font;
use crate::manifest::{AssetEntry, Content};
use crate::rust::Names;
use crate::{Artwork, Diagnostic, Files, LevelSet, Manifest, Result, SheetLayout, Store};

/// The most that all assets may take before compression.
const MAX_STORED_BYTES: usize = 512 << 20;

/// A project whose files have all been read and found sound.
pub struct Import {
    /// What was imported.
    pub manifest: Manifest,
    /// One for each of the manifest's assets, in the same order.
    pub assets: Vec<ImportedAsset>,
    /// The levels, in the manifest's order.
    pub levels: LevelSet,
    /// The generated `levels` module.
    levels_code: String,
    /// The entries in the store that the levels need.
    level_entries: Vec<usize>,
    store: Store,
}

/// What became of one asset.
#[derive(Default)]
pub struct ImportedAsset {
    /// Its name in the generated `assets` module.
    pub constant: String,
    /// A picture's width and height.
    pub size: Option<(u32, u32)>,
    /// A picture's frames.
    pub sheet: Option<SheetLayout>,
    /// The asset itself, then its animations and slices.
    definitions: Vec<Definition>,
    /// The `static` that decodes it, as its type, its constructor and its `Blob`.
    decoder: Option<(&'static str, &'static str, String)>,
    /// Its entries in the store.
    entries: Vec<usize>,
}

impl Import {
    /// Imports everything that a manifest names. `None` if there were errors; `files` has them all, and the warnings.
    pub fn load(files: &mut Files, manifest_path: &Path) -> Option<Self> {
        let manifest = Manifest::load(files, manifest_path)?;
        Self::from_manifest(files, manifest)
    }

    /// Like [`Import::load`], for a manifest that was loaded with the same `files`.
    pub fn from_manifest(files: &mut Files, manifest: Manifest) -> Option<Self> {
        let (mut store, mut names) = (Store::default(), Names::reserving(code::RESERVED_NAMES));
        // Claimed first, so that a new tag or slice never takes the name of an asset.
        let constants: Vec<_> = manifest.assets.iter().map(|entry| claim(files, &mut names, entry)).collect();
        let mut assets = Vec::new();
        for (entry, constant) in manifest.assets.iter().zip(constants) {
            let mut asset = ImportedAsset { constant, ..ImportedAsset::default() };
            let imported = asset.import(files, entry, &mut store, &mut names);
            files.check(imported.map_err(|error| entry.place(error)));
            asset.entries = store.take_added();
            assets.push(asset);
            if store.size() > MAX_STORED_BYTES {
                let error = Diagnostic::error(format!("the assets take over {} MB", MAX_STORED_BYTES >> 20));
                files.report(entry.place(error.help("move some into a pack that the game opens at run time")));
                return None;
            }
        }
        let levels = import_levels(files, &manifest);
        let (levels_code, level_entries) = (levels.generate(&mut store), store.take_added());
        (!files.has_errors()).then_some(Self { manifest, assets, levels, levels_code, level_entries, store })
    }

    /// Each asset with its entry in the manifest.
    pub fn entries(&self) -> impl Iterator<Item = (&AssetEntry, &ImportedAsset)> {
        self.manifest.assets.iter().zip(&self.assets)
    }
}

fn import_levels(files: &mut Files, manifest: &Manifest) -> LevelSet {
    let entry = manifest.assets.iter().find(|entry| manifest.level_tileset.as_ref() == Some(&entry.id));
    let artwork = entry.and_then(|entry| match &entry.content {
        // Its faults were reported when it was imported as an asset.
        Content::Picture(options) => Artwork::load(&mut Files::default(), entry.path.as_deref(), options).ok(),
        _ => None,
    });
    let sheet = artwork.as_ref().map(|Artwork { picture, sheet, .. }| {
        let whole = SheetLayout { frame_width: picture.width, frame_height: picture.height, spacing: 0, margin: 0 };
        (picture, sheet.unwrap_or(whole))
    });
    LevelSet::import(files, &manifest.levels, sheet)
}

fn claim(files: &mut Files, names: &mut Names, entry: &AssetEntry) -> String {
    let (constant, wanted) = (names.claim(&entry.id), crate::rust::constant_name(&entry.id));
    if constant != wanted {
        let message = format!("`assets::{wanted}` is taken, so `{}` is `assets::{constant}`", entry.id);
        files.warn(entry.place(Diagnostic::warning(message).help("give it another id")));
    }
    constant
}

impl ImportedAsset {
    fn import(&mut self, files: &mut Files, entry: &AssetEntry, store: &mut Store, names: &mut Names) -> Result<()> {
        let (id, name) = (&entry.id, self.constant.clone());
        match (&entry.content, entry.path.as_deref()) {
            (Content::Picture(options), path) => {
                let artwork = Artwork::load(files, path, options)?;
                self.add_picture(files, entry, &artwork, store, names);
            }
            (Content::Font(options), Some(path)) => {
                self.decoder = Some(("Font", "new", store.add(id, import_font(files, path, options)?)));
                self.define(Kind::Font, name.clone(), format!("&decoded::{name}"), "A font.");
            }
            (Content::Audio(options), path) => {
                let (value, about) = options.generate(files, path, id, store)?;
                self.define(Kind::Sound, name, value, &about);
            }
            (Content::File, Some(path)) => {
                let bytes = files.read(path)?;
                let about = format!("A file of {} bytes.", bytes.len());
                self.define(Kind::File, name, store.add(id, bytes), &about);
            }
            (_, None) => return Err(Diagnostic::error("this asset has no `path`")),
        }
        Ok(())
    }

    fn define(&mut self, kind: Kind, name: String, value: String, about: &str) {
        self.definitions.push(Definition { kind, name, value, about: about.to_owned(), part: None });
    }

    /// The names of its animations and slices in the generated `assets` module.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.definitions.iter().skip(1).map(|definition| definition.name.as_str())
    }
}
