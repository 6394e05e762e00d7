//! Tilesets and IntGrid values, which both become tile ids.

use std::collections::BTreeMap;

use minipixels_core::map::Tile;
use minipixels_core::map::source::{Property, TileRun, TileSource};
use minipixels_core::math::{IRect, IVec2};

use super::{Importer, UIDS};
use crate::levels::catalog::{TileRange, Tileset, single_tile};
use crate::levels::conventions::{named_shape, value_shape};
use crate::levels::document::{Field, Node};
use crate::levels::limits::{GAPS, TILE_SIDES};
use crate::{Picture, Result};

const MAX_VALUE: u32 = 1 << 16;

/// A tileset whose tiles have their ids.
#[derive(Clone, Copy)]
pub struct Atlas {
    pub range: TileRange,
    pub run: TileRun,
    pub has_shapes: bool,
}

impl Atlas {
    /// The tile whose top-left corner is this pixel of the picture.
    pub fn tile_at(&self, pixel: IVec2) -> Option<Tile> {
        let (from_first, stride) = (pixel - self.run.first.position(), self.run.first.w + self.run.spacing);
        let cell = from_first / stride;
        let is_tile = cell * stride == from_first && cell.y >= 0 && (0..self.run.columns as i32).contains(&cell.x);
        self.range.get((cell.y as u32).checked_mul(self.run.columns).filter(|_| is_tile)? + cell.x as u32)
    }
}

impl Importer<'_, '_> {
    /// The tileset with the uid in `reference`; `None` if it has no picture.
    pub(super) fn atlas(&mut self, reference: Field) -> Result<Option<Atlas>> {
        let uid = reference.integer(UIDS)?;
        if let Some(&atlas) = self.atlases.get(&uid) {
            return Ok(atlas);
        }
        let Some(node) = self.tileset_definitions.get(&uid).cloned() else {
            return Err(reference
                .error(format!("the project has no tileset {uid}"))
                .help("pick the layer's tileset again"));
        };
        let atlas = node.read("relPath", |path| self.load_atlas(&node, path).map_err(|error| node.place(error)))?;
        self.atlases.insert(uid, atlas);
        Ok(atlas)
    }

    fn load_atlas(&mut self, node: &Node, path: Field) -> Result<Atlas> {
        let mut picture = self.picture(path)?;
        let side = node.require("tileGridSize")?.integer(TILE_SIDES)?;
        let (padding, spacing) = (node.integer("padding", GAPS, 0)?, node.integer("spacing", GAPS, 0)?);
        let (size, stride) = (self.catalog.picture_size(picture), side + spacing);
        let saved = IVec2::new(node.integer("pxWid", GAPS, size.x)?, node.integer("pxHei", GAPS, size.y)?);
        if saved != size {
            let message =
                format!("the picture was {} x {} pixels, and is now {} x {}", saved.x, saved.y, size.x, size.y);
            self.files.warn(path.error(message).help("open the project in LDtk, and save it again"));
        }
        // LDtk counts the tiles that the picture's edge cuts. They are filled up, so that they flip in place.
        let grid = ((size - 2 * padding + stride - 1) / stride).max(IVec2::ONE);
        let needed = (grid * stride - spacing + padding).max(size);
        if needed != size {
            let original = &self.catalog.pictures[picture as usize];
            let (label, mut padded) = (original.label.clone(), Picture::blank(needed.x as u32, needed.y as u32)?);
            padded.paste(&original.picture, 0, 0);
            picture = self.catalog.add_picture(&label, padded)?;
        }
        let first = single_tile(picture, IRect::new(padding, padding, side, side));
        let run = TileRun { count: (grid.x * grid.y) as u32, columns: grid.x as u32, spacing, ..first };
        let mut tiles = tagged_tiles(node)?;
        tiles.retain(|&index, _| index < run.count);
        for tile in tiles.values_mut() {
            tile.shape = named_shape(&tile.kind, &tile.properties, side);
        }
        let has_shapes = tiles.values().any(|tile| tile.shape.is_some());
        Ok(Atlas {
            range: self.catalog.add_tileset(Tileset { runs: vec![run], tiles, ..Tileset::default() })?,
            run,
            has_shapes,
        })
    }

    /// The tile ids for the values of an IntGrid layer, from value 1 on.
    pub(super) fn value_tiles(&mut self, uid: i32, definition: &Node) -> Result<TileRange> {
        if let Some(&range) = self.values.get(&uid) {
            return Ok(range);
        }
        let side = definition.integer("gridSize", TILE_SIDES, self.default_grid)?;
        let (mut tiles, mut colors) = (BTreeMap::new(), Vec::new());
        for (place, node) in (1..).zip(definition.list("intGridValues")?) {
            let index = node.read("value", |value| value.integer(1..=MAX_VALUE))?.unwrap_or(place) - 1;
            let kind = node.text("identifier")?.to_lowercase();
            tiles.insert(index, TileSource { shape: value_shape(&kind, side), kind, ..TileSource::default() });
            colors.extend(node.color("color")?.map(|color| (index, color)));
        }
        let run = TileRun { count: tiles.keys().last().map_or(0, |last| last + 1), ..TileRun::default() };
        let range = self
            .catalog
            .add_tileset(Tileset { runs: vec![run], tiles, ..Tileset::default() })
            .map_err(|error| definition.place(error))?;
        self.catalog.value_colors.extend(colors.into_iter().map(|(index, color)| (range.first + index, color)));
        self.values.insert(uid, range);
        Ok(range)
    }
}

/// A tile's first enum tag is its kind, each tag is a true property, and its custom data is the property `data`.
fn tagged_tiles(tileset: &Node) -> Result<BTreeMap<u32, TileSource>> {
    let mut tiles = BTreeMap::<u32, TileSource>::new();
    for tag in tileset.list("enumTags")? {
        let name = tag.text("enumValueId")?;
        for index in tag.read("tileIds", Field::cells)?.unwrap_or_default() {
            let tile =
                tiles.entry(index).or_insert_with(|| TileSource { kind: name.to_lowercase(), ..TileSource::default() });
            tile.properties.push((name.clone(), Property::Bool(true)));
        }
    }
    for custom in tileset.list("customData")? {
        let tile = tiles.entry(custom.require("tileId")?.integer(0..=u32::MAX)?).or_default();
        tile.properties.push(("data".to_owned(), Property::Text(custom.text("data")?)));
    }
    Ok(tiles)
}
