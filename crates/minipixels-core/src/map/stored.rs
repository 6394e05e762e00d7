//! The pieces of the stored form of levels, which is read in place. `encode` describes the layout.

use super::Levels;
use crate::assets::Reader;
use crate::math::IVec2;

/// All bytes of a game's levels, as counted records that are named by their offset. Offset 0 is empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Heap(pub Option<&'static Levels>);

impl Heap {
    /// The record at `offset`.
    #[inline]
    pub fn record(self, offset: i32) -> &'static [u8] {
        self.part(offset, 0)
    }

    /// The record that comes `index` records after the one at `offset`.
    #[inline(never)]
    pub fn part(self, offset: i32, mut index: u32) -> &'static [u8] {
        let bytes = self.0.map_or(&[][..], |levels| levels.blob.bytes());
        let mut reader = Reader::new(bytes.get(offset as u32 as usize..).unwrap_or_default());
        loop {
            let record = reader.bytes();
            if index == 0 {
                return record;
            }
            index -= 1;
        }
    }
}

/// The integer at `index` in a record. Reading fields one at a time takes far less code than filling a struct.
#[inline(never)]
pub(super) fn nth(record: &[u8], mut index: u32) -> i32 {
    let mut reader = Reader::new(record);
    loop {
        let number = reader.unsigned() as i32;
        if index == 0 {
            return number;
        }
        index -= 1;
    }
}

/// The integers at `index` and after it.
#[inline(never)]
pub(super) fn pair(record: &[u8], index: u32) -> IVec2 {
    IVec2::new(nth(record, index), nth(record, index + 1))
}

/// Whether two names are the same but for ASCII letter case. The standard function is four times as large.
#[inline(never)]
pub(super) fn same_name(stored: &[u8], name: &str) -> bool {
    stored.len() == name.len() && stored.iter().zip(name.bytes()).all(|(a, b)| a.eq_ignore_ascii_case(&b))
}

pub(super) fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

/// The next `N` integers. Negative ones are rare, so they are stored wrapped.
#[inline]
pub(super) fn numbers<const N: usize>(reader: &mut Reader) -> [i32; N] {
    #[inline(never)]
    fn fill(reader: &mut Reader, numbers: &mut [i32]) {
        numbers.fill_with(|| reader.unsigned() as i32);
    }
    let mut numbers = [0; N];
    fill(reader, &mut numbers);
    numbers
}

/// Integers with random access, stored as one plane for each of their four bytes. Planes of zeroes are left out, so
/// most grids take one byte a cell, and each plane compresses well alone.
#[derive(Clone, Copy)]
pub(super) struct Table {
    pub length: u32,
    /// One bit for each plane that is present.
    present: u32,
    planes: &'static [u8],
}

impl Table {
    #[inline(never)]
    pub fn new(record: &'static [u8]) -> Self {
        let mut reader = Reader::new(record);
        Self { length: reader.unsigned(), present: reader.unsigned(), planes: reader.rest() }
    }

    /// The integer at `index`; 0 past the end.
    #[inline(never)]
    pub fn get(&self, index: u32) -> u32 {
        let (mut value, mut place, mut shift) = (0, index as usize, 0);
        let mut present = if index < self.length { self.present } else { 0 };
        while present != 0 {
            if present & 1 != 0 {
                value |= self.planes.get(place).map_or(0, |&byte| u32::from(byte)).wrapping_shl(shift);
                place += self.length as usize;
            }
            present >>= 1;
            shift += 8;
        }
        value
    }
}

/// The records of the directory.
pub(super) mod directory {
    /// A table of each tile's details, which are its kind, properties, shape and collision objects.
    pub const TILE_DETAILS: u32 = 0;
    /// A table of where each level starts.
    pub const LEVELS: u32 = 1;
    /// How many tile ids there are, and the id before those that wait for the game's sheet.
    pub const TILE_IDS: u32 = 2;
    pub const TILE_RUNS: u32 = 3;
    pub const LAYER_CAPACITIES: u32 = 4;
    pub const ANIMATIONS: u32 = 5;
    pub const TILESETS: u32 = 6;
}

/// The integers in the first record of a level. Its objects follow, then three records for each layer (integers,
/// cells and loose tiles), then three empty ones.
pub(super) mod level_field {
    pub const NAME: u32 = 0;
    /// The first cell's corner in the world.
    pub const WORLD_CORNER: u32 = 1;
    pub const PROPERTIES: u32 = 3;
    pub const SPAWN: u32 = 4;
    pub const EXIT: u32 = 6;
    pub const EXIT_SIZE: u32 = 8;
    /// The first cell's corner in the level's own pixels.
    pub const CORNER: u32 = 10;
    pub const PIXELS: u32 = 12;
    pub const SIZE: u32 = 14;
    pub const TILE_SIZE: u32 = 16;
    pub const MAIN_LAYER: u32 = 18;
    pub const FLOOR: u32 = 19;
}

/// The first integers of a layer. `layer::Settings::read` has them all.
pub(super) mod layer_field {
    pub const SIZE: u32 = 0;
    pub const TILE_SIZE: u32 = 2;
    pub const VALUE_BASE: u32 = 4;
    pub const HAS_KINDS: u32 = 5;
    pub const NAME: u32 = 6;
    pub const PROPERTIES: u32 = 7;
}

/// Bits of a layer's flags.
pub(super) mod flag {
    pub const HIDDEN: i32 = 1;
    /// Every tile is solid unless it says otherwise.
    pub const SOLID: i32 = 2;
    /// Tiles that have a shape of their own are solid.
    pub const SHAPED: i32 = 4;
    pub const REPEAT_X: i32 = 8;
    pub const REPEAT_Y: i32 = 16;
    pub const FROM_RIGHT: i32 = 32;
    pub const FROM_BOTTOM: i32 = 64;
    pub const ADDITIVE: i32 = 128;
    /// The cells hold tiles or IntGrid values, rather than a picture or nothing.
    pub const TILES: i32 = 256;
    /// With `SOLID`: the tiles are one-way platforms unless they say otherwise.
    pub const ONE_WAY: i32 = 512;
    /// It has no cells, but only loose tiles.
    pub const SCENERY: i32 = 1024;
}

/// What few things have is stored among their properties, under names that no editor writes.
pub(super) mod key {
    pub const PREFIX: char = '\0';
    pub const BACKGROUND: &str = "\0b";
    pub const HIDDEN: &str = "\0h";
    pub const LAYER: &str = "\0l";
    pub const OPACITY: &str = "\0o";
    pub const POINTS: &str = "\0p";
    pub const ROTATION: &str = "\0r";
    pub const SHAPE: &str = "\0s";
    pub const SIZED_BY_SHEET: &str = "\0z";
    pub const TEXT: &str = "\0t";
}

/// The type of a stored property value.
pub(super) mod tag {
    pub const BOOL: i32 = 0;
    pub const INT: i32 = 1;
    pub const FLOAT: i32 = 2;
    pub const TEXT: i32 = 3;
    pub const COLOR: i32 = 4;
    pub const POINT: i32 = 5;
    pub const OBJECT: i32 = 6;
    pub const LIST: i32 = 7;
    pub const CLASS: i32 = 8;
}

/// A parallax factor is stored as how far the layer lags behind the view, in these parts of a pixel per pixel.
pub(super) const LAG_BITS: u32 = 16;
