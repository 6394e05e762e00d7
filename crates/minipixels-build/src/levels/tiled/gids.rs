//! The global ids by which a map names the tiles of its tilesets.

use std::collections::BTreeMap;
use std::rc::Rc;

use minipixels_core::map::Tile;
use minipixels_core::map::source::PropertyList;
use minipixels_core::math::Vec2;

use crate::levels::catalog::TileRange;
use crate::{Diagnostic, Result};

/// The three flips, and a turn that only hexagonal maps use.
pub const FLAG_BITS: u32 = 0xF000_0000;

/// A tileset whose tiles have their ids.
pub struct Loaded {
    pub name: String,
    pub range: TileRange,
    /// The point of a tile object that its position names, as a share of its size.
    pub anchor: Vec2,
    pub keeps_aspect: bool,
    /// Why some tiles of a collection cannot be used.
    pub faults: BTreeMap<u32, Diagnostic>,
    /// In a collection, which tiles there are.
    pub members: Option<Vec<bool>>,
    pub has_shapes: bool,
    /// By index.
    pub heritage: BTreeMap<u32, Heritage>,
}

/// What an object inherits from its tile.
#[derive(Clone, Default)]
pub struct Heritage {
    pub class: String,
    /// Without the defaults of the class, since the object may have another.
    pub properties: PropertyList,
}

impl Loaded {
    pub fn plain(name: &str, range: TileRange) -> Self {
        let (faults, members, heritage) = Default::default();
        let (name, anchor) = (name.to_owned(), Vec2::new(0.0, 1.0));
        Self { name, range, anchor, keeps_aspect: false, faults, members, has_shapes: false, heritage }
    }

    pub fn heritage_of(&self, tile: Tile) -> Heritage {
        self.heritage.get(&(tile.id() - self.range.first)).cloned().unwrap_or_default()
    }
}

/// The tilesets of a map or template, by their first global id.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Loaded>)>);

impl Tilesets {
    pub fn new(mut tilesets: Vec<(u32, Rc<Loaded>)>) -> Self {
        tilesets.sort_by_key(|(first, _)| *first);
        Self(tilesets)
    }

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
