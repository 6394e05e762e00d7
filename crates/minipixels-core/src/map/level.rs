//! Levels as the editor saved them.

use core::{fmt, iter, ptr};

use super::features::{Hooks, NextPlaced};
use super::source::Features;
use super::stored::{Heap, Table, directory, key, level_field, numbers, pair, same_name, text};
use super::{Grid, Map, Object, Objects, Properties, Tile, TileInfo};
use crate::assets::{Asset, Blob, Reader};
use crate::graphics::{Color, Image};
use crate::math::{IRect, IVec2};

/// All levels of a game: `levels::ALL` in generated code.
pub struct Levels {
    pub(super) blob: Blob,
    directory: i32,
    pub(super) pictures: &'static [Asset<Image>],
    pub(super) hooks: Hooks,
}

impl Levels {
    /// For generated code: `source::Encoded` has the arguments.
    #[doc(hidden)]
    pub const fn new(blob: Blob, directory: i32, pictures: &'static [Asset<Image>], features: Features) -> Self {
        Self { blob, directory, pictures, hooks: Hooks::new(features) }
    }

    /// For generated code: the level at `index`, which is stored at `offset`.
    #[doc(hidden)]
    pub const fn level(&'static self, index: u32, offset: i32) -> Level {
        Level { levels: self, place: (index as u64) << 32 | offset as u32 as u64 }
    }

    /// How many levels there are.
    pub fn len(&'static self) -> usize {
        Table::new(self.part(directory::LEVELS)).length as usize
    }

    /// Whether there are none.
    pub fn is_empty(&'static self) -> bool {
        self.len() == 0
    }

    /// The level at `index`, counted from 0 in the order of the manifest and the editor.
    pub fn get(&'static self, index: usize) -> Option<Level> {
        let offset = Table::new(self.part(directory::LEVELS)).get(u32::try_from(index).ok()?);
        (offset != 0).then_some(self.level(index as u32, offset as i32))
    }

    /// The level called `name`, in any ASCII letter case.
    pub fn find(&'static self, name: &str) -> Option<Level> {
        self.iter().find(|level| same_name(level.heap().record(level.number(level_field::NAME)), name))
    }

    /// Every level, in order.
    pub fn iter(&'static self) -> impl Iterator<Item = Level> + Clone {
        (0..).map_while(|index| self.get(index))
    }

    /// `Room::next_placed`, if any level has objects.
    pub(crate) fn next_placed(&self) -> Option<NextPlaced> {
        self.hooks.next_placed
    }

    /// The kind and properties of a tile or IntGrid value.
    pub fn tile_info(&'static self, tile: Tile) -> TileInfo {
        TileInfo::new(Heap(Some(self)), Table::new(self.part(directory::TILE_DETAILS)).get(tile.id()) as i32)
    }

    /// The custom properties of the Tiled tileset that a tile is from.
    pub fn tileset_properties(&'static self, tile: Tile) -> Properties {
        let mut reader = Reader::new(self.part(directory::TILESETS));
        let mut tilesets = iter::from_fn(|| (!reader.rest().is_empty()).then(|| numbers(&mut reader)));
        let found = tilesets.find(|&[first, end, _]| (first..end).contains(&(tile.id() as i32)));
        Properties::new(Heap(Some(self)), found.map_or(0, |[.., properties]| properties))
    }

    /// A record of the directory.
    pub(super) fn part(&'static self, index: u32) -> &'static [u8] {
        Heap(Some(self)).part(self.directory, index)
    }
}

/// One level as it was saved. Reading it allocates nothing; [`Level::load`] makes a [`Map`] to play on.
#[derive(Clone, Copy)]
pub struct Level {
    pub(super) levels: &'static Levels,
    /// Its offset in the low half and its index in the high one, so that a level fits two registers.
    place: u64,
}

impl Level {
    /// A map to play on, with room for the game's largest level, so that [`Map::load`] never allocates.
    pub fn load(self) -> Map {
        let mut map = Map::default();
        map.load(self);
        map
    }

    /// Its place among the game's levels, from 0.
    pub fn index(self) -> usize {
        (self.place >> 32) as usize
    }

