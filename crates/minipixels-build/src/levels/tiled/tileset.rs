//! Tilesets, and what they say about their tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use minipixels_core::map::source::{TileRun, TileSource};
use minipixels_core::math::Vec2;

use super::gids::{FLAG_BITS, Heritage, Loaded, Tilesets};
use super::properties::{Classes, old_types};
use super::{Importer, class_of, collision};
use crate::levels::catalog::{TileRange, Tileset};
use crate::levels::conventions::{merged, named_shape};
use crate::levels::document::{Document, Field, Node};
use crate::levels::limits::MAX_TILES;
use crate::{Diagnostic, Result};

const TILE_INDICES: std::ops::RangeInclusive<u32> = 0..=MAX_TILES as u32;

impl Importer<'_, '_> {
    pub(super) fn tilesets(&mut self, owner: &Node) -> Result<Tilesets> {
        let mut nodes = owner.children(&["tileset"], "tilesets")?;
        nodes.extend(owner.read("tileset", Field::node)?);
        let mut tilesets = Vec::new();
        for node in nodes {
            let first = node.require("firstgid")?.integer(1..=!FLAG_BITS)?;
            let loaded = match node.get("source") {
                Some(source) => self.external_tileset(source)?,
                None => Rc::new(self.tileset(&node)?),
            };
            tilesets.push((first, loaded));
        }
        Ok(Tilesets::new(tilesets))
    }

    fn external_tileset(&mut self, source: Field) -> Result<Rc<Loaded>> {
        let written = source.text()?;
        if written.starts_with(":/") || written.starts_with("qrc:") {
            // Part of Tiled itself, and left in maps after automapping. It is a fault only if a tile is used.
            return Ok(Rc::new(Loaded::plain(&written, TileRange { first: 1, count: 0 })));
        }
        let path = match source.path(self.files) {
            Err(error) if self.catalog.allows_missing_tilesets && error.message().starts_with("cannot find") => {
                self.files.warn(match self.catalog.sheet {
                    Some(_) => {
                        error.help("the tiles come from `levels.tileset` instead; to see them in Tiled, add the file")
                    }
                    None => error.help("add the file, name a sheet as `levels.tileset`, or call `map.set_sheet`"),
                });
                let range = self.catalog.supplied_tiles().map_err(|error| source.place(error))?;
                return Ok(Rc::new(Loaded::plain(&written, range)));
            }
            path => path?,
        };
        let key = self.key(&path);
        if let Some(loaded) = self.shared.tilesets.get(&key) {
            return Ok(loaded.clone());
        }
        let text = self.files.read_text(&path).map_err(|error| source.place(error))?;
        let loaded = Rc::new(self.tileset(&Document::parse(&text)?.root()?)?);
        self.shared.tilesets.insert(key, loaded.clone());
        Ok(loaded)
    }

    fn tileset(&mut self, node: &Node) -> Result<Loaded> {
        if node.tag().is_some_and(|tag| tag != "tileset") || node.get("layers").is_some() {
            return Err(node.error("this is not a tileset").help("name a .tsx or .tsj file that Tiled saved"));
        }
        let tiles = tile_nodes(node)?;
        self.catalog.budget.take_records(tiles.len()).map_err(|error| node.place(error))?;
        let mut faults = BTreeMap::new();
        let (runs, members) = match self.sheet(node)? {
            Some(run) => (vec![run], None),
            None => {
                let runs = self.collection(node, &tiles, &mut faults)?;
                let members =
                    runs.iter().flat_map(|run| std::iter::repeat_n(run.picture.is_some(), run.count as usize));
                let members = members.collect();
                (runs, Some(members))
            }
        };
        let heritage = heritage(&self.classes, node, &tiles)?;
        let properties = self.classes.with_class(node, "tileset")?;
        let tileset = Tileset { tiles: self.tile_details(node, &tiles, &heritage, &runs)?, runs, properties };
        let has_shapes = tileset.tiles.values().any(|tile| tile.shape.is_some());
        let range = self.catalog.add_tileset(tileset).map_err(|error| node.place(error))?;
        let keeps_aspect = node.text("fillmode")? == "preserve-aspect-fit";
        let anchor = anchor(&node.text("objectalignment")?);
        Ok(Loaded { name: node.text("name")?, range, anchor, keeps_aspect, faults, members, has_shapes, heritage })
    }

