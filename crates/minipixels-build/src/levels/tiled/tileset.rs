//! Tilesets, and the global ids by which a map names their tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use minipixels_core::map::Tile;
use minipixels_core::map::source::{TileRun, TileSource};
use minipixels_core::math::{IVec2, Vec2};

use super::{Importer, class_of, collision, properties};
use crate::levels::catalog::{TileRange, Tileset, identity};
use crate::levels::conventions::{merged, named_shape};
use crate::levels::document::{Document, Field, Node};
use crate::levels::limits::MAX_TILES;
use crate::{Diagnostic, Result};

/// The three flips, and a turn that only hexagonal maps use.
const FLAG_BITS: u32 = 0xF000_0000;
const TILE_INDICES: std::ops::RangeInclusive<u32> = 0..=MAX_TILES as u32;

/// A tileset whose tiles have their ids.
pub struct Loaded {
    name: String,
    range: TileRange,
    /// The point of a tile object that its position names, as a share of its size.
    pub anchor: Vec2,
    pub keeps_aspect: bool,
    /// Why some tiles of a collection cannot be used.
    faults: BTreeMap<u32, Diagnostic>,
    /// In a collection, which tiles there are.
    members: Option<Vec<bool>>,
    has_shapes: bool,
}

impl Loaded {
    fn plain(name: &str, range: TileRange) -> Self {
        let (name, anchor) = (name.to_owned(), Vec2::new(0.0, 1.0));
        Self { name, range, anchor, keeps_aspect: false, faults: BTreeMap::new(), members: None, has_shapes: false }
    }
}

/// The tilesets of a map or template, by their first global id.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Loaded>)>);

impl Tilesets {
    pub fn have_shapes(&self) -> bool {
        self.0.iter().any(|(_, tileset)| tileset.has_shapes)
    }

    /// The tile that a global id names, and its tileset; `None` for an empty cell. The error has no place.
    pub fn find(&self, gid: u32) -> Result<Option<(Tile, &Loaded)>> {
        let id = gid & !FLAG_BITS;
        if id == 0 {
            return Ok(None);
        }
        let help = "erase or repaint the tile in Tiled, or restore the tileset that had it";
        let Some((first, tileset)) = self.0[..self.0.partition_point(|(first, _)| *first <= id)].last() else {
            return Err(Diagnostic::error(format!("tile id {id} is out of range: no tileset has it")).help(help));
        };
        let index = id - first;
        let is_member = tileset.members.as_ref().is_none_or(|members| members.get(index as usize) == Some(&true));
        let Some(tile) = tileset.range.get(index).filter(|_| is_member) else {
            return Err(tileset.faults.get(&index).cloned().unwrap_or_else(|| {
                let (name, last) = (&tileset.name, first + tileset.range.count - 1);
                let reason =
                    if index < tileset.range.count { "no longer has it".into() } else { format!("ends at {last}") };
                Diagnostic::error(format!("tile id {id} is out of range: the tileset `{name}` {reason}")).help(help)
            }));
        };
        let is_set = |bit: u32| gid >> bit & 1 == 1;
        Ok(Some((tile.flip_x(is_set(31)).flip_y(is_set(30)).flip_diagonal(is_set(29)), tileset)))
    }
}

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
        tilesets.sort_by_key(|(first, _)| *first);
        Ok(Tilesets(tilesets))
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
        let key = (identity(&path), self.tile_size);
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
        let tileset =
            Tileset { tiles: self.tile_details(node, &tiles, &runs)?, runs, properties: properties::with_class(node)? };
        let has_shapes = tileset.tiles.values().any(|tile| tile.shape.is_some());
        let range = self.catalog.add_tileset(tileset).map_err(|error| node.place(error))?;
        let keeps_aspect = node.text("fillmode")? == "preserve-aspect-fit";
        let anchor = anchor(&node.text("objectalignment")?);
        Ok(Loaded { name: node.text("name")?, range, anchor, keeps_aspect, faults, members, has_shapes })
    }

    fn tile_details(
        &mut self,
        tileset: &Node,
        tiles: &BTreeMap<u32, Node>,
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
        let mut details = old_tile_properties(tileset)?;
        let mut inexact = Vec::new();
        for (&index, node) in tiles {
            let tile = details.entry(index).or_default();
            tile.kind = class_of(node)?.trim().to_lowercase();
            tile.properties = merged(&tile.properties, properties::read(node)?);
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

fn old_tile_properties(tileset: &Node) -> Result<BTreeMap<u32, TileSource>> {
    let types = tileset.read("tilepropertytypes", keyed_by_index)?.unwrap_or_default();
    let tiles = tileset.read("tileproperties", keyed_by_index)?.unwrap_or_default();
    let read = |(index, values): (u32, Node)| {
        Ok((
            index,
            TileSource { properties: properties::members(&values, types.get(&index))?, ..TileSource::default() },
        ))
    };
    tiles.into_iter().map(read).collect()
}

fn frames(tile: &Node, exists: impl Fn(u32) -> bool) -> Result<Vec<(u32, u32)>> {
    const MAX_MILLISECONDS: u32 = i32::MAX as u32;
    let nodes = match tile.tag() {
        Some(_) => tile.child("animation")?.map(|animation| animation.elements(&["frame"]).collect()).transpose()?,
        None => Some(tile.list("animation")?),
    };
    let read = |frame: Node| {
        let shown = frame.require("tileid")?;
        let index = shown.integer(TILE_INDICES)?;
        if !exists(index) {
            let error = shown.error(format!("the animation's tile id {index} is out of range"));
            return Err(error.help("remove the frame in Tiled's animation editor"));
        }
        Ok((index, frame.require("duration")?.integer(0..=MAX_MILLISECONDS)?))
    };
    nodes.unwrap_or_default().into_iter().map(read).collect()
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

/// Where a tileset's tiles are drawn, from where they would be.
pub fn tile_offset(tileset: &Node) -> Result<IVec2> {
    let offset = tileset.child("tileoffset")?.map(|offset| offset.vector(["x", "y"], 0.0)).transpose()?;
    Ok(offset.unwrap_or_default().floor())
}