    /// The level after this one.
    pub fn next(self) -> Option<Self> {
        self.levels.get(self.index() + 1)
    }

    /// All levels of the game.
    pub fn levels(self) -> &'static Levels {
        self.levels
    }

    /// Its LDtk identifier, or its Tiled file's name without the extension.
    pub fn name(self) -> &'static str {
        text(self.heap().record(self.number(level_field::NAME)))
    }

    /// Where its pixel (0, 0) lies in an LDtk world or a Tiled `.world`; otherwise zero.
    pub fn position(self) -> IVec2 {
        self.world_corner() - self.pair(level_field::CORNER)
    }

    /// The pixels that its cells cover. The corner is (0, 0), except in Tiled's infinite maps.
    pub fn bounds(self) -> IRect {
        IRect::at(self.pair(level_field::CORNER), self.pair(level_field::PIXELS))
    }

    /// The size of a cell in pixels.
    pub fn tile_size(self) -> IVec2 {
        self.pair(level_field::TILE_SIZE)
    }

    /// Its custom properties or fields.
    pub fn properties(self) -> Properties {
        Properties::new(self.heap(), self.number(level_field::PROPERTIES))
    }

    /// The editor's background colour, if it has one. Maps do not draw it: clear the canvas with it.
    pub fn background(self) -> Option<Color> {
        self.properties().color(key::BACKGROUND)
    }

    /// Its objects or entities, in its own pixels. Those of its [`room`](Self::room) are in world pixels.
    pub fn objects(self) -> Objects {
        Objects::new(self.heap(), self.heap().part(self.place as i32, 1))
    }

    /// Its objects of one kind, in any ASCII letter case.
    pub fn objects_of(self, kind: &str) -> impl Iterator<Item = Object> {
        self.objects().filter(move |object| object.is(kind))
    }

    /// The object that a reference names, if it is in this level.
    pub fn object(self, id: u32) -> Option<Object> {
        self.objects().find(|object| object.id == id)
    }

    /// The corner of its first `spawn` or `player` object or tile; else x = 48 on the third row from the bottom.
    pub fn spawn(self) -> IVec2 {
        self.pair(level_field::SPAWN)
    }

    /// Its first `exit` or `goal` object or tile; else the cell that is third from the right and fourth from the bottom.
    /// An exit that is a point has the size of a cell.
    pub fn exit(self) -> IRect {
        IRect::at(self.pair(level_field::EXIT), self.pair(level_field::EXIT_SIZE))
    }

    /// The cells of its main layer: the lowest solid one, else the lowest with tiles.
    pub fn grid(self) -> Grid {
        Grid::new(self, self.number(level_field::MAIN_LAYER) as u32)
    }

    /// Every layer as it was saved, from the bottom up.
    pub fn grids(self) -> impl Iterator<Item = Grid> + Clone {
        (0..).map(move |layer| Grid::new(self, layer)).take_while(Grid::exists)
    }

    /// The pixels that it covers in the world.
    #[inline(always)]
    pub(crate) fn world_bounds(self) -> IRect {
        IRect::at(self.world_corner(), self.pair(level_field::PIXELS))
    }

    pub(crate) fn world_corner(self) -> IVec2 {
        self.pair(level_field::WORLD_CORNER)
    }

    /// Whether one can walk from this level to `other`: they are in the same world, and at the same depth.
    pub(crate) fn shares_floor_with(self, other: Self) -> bool {
        self.number(level_field::FLOOR) == other.number(level_field::FLOOR)
    }

    pub(super) fn heap(self) -> Heap {
        Heap(Some(self.levels))
    }

    /// One of the three records of a layer.
    #[inline]
    pub(super) fn layer_part(self, layer: u32, index: u32) -> &'static [u8] {
        self.heap().part(self.place as i32, 2 + 3 * layer + index)
    }

    pub(super) fn number(self, field: u32) -> i32 {
        self.pair(field).x
    }

    #[inline(never)]
    pub(super) fn pair(self, field: u32) -> IVec2 {
        pair(self.heap().record(self.place as i32), field)
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.levels, other.levels) && self.place == other.place
    }
}

impl Eq for Level {}

impl fmt::Debug for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Level").field(&self.name()).finish()
    }
}
