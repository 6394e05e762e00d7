//! Tiled's maps, tilesets, templates and worlds, as XML or JSON in any mix.

mod cells;
mod collision;
mod gids;
mod images;
mod layers;
mod objects;
mod project;
mod properties;
mod tileset;
mod world;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use minipixels_core::map::source::{Content, LevelSource, Solidity};
use minipixels_core::math::IVec2;

use self::gids::{Loaded, Tilesets};
use self::objects::Draft;
pub use self::project::is_project;
use self::properties::Classes;
use super::catalog::Catalog;
use super::conventions::{assign_solidity, marked_solidity, rounded};
use super::document::Node;
use super::limits::{MAP_SIDES, TILE_SIDES, check_extent};
use crate::files::identity;
use crate::{Diagnostic, Files, Result};

/// What is read once for all maps.
#[derive(Default)]
struct Shared {
    projects: HashMap<PathBuf, Rc<Classes>>,
    tilesets: HashMap<Key, Rc<Loaded>>,
    templates: HashMap<Key, Rc<Draft>>,
}

/// A tileset's or template's file, and what else decides how it is read.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    file: PathBuf,
    project: Option<PathBuf>,
    /// Tiles may be scaled to the map's cells.
    tile_size: IVec2,
}

/// Reads Tiled's files into a catalog.
pub struct Importer<'a, 'c> {
    pub files: &'a mut Files,
    pub catalog: &'a mut Catalog<'c>,
    shared: Shared,
    /// The project of every map, if the manifest names one.
    named_project: Option<&'a Path>,
    /// These three are of the map that is being read.
    project: Option<PathBuf>,
    classes: Rc<Classes>,
    tile_size: IVec2,
    /// The templates that are being read, outermost first.
    open_templates: Vec<PathBuf>,
}

impl<'a, 'c> Importer<'a, 'c> {
    pub fn new(files: &'a mut Files, catalog: &'a mut Catalog<'c>, named_project: Option<&'a Path>) -> Self {
        let (shared, project, classes, open_templates) = Default::default();
        Self { files, catalog, shared, named_project, project, classes, tile_size: IVec2::ONE, open_templates }
    }

    /// Adds a map as a level at `position` of `floor`.
    pub fn map(&mut self, map: &Node, position: IVec2, floor: i32) -> Result<()> {
        check_is_orthogonal_map(map)?;
        let pair = |names: [&'static str; 2], range: std::ops::RangeInclusive<i32>| -> Result<IVec2> {
            Ok(IVec2::new(map.require(names[0])?.integer(range.clone())?, map.require(names[1])?.integer(range)?))
        };
        self.tile_size = pair(["tilewidth", "tileheight"], TILE_SIDES)?;
        let size = pair(["width", "height"], MAP_SIDES)?;
        check_extent(size, self.tile_size).map_err(|error| map.place(error))?;
        let path = map.source().path();
        self.open_project(path)?;
        let mut level = LevelSource {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            position,
            floor,
            size,
            tile_size: self.tile_size,
            parallax_origin: rounded(map.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?),
            background: map.color("backgroundcolor")?,
            properties: self.classes.with_class(map, "map")?,
            ..LevelSource::default()
        };
        let tilesets = self.tilesets(map)?;
        self.layers(map, &tilesets, &mut level)?;
        self.mark_solid_layers(map, &tilesets, &mut level);
        self.catalog.advice.extend(self.classes.unknown.take());
        self.catalog.add_level(path, level);
        Ok(())
    }

    /// A project with a fault is reported once, and then has no classes.
    fn open_project(&mut self, map: &Path) -> Result<()> {
        self.project = match self.named_project {
            Some(named) => Some(named.to_owned()),
            None => project::find(self.files, map)?,
        };
        self.classes = self.project.clone().map_or_else(Rc::default, |path| {
            let classes = self.shared.projects.entry(path).or_insert_with_key(|path| {
                let classes = project::read_classes(self.files, path);
                Rc::new(self.files.check(classes).unwrap_or_default())
            });
            classes.clone()
        });
        Ok(())
    }

    fn key(&self, path: &Path) -> Key {
        Key { file: identity(path), project: self.project.clone(), tile_size: self.tile_size }
    }

    fn mark_solid_layers(&mut self, map: &Node, tilesets: &Tilesets, level: &mut LevelSource) {
        let layers = level.layers.iter_mut().filter(|layer| layer.content == Content::Tiles);
        assign_solidity(layers.collect(), tilesets.have_shapes());
        for layer in level.layers.iter().filter(|layer| layer.solidity != Solidity::None) {
            if layer.offset != IVec2::ZERO && marked_solidity(layer).is_some() {
                let message =
                    format!("the solid layer `{}` is drawn at an offset, but collides without it", layer.name);
                let warning = Diagnostic::warning(message).help("set its offset, and that of its groups, to 0");
                self.files.warn(warning.in_file(map.source().path()));
            }
        }
    }
}

fn check_is_orthogonal_map(map: &Node) -> Result<()> {
    let kind = type_of(map)?;
    if !["map", ""].contains(&kind.as_str()) {
        return Err(map.error(format!("this file holds a `{kind}`, not a map")).help("name the map that uses it"));
    }
    let Some(field) = map.get("orientation") else { return Ok(()) };
    match &*field.text()? {
        "orthogonal" => Ok(()),
        other => Err(field
            .error(format!("the map's orientation is {other}, and only orthogonal maps can be used"))
            .help("set Orientation to Orthogonal in Map > Map Properties")),
    }
}

/// What a file or a layer is: its element's name, or in JSON its `type`.
fn type_of(node: &Node) -> Result<String> {
    node.tag().map_or_else(|| node.text("type"), |tag| Ok(tag.to_owned()))
}

/// The class of anything. Tiled 1.9 writes `class`; on tiles and objects, other versions write `type`.
fn class_of(node: &Node) -> Result<String> {
    let class = node.text("class")?;
    if class.is_empty() { node.text("type") } else { Ok(class) }
}
