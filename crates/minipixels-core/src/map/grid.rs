//! A layer as it was saved.

use super::stored::{Heap, Table, layer_field, nth, pair, text};
use super::{Level, Properties, Tile};
use crate::math::IVec2;

/// One layer of a [`Level`], read straight from the stored bytes.
///
/// A game that draws its terrain itself and never changes it needs nothing more, and links no map code.
#[derive(Clone, Copy)]
pub struct Grid {
    size: IVec2,
    /// The tile id that stands for IntGrid value 0.
    value_base: u32,
    cells: Table,
    /// Empty past the last layer.
    pub(super) numbers: &'static [u8],
    heap: Heap,
}

impl Grid {
    #[inline(never)]
    pub(crate) fn new(level: Level, layer: u32) -> Self {
        let numbers = level.layer_part(layer, 0);
        let (size, value_base) = (pair(numbers, layer_field::SIZE), nth(numbers, layer_field::VALUE_BASE) as u32);
        Self { size, value_base, cells: Table::new(level.layer_part(layer, 1)), numbers, heap: level.heap() }
    }

    /// Its name in the editor.
    pub fn name(&self) -> &'static str {
        text(self.heap.record(nth(self.numbers, layer_field::NAME)))
    }

    /// Its custom properties, with those of the groups around it.
    pub fn properties(&self) -> Properties {
        Properties::new(self.heap, nth(self.numbers, layer_field::PROPERTIES))
    }

    /// Its columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The size of its cells in pixels.
    pub fn tile_size(&self) -> IVec2 {
        pair(self.numbers, layer_field::TILE_SIZE)
    }

    /// The tile at a column and row; empty outside.
    #[inline]
    pub fn tile(&self, cell: impl Into<IVec2>) -> Tile {
        self.tile_in(cell.into())
    }

    /// The IntGrid value at a column and row; 0 where there is none. On a tile layer it is the tile's id.
    pub fn value(&self, cell: impl Into<IVec2>) -> u32 {
        self.tile(cell).id().saturating_sub(self.value_base)
    }

    /// Whether the level has this layer.
    pub(crate) fn exists(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Whether some tile in it has a kind.
    pub(crate) fn has_kinds(&self) -> bool {
        nth(self.numbers, layer_field::HAS_KINDS) != 0
    }

    #[inline(never)]
    fn tile_in(&self, cell: IVec2) -> Tile {
        self.tile_at(cell_index(cell, self.size) as u32)
    }

    /// IntGrid values are stored as they are, which keeps them to one byte.
    #[inline(always)]
    pub(super) fn tile_at(&self, index: u32) -> Tile {
        let stored = self.cells.get(index);
        Tile(if stored == 0 { 0 } else { stored.wrapping_add(self.value_base) })
    }
}

/// Where a cell of a layer of `size` is stored; past every end if it is outside.
#[inline(always)]
pub(super) fn cell_index(cell: IVec2, size: IVec2) -> usize {
    let inside = (cell.x as u32) < size.x as u32 && (cell.y as u32) < size.y as u32;
    (if inside { cell.y.wrapping_mul(size.x).wrapping_add(cell.x) as u32 } else { u32::MAX }) as usize
}

/// The cell that a pixel lies in, counting from the cell whose corner is pixel (0, 0).
#[inline(never)]
pub(crate) fn cell_of(pixel: IVec2, tile_size: IVec2) -> IVec2 {
    IVec2::new(pixel.x.div_euclid(tile_size.x.max(1)), pixel.y.div_euclid(tile_size.y.max(1)))
}
