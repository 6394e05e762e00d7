//! LDtk projects, with their levels inside or in files of their own.

mod entities;
mod layers;
mod tilesets;

use std::collections::HashMap;

use minipixels_core::map::source::{Content, LayerSource, LevelSource, LooseTile, Property};
use minipixels_core::math::{IRect, IVec2, Vec2};

use self::tilesets::Atlas;
use super::catalog::{Catalog, TileRange};
use super::conventions::{property, rounded};
use super::document::{Document, Field, Node};
use super::limits::{GAPS, PIXELS, TILE_SIDES};
use crate::{Files, Result};

const UIDS: std::ops::RangeInclusive<i32> = i32::MIN..=i32::MAX;

struct Importer<'a, 'c> {
    files: &'a mut Files,
    catalog: &'a mut Catalog<'c>,
    project: &'a Node<'a>,
    default_grid: i32,
    /// The definitions, by uid.
    layer_definitions: HashMap<i32, Node<'a>>,
    tileset_definitions: HashMap<i32, Node<'a>>,
    /// The tilesets that are in use, by uid. LDtk's own icons have no picture.
    atlases: HashMap<i32, Option<Atlas>>,
    /// The tile ids of each IntGrid layer's values, by its uid.
    values: HashMap<i32, TileRange>,
    /// Object ids, by the entities' iids.
    object_ids: HashMap<String, u32>,
}

/// Adds every level of every world, in the editor's order.
pub fn import(files: &mut Files, catalog: &mut Catalog, project: &Node) -> Result<()> {
    let definitions = project.require("defs")?.node()?;
    let layers = definitions.list("layers")?;
    let mut importer = Importer {
        files,
        catalog,
        project,
        default_grid: project.integer("defaultGridSize", TILE_SIDES, 16)?,
        layer_definitions: by_uid(layers.clone())?,
        tileset_definitions: by_uid(definitions.list("tilesets")?)?,
        atlases: HashMap::new(),
        values: HashMap::new(),
        object_ids: HashMap::new(),
    };
    // Tilesets take their ids in an order that editing a level does not change.
    for layer in layers.iter().rev() {
        layer.read("tilesetDefUid", |uid| importer.atlas(uid))?;
        let has_parallax = layer.vector(["parallaxFactorX", "parallaxFactorY"], 0.0)? != Vec2::ZERO;
        if has_parallax && layer.flag("parallaxScaling", false)? {
            let message = format!("the layer `{}` scrolls with parallax, but is not scaled", layer.text("identifier")?);
            let help = "turn off its parallax scaling in LDtk, to see what the game shows";
            importer.files.warn(layer.error(message).help(help));
        }
    }
    let worlds = project.list("worlds")?;
    let mut count = importer.world(project, None)?;
    for (index, world) in (0..).zip(&worlds) {
        count += importer.world(world, Some(index))?;
    }
    if count == 0 {
        return Err(project.error("the project has no levels").help("add one in LDtk's world view"));
    }
    Ok(())
}

fn by_uid(definitions: Vec<Node>) -> Result<HashMap<i32, Node>> {
    definitions.into_iter().map(|node| Ok((node.require("uid")?.integer(UIDS)?, node))).collect()
}

impl Importer<'_, '_> {
    /// Adds the levels of a world, or of a project that has just one, and returns how many they are.
    fn world(&mut self, world: &Node, index: Option<i32>) -> Result<usize> {
        let levels = world.list("levels")?;
        // Linear layouts store -1, -1 as every position.
        let direction = match world.text("worldLayout")?.as_str() {
            "LinearHorizontal" => Some(IVec2::new(1, 0)),
            "LinearVertical" => Some(IVec2::new(0, 1)),
            _ => None,
        };
        let (mut next, mut floors) = (IVec2::ZERO, HashMap::new());
        for node in &levels {
            let side = |name| node.require(name)?.integer(1..=*PIXELS.end());
            let size = IVec2::new(side("pxWid")?, side("pxHei")?);
            let position = match direction {
                Some(_) => next,
                None => IVec2::new(node.integer("worldX", PIXELS, 0)?, node.integer("worldY", PIXELS, 0)?),
            };
            next += size * direction.unwrap_or_default();
            let floor = *floors.entry(node.integer("worldDepth", UIDS, 0)?).or_insert_with(|| self.catalog.new_floor());
            let level = match node.get("externalRelPath").filter(|_| node.get("layerInstances").is_none()) {
                Some(path) => self.external_level(path, size),
                None => self.level(node, size),
            };
            let Some(mut level) = self.files.check(level) else { continue };
            if let Some(index) = index.filter(|_| property(&level.properties, &["world"]).is_none()) {
                level.properties.push(("world".to_owned(), Property::Int(index)));
            }
            self.catalog.add_level(self.project.source().path(), LevelSource { position, floor, ..level });
        }
        Ok(levels.len())
    }

    fn external_level(&mut self, reference: Field, size: IVec2) -> Result<LevelSource> {
        let path = reference.path(self.files)?;
        let source = self.files.read_text(&path).map_err(|error| reference.place(error))?;
        self.level(&Document::parse(&source)?.root()?, size)
    }

    fn level(&mut self, node: &Node, pixels: IVec2) -> Result<LevelSource> {
        let mut level = LevelSource {
            name: node.text("identifier")?,
            background: node.color("__bgColor")?,
            parallax_origin: pixels / 2,
            properties: self.fields(node, self.default_grid, IVec2::ZERO)?,
            ..LevelSource::default()
        };
        level.layers.extend(self.background(node).map_err(|error| node.place(error))?);
        self.layers(node, pixels, &mut level)?;
        Ok(level)
    }

    /// The level's background picture, cropped and scaled as in the editor.
    fn background(&mut self, level: &Node) -> Result<Option<LayerSource>> {
        let (Some(reference), Some(placement)) = (level.get("bgRelPath"), level.child("__bgPos")?) else {
            return Ok(None);
        };
        let picture = self.picture(reference)?;
        let whole = IRect::at(IVec2::ZERO, self.catalog.picture_size(picture));
        let [x, y, w, h] = placement.require("cropRect")?.numbers(PIXELS)?;
        let [left, top] = placement.require("topLeftPx")?.numbers(PIXELS)?;
        let [scale_x, scale_y] = placement.require("scale")?.numbers(GAPS)?;
        let repeats = level.text("bgPos")? == "Repeat";
        let crop = IRect::at(rounded(Vec2::new(x, y)), rounded(Vec2::new(w, h))).intersection(whole);
        let part = if repeats || crop.is_empty() { whole } else { crop };

        let mut layer = self.catalog.picture_layer("background", picture, part)?;
        (layer.content, layer.repeat, layer.offset) =
            (Content::Background, [repeats; 2], rounded(Vec2::new(left, top)));
        let size = rounded(Vec2::new(w * scale_x, h * scale_y)).clamp(IVec2::ONE, IVec2::splat(*PIXELS.end()));
        if size != part.size() && !repeats {
            let stretched =
                |tile| LooseTile { tile, position: IVec2::ZERO, alpha: u8::MAX, size: Some(size), rotation: 0.0 };
            layer.loose = layer.cells.drain(..).map(stretched).collect();
        }
        Ok(Some(layer))
    }

    /// Even in a level's own file, paths are relative to the project.
    fn picture(&mut self, reference: Field) -> Result<u32> {
        let path = self.files.resolve(self.project.source().path(), &reference.text()?);
        path.and_then(|path| self.catalog.load_picture(self.files, &path, None)).map_err(|error| reference.place(error))
    }
}
