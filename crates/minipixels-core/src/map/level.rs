//! Levels as the editor saved them.

use core::{fmt, iter, ptr};

use super::features::Hooks;
use super::object::same_name;
use super::source::Features;
use super::stored::{Heap, Table, key, numbers, text};
use super::{Grid, Map, Object, Objects, Properties, Tile, TileInfo};
use crate::assets::{Asset, Blob, Reader};
use crate::graphics::{Color, Image};
use crate::math::{IRect, IVec2};
use crate::world::Room;

/// All levels of a game: `levels::ALL` in generated code.
pub struct Levels {
    blob: Blob,
    directory: i32,
    pub(super) pictures: &'static [Asset<Image>],
    pub(super) hooks: Hooks,
}

/// What the levels share.
pub(super) struct Directory {
    pub tile_count: i32,
    pub tile_runs: i32,
    pub layer_capacities: i32,
    pub animations: i32,
    /// The id before those that wait for the game's sheet.
    pub sheet_base: i32,
    tilesets: i32,
    pub tile_details: Table,
    levels: Table,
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
        Level { levels: self, index, offset }
    }

    /// How many levels there are.
    pub fn len(&self) -> usize {
        self.directory().levels.length as usize
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The level at `index`, counted from 0 in the order of the manifest and the editor.
    pub fn get(&'static self, index: usize) -> Option<Level> {
        let offset = self.directory().levels.get(u32::try_from(index).ok()?);
        (offset != 0).then_some(self.level(index as u32, offset as i32))
    }

    /// The level called `name`, in any ASCII letter case.
    pub fn find(&'static self, name: &str) -> Option<Level> {
        self.iter().find(|level| same_name(self.heap().record(level.header().name), name))
    }

    /// Every level, in order.
    pub fn iter(&'static self) -> impl Iterator<Item = Level> + Clone {
        (0..).map_while(|index| self.get(index))
    }

    pub(crate) fn next_in_room(&self, room: &Room, objects: &mut Objects) -> Option<Object> {
        self.hooks.next_in_room?(room, objects)
    }

    /// Whether any tile has more than a picture.
    pub(crate) fn has_tile_info(&self) -> bool {
        self.directory().tile_details.length > 0
    }

    /// The kind and properties of a tile or IntGrid value.
    pub fn tile_info(&'static self, tile: Tile) -> TileInfo {
        TileInfo::read(self, self.directory().tile_details.get(tile.id()) as i32)
    }

    /// The custom properties of the Tiled tileset that a tile is from.
    pub fn tileset_properties(&self, tile: Tile) -> Properties {
        let mut reader = Reader::new(self.heap().record(self.directory().tilesets));
        let mut tilesets = iter::from_fn(|| (!reader.rest().is_empty()).then(|| numbers(&mut reader)));
        let found = tilesets.find(|&[first, end, _]| (first..end).contains(&(tile.id() as i32)));
        Properties::new(self.heap(), found.map_or(0, |[.., properties]| properties))
    }

    #[inline(never)]
    pub(super) fn heap(&self) -> Heap {
        Heap(self.blob.bytes())
    }

    #[inline(never)]
    pub(super) fn directory(&self) -> Directory {
        let mut reader = self.heap().from(self.directory);
        let [tile_count, tile_runs, layer_capacities, animations, sheet_base, tilesets] = numbers(&mut reader);
        let (tile_details, levels) = (Table::read(&mut reader), Table::read(&mut reader));
        Directory { tile_count, tile_runs, layer_capacities, animations, sheet_base, tilesets, tile_details, levels }
    }
}

/// One level as it was saved. Reading it allocates nothing; [`Level::load`] makes a [`Map`] to play on.
#[derive(Clone, Copy)]
pub struct Level {
    pub(super) levels: &'static Levels,
    index: u32,
    offset: i32,
}