    fn tile_details(
        &mut self,
        tileset: &Node,
        tiles: &BTreeMap<u32, Node>,
        heritage: &BTreeMap<u32, Heritage>,
        runs: &[TileRun],
    ) -> Result<BTreeMap<u32, TileSource>> {
        let sizes: Vec<_> = runs
            .iter()
            .scan(0, |end, run| {
                *end += run.count;
                Some((*end, run.first.size()))
            })
            .collect();
        let size_of = |index: u32| sizes.get(sizes.partition_point(|(end, _)| *end <= index)).map(|(_, size)| *size);
        let described = |Heritage { class, properties }: &Heritage| TileSource {
            kind: class.trim().to_lowercase(),
            properties: self.classes.with_defaults(class, "tile", properties.clone()),
            ..TileSource::default()
        };
        let mut details: BTreeMap<_, _> = heritage.iter().map(|(&index, tile)| (index, described(tile))).collect();
        let mut inexact = Vec::new();
        for (&index, node) in tiles {
            let tile = details.entry(index).or_default();
            if let Some(group) = node.child("objectgroup")? {
                tile.outlines = self.outlines(&group)?;
            }
            tile.frames = frames(node, |frame| size_of(frame).is_some())?;
        }
        // Tiled keeps what it knew of tiles that a smaller picture no longer has.
        details.retain(|&index, tile| {
            let Some(size) = size_of(index) else { return false };
            tile.shape = named_shape(&tile.kind, &tile.properties, size.y).or_else(|| {
                let (shape, is_exact) = collision::fit(&tile.outlines, size)?;
                inexact.extend((!is_exact).then(|| index.to_string()));
                Some(shape)
            });
            true
        });
        if !inexact.is_empty() {
            let message = format!("tiles {} collide as blocks, not as their collision shapes", inexact.join(", "));
            let help = "a cell is a block, a low block, a straight slope, or a platform with the property `oneWay`";
            self.catalog.advice.push(tileset.place(Diagnostic::warning(message).help(help)));
        }
        Ok(details)
    }
}

/// The tiles that a tileset describes, by index.
fn tile_nodes<'a>(tileset: &Node<'a>) -> Result<BTreeMap<u32, Node<'a>>> {
    if let Some(by_index) = tileset.get("tiles").filter(|field| field.is_object()) {
        return keyed_by_index(by_index);
    }
    let tiles = tileset.children(&["tile"], "tiles")?.into_iter();
    tiles.map(|tile| Ok((tile.require("id")?.integer(TILE_INDICES)?, tile))).collect()
}

/// Before 1.2, JSON tilesets have objects whose keys are tile indices.
fn keyed_by_index(field: Field<'_>) -> Result<BTreeMap<u32, Node<'_>>> {
    let index = |key: &str| key.parse().ok().filter(|index| TILE_INDICES.contains(index));
    let entry =
        |(key, tile): (&str, _)| Ok((index(key).ok_or_else(|| field.must_be("keyed by tile id"))?, Field::node(tile)?));
    field.node()?.fields().map(entry).collect()
}

/// The class and the properties of each tile that the tileset describes.
fn heritage(classes: &Classes, tileset: &Node, tiles: &BTreeMap<u32, Node>) -> Result<BTreeMap<u32, Heritage>> {
    let mut heritage = BTreeMap::<u32, Heritage>::new();
    let types = tileset.read("tilepropertytypes", keyed_by_index)?.unwrap_or_default();
    for (index, values) in tileset.read("tileproperties", keyed_by_index)?.unwrap_or_default() {
        heritage.entry(index).or_default().properties = classes.members(&values, &old_types(types.get(&index))?)?;
    }
    for (&index, node) in tiles {
        let tile = heritage.entry(index).or_default();
        (tile.class, tile.properties) = (class_of(node)?, merged(&tile.properties, classes.own(node)?));
    }
    Ok(heritage)
}

fn frames(tile: &Node, exists: impl Fn(u32) -> bool) -> Result<Vec<(u32, u32)>> {
    const MAX_MILLISECONDS: u32 = i32::MAX as u32;
    let read = |frame: Node| {
        let shown = frame.require("tileid")?;
        let index = shown.integer(TILE_INDICES)?;
        if !exists(index) {
            let error = shown.error(format!("the animation's tile id {index} is out of range"));
            return Err(error.help("remove the frame in Tiled's animation editor"));
        }
        Ok((index, frame.require("duration")?.integer(0..=MAX_MILLISECONDS)?))
    };
    tile.wrapped_list("animation", "frame")?.into_iter().map(read).collect()
}

fn anchor(alignment: &str) -> Vec2 {
    let share = |start, end| {
        if alignment.contains(start) {
            0.0
        } else if alignment.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    match alignment {
        "" | "unspecified" => Vec2::new(0.0, 1.0),
        _ => Vec2::new(share("left", "right"), share("top", "bottom")),
    }
}
