//! Levels from Tiled, LDtk and `levels.json`, which all become the engine's one map type.

mod advice;
mod catalog;
mod conventions;
mod document;
mod generate;
mod ldtk;
mod limits;
mod plain;
mod preview;
mod tiled;
mod tint;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use minipixels_core::graphics::{Color, encode_image};
use minipixels_core::map::Levels;
use minipixels_core::map::source::LevelsSource;
use minipixels_core::math::IVec2;

use self::catalog::{Catalog, NamedPicture};
use self::document::Document;
pub use self::preview::LevelPreview;
use crate::files::identity;
use crate::manifest::SheetLayout;
use crate::{Diagnostic, Files, Picture, Result, Source, extension};

/// The imported levels of a game.
#[derive(Default)]
pub struct LevelSet {
    source: LevelsSource,
    pictures: Vec<NamedPicture>,
    picture_files: HashSet<PathBuf>,
    origins: Vec<PathBuf>,
    value_colors: BTreeMap<u32, Color>,
    advice: Vec<Diagnostic>,
}

impl LevelSet {
    /// Imports the level files of a manifest, in order. `sheet` is for levels that bring no tileset.
    /// A `.tiled-project` among the paths is the project of every Tiled map.
    ///
    /// Errors and warnings are recorded in `files`, and a level with an error is left out.
    pub fn import(files: &mut Files, paths: &[PathBuf], sheet: Option<(&Picture, SheetLayout)>) -> Self {
        let mut catalog = Catalog::default();
        (catalog.sheet, catalog.allows_missing_tilesets) = (sheet, true);
        Self::gather(files, paths, catalog)
    }

    /// Imports one file that belongs to no manifest, so that a missing tileset is an error.
    pub fn import_alone(files: &mut Files, path: &Path) -> Self {
        Self::gather(files, &[path.to_owned()], Catalog::default())
    }

    fn gather(files: &mut Files, paths: &[PathBuf], mut catalog: Catalog) -> Self {
        let (projects, paths): (Vec<_>, Vec<_>) = paths.iter().partition(|path| tiled::is_project(path));
        if let Some(second) = projects.get(1) {
            let error = Diagnostic::error("`levels.path` names more than one Tiled project").in_file(second);
            files.report(error.help("keep one, or name none and put each in a folder above its own maps"));
        }
        let mut tiled = tiled::Importer::new(files, &mut catalog, projects.first().map(|path| path.as_path()));
        // A folder of maps often holds the world that lays them out, too.
        let mut worlds = Vec::new();
        for path in &paths {
            let maps = (extension(path) == "world").then(|| tiled.world_maps(path));
            worlds.push(maps.map(|maps| tiled.files.check(maps).unwrap_or_default()));
        }
        let in_worlds: HashSet<_> = worlds.iter().flatten().flatten().map(|(path, _)| identity(path)).collect();
        for (path, world) in paths.into_iter().zip(worlds) {
            if let Some(maps) = world {
                let floor = tiled.catalog.new_floor();
                for (path, position) in maps {
                    let read = tiled.map_file(&path, position, floor);
                    tiled.files.check(read);
                }
            } else if !in_worlds.contains(&identity(path)) {
                let read = import_file(&mut tiled, path);
                tiled.files.check(read.map_err(|error| error.in_file(path)));
            }
        }
        catalog.match_tints();
        catalog.finish();
        let picture_files = catalog.picture_files();
        let Catalog { source, pictures, origins, value_colors, advice, .. } = catalog;
        Self { source, pictures, picture_files, origins, value_colors, advice }
    }

    /// Whether a file's extension is that of a level format. Any `.json` file counts.
    pub fn reads(path: &Path) -> bool {
        ["tmx", "tmj", "world", "ldtk", "json"].contains(&extension(path).as_str())
    }

    /// Whether a tileset or image layer shows the picture in this file.
    pub(crate) fn uses_picture(&self, path: &Path) -> bool {
        self.picture_files.contains(&identity(path))
    }

    /// The name, columns and rows of each level, in order.
    pub fn summary(&self) -> impl ExactSizeIterator<Item = (&str, IVec2)> {
        self.source.levels.iter().map(|level| (level.name.as_str(), level.size))
    }

    /// The levels as a game sees them, through their stored form. Their memory is never freed.
    pub fn into_runtime(self) -> &'static Levels {
        self.source.leak(self.pictures.iter().map(NamedPicture::encoded).collect())
    }
}

impl NamedPicture {
    fn encoded(&self) -> Vec<u8> {
        encode_image(self.picture.width, self.picture.height, &self.picture.rgba)
    }
}

/// Hands a file to the importer of its format.
fn import_file(tiled: &mut tiled::Importer, path: &Path) -> Result<()> {
    let (files, catalog) = (&mut *tiled.files, &mut *tiled.catalog);
    let source = files.read_text(path)?;
    let document = Document::parse(&source)?;
    match document.root() {
        Ok(root) if root.get("defs").is_some() || extension(path) == "ldtk" => ldtk::import(files, catalog, &root),
        Ok(root) if root.get("layerInstances").is_some() => {
            Err(root.error("this is one level of an LDtk project").help("name the project's .ldtk file"))
        }
        Ok(root) if root.tag().is_some() || root.get("levels").is_none() && is_from_an_editor(&source) => {
            let floor = catalog.new_floor();
            tiled.map(&root, IVec2::ZERO, floor)
        }
        Err(error) if is_from_an_editor(&source) => Err(error),
        _ => plain::import(files, catalog, &source),
    }
}

/// Tiled and LDtk can both save as `.json`, like the levels that are written by hand.
fn is_from_an_editor(source: &Source) -> bool {
    let has_editor_key =
        || ["\"tilewidth\"", "\"layers\"", "\"jsonVersion\""].iter().any(|key| source.text().contains(key));
    extension(source.path()) != "json" || has_editor_key()
}