pub(super) struct Header {
    name: i32,
    properties: i32,
    position: IVec2,
    pub corner: IVec2,
    pub size: IVec2,
    pub tile_size: IVec2,
    pub trim: IVec2,
    pub main_layer: usize,
    floor: i32,
    objects: &'static [u8],
    layers: &'static [u8],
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
        self.index as usize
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
        text(self.levels.heap().record(self.header().name))
    }

    /// Where its pixel (0, 0) lies in an LDtk world or a Tiled `.world`; otherwise zero.
    pub fn position(self) -> IVec2 {
        self.header().position
    }

    /// The pixels that its cells cover. The corner is (0, 0), except in Tiled's infinite maps.
    pub fn bounds(self) -> IRect {
        let header = self.header();
        IRect::at(header.corner, header.size * header.tile_size - header.trim)
    }

    /// The size of a cell in pixels.
    pub fn tile_size(self) -> IVec2 {
        self.header().tile_size
    }

    /// Its custom properties or fields.
    pub fn properties(self) -> Properties {
        Properties::new(self.levels.heap(), self.header().properties)
    }

    /// The editor's background colour, if it has one. Maps do not draw it: clear the canvas with it.
    pub fn background(self) -> Option<Color> {
        self.properties().color(key::BACKGROUND)
    }

    /// Its objects or entities.
    pub fn objects(self) -> Objects {
        Objects::new(self.levels, self.header().objects)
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
        let (bounds, tile) = (self.bounds(), self.tile_size());
        let default = IVec2::new(bounds.x + 48, bounds.bottom() - 3 * tile.y);
        self.marker(["spawn", "player"]).map_or(default, IRect::position)
    }

    /// Its first `exit` or `goal` object or tile; else the cell that is third from the right and fourth from the bottom.
    /// An exit that is a point has the size of a cell.
    pub fn exit(self) -> IRect {
        let (bounds, tile) = (self.bounds(), self.tile_size());
        match self.marker(["exit", "goal"]) {
            Some(rect) if rect.is_empty() => IRect::at(rect.position(), tile),
            Some(rect) => rect,
            None => IRect::at((bounds.right() - 3 * tile.x, bounds.bottom() - 4 * tile.y), tile),
        }
    }

    /// The cells of its main layer: the lowest solid one, else the lowest with tiles.
    pub fn grid(self) -> Grid {
        self.grids().nth(self.header().main_layer).unwrap_or_default()
    }

    /// Every layer as it was saved, from the bottom up.
    pub fn grids(self) -> impl Iterator<Item = Grid> + Clone {
        let (heap, header) = (self.levels.heap(), self.header());
        let mut reader = Reader::new(header.layers);
        iter::from_fn(move || (!reader.rest().is_empty()).then(|| Grid::read(heap, &mut reader)))
    }

    fn marker(self, kinds: [&str; 2]) -> Option<IRect> {
        let object = self.room().objects().find(|object| kinds.iter().any(|kind| object.is(kind)))?;
        Some(object.rect.moved(-self.position()))
    }

    /// Whether one can walk from this level to `other`: they are in the same world, and at the same depth.
    pub(crate) fn shares_floor_with(self, other: Self) -> bool {
        self.header().floor == other.header().floor
    }

    #[inline(never)]
    pub(super) fn header(self) -> Header {
        let mut reader = self.levels.heap().from(self.offset);
        let [name, x, y, properties, left, top, columns, rows, width, height, trim_x, trim_y, main_layer, floor] =
            numbers(&mut reader);
        Header {
            name,
            properties,
            position: IVec2::new(x, y),
            corner: IVec2::new(left, top),
            size: IVec2::new(columns, rows),
            tile_size: IVec2::new(width, height),
            trim: IVec2::new(trim_x, trim_y),
            main_layer: main_layer as usize,
            floor,
            objects: reader.bytes(),
            layers: reader.bytes(),
        }
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.levels, other.levels) && self.index == other.index
    }
}

impl Eq for Level {}

impl fmt::Debug for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Level").field(&self.name()).finish()
    }
}
