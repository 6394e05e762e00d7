//! How large levels may be. Each limit is checked before the memory is taken.

use std::ops::RangeInclusive;

use minipixels_core::math::IVec2;

use crate::{Diagnostic, Result};

/// Pixel coordinates: floats count whole pixels this far.
pub const PIXELS: RangeInclusive<i32> = -MAX_PIXEL..=MAX_PIXEL;
const MAX_PIXEL: i32 = 1 << 24;
/// The width or height of a tile.
pub const TILE_SIDES: RangeInclusive<i32> = 1..=16_384;
/// A margin, a spacing or a place in a picture.
pub const GAPS: RangeInclusive<i32> = 0..=16_384;
/// The columns or rows of a layer.
pub const MAP_SIDES: RangeInclusive<i32> = 0..=1 << 20;
/// The cells of one layer: 5,792 x 5,792.
const MAX_LAYER_CELLS: u64 = 1 << 25;
/// The cells of all layers of all levels: four layers of 4,096 x 4,096.
const MAX_CELLS: u64 = 1 << 26;
/// The tiles of all tilesets.
pub const MAX_TILES: u64 = 1 << 20;
/// The pixels of all tilesets and image layers.
pub const MAX_PICTURE_PIXELS: u64 = 1 << 26;
/// The objects of all levels with the tiles that tilesets describe one by one; also the entries of any one list.
const MAX_RECORDS: usize = 1 << 19;

/// Counts against the limits.
#[derive(Default)]
pub struct Budget {
    cells: u64,
    records: usize,
}

impl Budget {
    /// Takes room for objects or described tiles. The error has no place.
    pub fn take_records(&mut self, count: usize) -> Result<()> {
        self.records += count;
        check_records(self.records)
    }

    /// Takes room for a layer of `size` columns and rows, and returns how many cells that is. The error has no place.
    pub fn take_cells(&mut self, size: IVec2, tile_size: IVec2) -> Result<usize> {
        let cells = size.x as u64 * size.y as u64;
        self.cells += cells;
        check_extent(size, tile_size)?;
        if cells > MAX_LAYER_CELLS || self.cells > MAX_CELLS {
            return Err(Diagnostic::error(format!("a layer of {} x {} cells is too large", size.x, size.y)).help(
                format!("the limits are {MAX_LAYER_CELLS} cells a layer and {MAX_CELLS} in all levels together"),
            ));
        }
        Ok(cells as usize)
    }
}

/// Fails if there are too many objects or other entries. The error has no place.
pub fn check_records(count: usize) -> Result<()> {
    if count > MAX_RECORDS {
        return Err(Diagnostic::error(format!(
            "there are more than {MAX_RECORDS} objects, described tiles or entries"
        ))
        .help("paint what repeats on a tile layer, and remove the tilesets that are not used"));
    }
    Ok(())
}

/// Fails if a column or row lies too many pixels from zero.
pub fn check_extent(cell: IVec2, tile_size: IVec2) -> Result<()> {
    let pixels = |cells: i32, side: i32| (i64::from(cells) * i64::from(side)).abs();
    if pixels(cell.x, tile_size.x).max(pixels(cell.y, tile_size.y)) > MAX_PIXEL.into() {
        return Err(Diagnostic::error(format!("the level is too large: it reaches cell {}, {}", cell.x, cell.y))
            .help(format!("keep it within {MAX_PIXEL} pixels of its origin")));
    }
    Ok(())
}
