//! A layer as it was saved.

use super::stored::{Heap, Table, flag, numbers, text};
use super::{Properties, Tile};
use crate::assets::Reader;
use crate::math::IVec2;

/// One layer of a [`Level`](super::Level), read straight from the stored bytes.
///
/// A game that draws its terrain itself and never changes it needs nothing more, and links no map code.
#[derive(Clone, Copy, Default)]
pub struct Grid {
    pub(super) heap: Heap,
    pub(super) name: &'static [u8],
    pub(super) settings: Settings,
    cells: Table,
    pub(super) loose: &'static [u8],
}

/// A layer's numbers, in their stored order.
#[derive(Clone, Copy, Default)]
pub(super) struct Settings {
    pub properties: i32,
    pub flags: i32,
    pub size: IVec2,
    pub tile_size: IVec2,
    /// From the map's corner, in pixels.
    pub offset: IVec2,
    /// One minus the parallax factor, with `LAG_BITS` bits of fraction.
    pub lag: IVec2,
    pub tint: i32,
    /// How many pixels its tiles may stick out of their cells.
    pub reach: i32,
    /// The same for any tile of its tilesets.
    pub widest_reach: i32,
    /// The tile id that stands for IntGrid value 0.
    pub value_base: u32,
}

impl Grid {
    #[inline(never)]
    pub(super) fn read(heap: Heap, reader: &mut Reader<'static>) -> Self {
        let [name, properties, flags, columns, rows, w, h, x, y, lag_x, lag_y, tint, reach, widest_reach, base] =
            numbers(reader);
        let settings = Settings {
            properties,
            flags,
            size: IVec2::new(columns, rows),
            tile_size: IVec2::new(w, h),
            offset: IVec2::new(x, y),
            lag: IVec2::new(lag_x, lag_y),
            tint,
            reach,
            widest_reach,
            value_base: base as u32,
        };
        Self { heap, name: heap.record(name), settings, loose: reader.bytes(), cells: Table::read(reader) }
    }

    /// Its name in the editor.
    pub fn name(&self) -> &'static str {
        text(self.name)
    }

    /// Its custom properties, with those of the groups around it.
    pub fn properties(&self) -> Properties {
        Properties::new(self.heap, self.settings.properties)
    }

    /// Its columns and rows.
    pub fn size(&self) -> IVec2 {
        self.settings.size
    }

    /// The size of its cells in pixels.
    pub fn tile_size(&self) -> IVec2 {
        self.settings.tile_size
    }

    /// The tile at a column and row; empty outside.
    #[inline]
    pub fn tile(&self, cell: impl Into<IVec2>) -> Tile {
        self.tile_at(self.settings.index(cell.into()))
    }

    /// IntGrid values are stored as they are, which keeps them to one byte.
    pub(super) fn tile_at(&self, index: usize) -> Tile {
        let stored = self.cells.get(index as u32);
        Tile(if stored == 0 { 0 } else { stored.wrapping_add(self.settings.value_base) })
    }

    /// The IntGrid value at a column and row; 0 where there is none. On a tile layer it is the tile's id.
    pub fn value(&self, cell: impl Into<IVec2>) -> u32 {
        self.tile(cell).id().saturating_sub(self.settings.value_base)
    }

    pub(crate) fn has_tiles(&self) -> bool {
        self.settings.has(flag::TILES)
    }
}

impl Settings {
    pub fn has(&self, flags: i32) -> bool {
        self.flags & flags != 0
    }

    /// Where a cell is stored; past every end if it is outside.
    #[inline]
    pub fn index(&self, cell: IVec2) -> usize {
        let inside = (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32;
        if inside { cell.y as usize * self.size.x as usize + cell.x as usize } else { usize::MAX }
    }
}

/// The cell that a pixel lies in, counting from the cell whose corner is pixel (0, 0).
#[inline(never)]
pub(crate) fn cell_of(pixel: IVec2, tile_size: IVec2) -> IVec2 {
    IVec2::new(pixel.x.div_euclid(tile_size.x.max(1)), pixel.y.div_euclid(tile_size.y.max(1)))
}
