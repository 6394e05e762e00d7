//! Tiles beside the grid: stacked, shifted or faded ones from LDtk, and the scenery of Tiled's object layers.
//!
//! Each belongs to its nearest cell and to a pass, which is later than that of every tile that it overlaps and must
//! be drawn over. They are sorted by pass, row and column, so the ones in view are found by binary search.

use core::array;

use super::stored::Table;
use super::tile::REPLACED;
use super::{Layer, Map, Tile};
use crate::assets::Reader;
use crate::graphics::{Canvas, Color};
use crate::math::{IRect, IVec2};

/// Draws those of a layer's loose tiles that belong to some cells, given where the layer's corner lies.
pub(super) type DrawLoose = fn(&Map, &Layer, IVec2, IRect, &mut Canvas);

/// The stored columns: pass, row, column, x and y from the cell's corner, tile, 255 less the alpha, the width and
/// height to stretch it to or 0, and the bits of its rotation.
pub(super) const FIELDS: usize = 10;

pub(super) fn draw(map: &Map, layer: &Layer, origin: IVec2, cells: IRect, canvas: &mut Canvas) {
    if layer.loose.is_empty() {
        return;
    }
    let mut reader = Reader::new(layer.loose);
    let tables: [Table; FIELDS] = array::from_fn(|_| Table::new(reader.bytes()));
    let count = tables[0].length;
    let key = |index| -> [i32; 3] { array::from_fn(|field| tables[field].get(index) as i32) };
    let mut index = 0;
    while index < count {
        let [pass, row, column] = key(index);
        let wanted = if row >= cells.bottom() {
            [pass + 1, cells.y, cells.x]
        } else if row < cells.y || column >= cells.right() {
            [pass, cells.y.max(row + 1), cells.x]
        } else if column < cells.x {
            [pass, row, cells.x]
        } else {
            let cell = IVec2::new(column, row);
            if layer.cell(cell) & REPLACED == 0 {
                let fields = array::from_fn(|field| tables[3 + field].get(index) as i32);
                draw_one(map, layer, origin + cell * layer.tile_size(), fields, canvas);
            }
            index += 1;
            continue;
        };
        let mut end = count;
        while index < end {
            let middle = index.midpoint(end);
            if key(middle) < wanted { index = middle + 1 } else { end = middle }
        }
    }
}

fn draw_one(map: &Map, layer: &Layer, corner: IVec2, fields: [i32; FIELDS - 3], canvas: &mut Canvas) {
    let [x, y, tile, fade, width, height, rotation] = fields;
    let tile = Tile(tile as u32);
    let Some(sprite) = map.shown(tile).and_then(|shown| shown.sprite) else { return };
    let mut sprite = layer.styled(sprite, tile);
    if let (true, Some(tint)) = (fade != 0, layer.hooks.tint) {
        sprite = tint(sprite, Color { a: !(fade as u8), ..Color::WHITE });
    }
    if let (true, Some(stretch)) = (width != 0, layer.hooks.stretch) {
        sprite = stretch(sprite, IVec2::new(width, height));
    }
    if let (true, Some(rotate)) = (rotation != 0, layer.hooks.rotate) {
        sprite = rotate(sprite, f32::from_bits(rotation as u32));
    }
    canvas.draw_sprite(&sprite, corner + IVec2::new(x, y));
}
