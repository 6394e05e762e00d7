//! The pieces of the stored form of levels, which is read in place. `encode` describes the layout.

use crate::assets::Reader;

/// All bytes of a game's levels. Text and properties are stored once and named by their offset; offset 0 is empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Heap(pub &'static [u8]);

impl Heap {
    /// A reader from `offset` to the end.
    pub fn from(self, offset: i32) -> Reader<'static> {
        Reader::new(self.0.get(offset as usize..).unwrap_or_default())
    }

    /// The counted bytes at `offset`.
    #[inline(never)]
    pub fn record(self, offset: i32) -> &'static [u8] {
        self.from(offset).bytes()
    }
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
#[derive(Clone, Copy, Default)]
pub(super) struct Table {
    pub length: u32,
    /// One bit for each plane that is present.
    present: u32,
    planes: &'static [u8],
}

impl Table {
    #[inline(never)]
    pub fn read(reader: &mut Reader<'static>) -> Self {
        Self { length: reader.unsigned(), present: reader.unsigned(), planes: reader.bytes() }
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
