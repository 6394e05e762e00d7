//! Drawing the part of a map that is in view.

use core::ops::Range;

use super::layer::lagged;
use super::properties::color;
use super::stored::flag;
use super::tileset::Prepared;
use super::{Layer, Map, Tile, cell_of};
use crate::graphics::{Canvas, Counters, Sprite};
use crate::math::{IRect, IVec2};

/// How many layers above are asked whether they hide a tile.
const MAX_COVERS: usize = 4;

impl Map {
    /// Draws the visible layers, from the bottom up. Only cells in view cost time.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_range(0..self.layer_count, canvas);
    }

    /// Draws the visible layers below the one called `name`; all of them if there is none.
    pub fn draw_below(&self, name: &str, canvas: &mut Canvas) {
        self.draw_range(0..self.layer_index(name).unwrap_or(self.layer_count), canvas);
    }

    /// Draws the layer called `name` and those above it: the rest after [`Map::draw_below`].
    pub fn draw_from(&self, name: &str, canvas: &mut Canvas) {
        self.draw_range(self.layer_index(name).unwrap_or(self.layer_count)..self.layer_count, canvas);
    }

    /// Draws the layer called `name` alone, if it is there and visible.
    pub fn draw_layer(&self, name: &str, canvas: &mut Canvas) {
        if let Some(index) = self.layer_index(name) {
            self.draw_range(index..index + 1, canvas);
        }
    }

    /// The picture of a tile, flipped and at its present animation frame, such as for drawing a tile object.
    pub fn sprite(&self, tile: Tile) -> Option<Sprite<'static>> {
        let frame_step = self.tiles.get(tile.id() as usize)?.frame_step;
        let sprite = self.tiles.get(tile.id().wrapping_add_signed(frame_step) as usize)?.sprite?;
        Some(sprite.flip_diagonal(tile.is_flipped_diagonally()).flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y()))
    }

    /// What a layer draws for a tile just now.
    #[inline(always)]
    pub(super) fn shown(&self, tile: Tile) -> Option<&Prepared> {
        let id = tile.id() as usize;
        let own = self.tiles.get(id)?;
        if own.hidden { None } else { self.tiles.get(id.wrapping_add_signed(own.frame_step as isize)) }
    }

    fn draw_range(&self, range: Range<usize>, canvas: &mut Canvas) {
        let (mut layers, before) = (self.slots.get(range).unwrap_or_default(), canvas.counters);
        while let Some((layer, above)) = layers.split_first() {
            layers = above;
            if !layer.is_visible() {
                continue;
            }
            let (settings, view) = (&layer.settings, canvas.visible());
            let lag = lagged(view.center() - self.position, settings.lag);
            let origin = self.position + self.corner + settings.offset + lag;
            let cells = layer.cells_under(view.moved(-origin).grown(settings.reach));
            if !settings.has(flag::SCENERY) {
                self.draw_cells(layer, above, origin, cells, canvas);
            }
            if let Some(draw_loose) = layer.hooks.loose {
                draw_loose(self, layer, origin, cells, canvas);
            }
        }
        // What the canvas took for sprites were tiles.
        let tiles = canvas.counters.sprites.wrapping_sub(before.sprites);
        canvas.counters = Counters { tiles: before.tiles.wrapping_add(tiles), ..before };
    }

    fn draw_cells(&self, layer: &Layer, above: &[Layer], origin: IVec2, cells: IRect, canvas: &mut Canvas) {
        let settings = &layer.settings;
        let (mut covers, mut cover_count) = ([&[][..]; MAX_COVERS], 0);
        for cover in above {
            if let (true, Some(slot)) = (cover.lines_up_over(layer), covers.get_mut(cover_count)) {
                *slot = &cover.cells;
                cover_count += 1;
            }
        }
        let covers = covers.get(..cover_count).unwrap_or_default();
        let IVec2 { x: width, y: height } = settings.tile_size;
        let side = if width == height { width } else { -1 };
        let is_plain = settings.tint == 0 && !settings.has(flag::ADDITIVE);
        // Plain loops, because iterators are calls when the engine is compiled for size.
        let mut rows_done = 0;
        while rows_done < cells.h {
            let row = cells.y + if settings.has(flag::FROM_BOTTOM) { cells.h - 1 - rows_done } else { rows_done };
            let row_start = wrapped(row, settings.size.y) * settings.size.x as usize;
            rows_done += 1;
            let (mut next, step) =
                if settings.has(flag::FROM_RIGHT) { (cells.x + (cells.w - 1), -1) } else { (cells.x, 1) };
            let mut left = cells.w;
            while left > 0 {
                let column = next;
                (next, left) = (next.wrapping_add(step), left - 1);
                let index = row_start + wrapped(column, settings.size.x);
                let Some(&cell) = layer.cells.get(index) else { continue };
                let tile = Tile(cell);
                if tile.is_empty() {
                    continue;
                }
                let Some(shown @ Prepared { sprite: Some(sprite), .. }) = self.shown(tile) else { continue };
                let fits = shown.side == side;
                if fits && self.is_covered(covers, index, side) {
                    continue;
                }
                let x = origin.x.wrapping_add(column.wrapping_mul(width));
                let mut position = IVec2::new(x, origin.y.wrapping_add(row.wrapping_mul(height)));
                if fits && is_plain && !tile.is_flipped() {
                    canvas.draw_sprite(sprite, position);
                    continue;
                }
                let sprite = layer.styled(*sprite, tile);
                if !fits {
                    // Tiles of another size stand on their cell's bottom-left corner.
                    position += shown.offset + IVec2::new(0, height - sprite.size().y);
                }
                canvas.draw_sprite(&sprite, position);
            }
        }
    }

    #[inline(always)]
    fn is_covered(&self, mut covers: &[&[u32]], index: usize, side: i32) -> bool {
        while let [cells, rest @ ..] = covers {
            covers = rest;
            if let Some(&cell) = cells.get(index)
                && let Some(tile) = self.shown(Tile(cell))
                && tile.opaque
                && tile.side == side
            {
                return true;
            }
        }
        false
    }
}

impl Layer {
    /// The cells under `area`, which is in pixels from the layer's corner. They lie outside only where it repeats.
    fn cells_under(&self, area: IRect) -> IRect {
        let settings = &self.settings;
        let mut first = cell_of(area.position(), settings.tile_size);
        let mut end = cell_of(area.position() + area.size() - 1, settings.tile_size) + 1;
        if !settings.has(flag::REPEAT_X) {
            (first.x, end.x) = (first.x.max(0), end.x.min(settings.size.x));
        }
        if !settings.has(flag::REPEAT_Y) {
            (first.y, end.y) = (first.y.max(0), end.y.min(settings.size.y));
        }
        IRect::at(first, end.max(first) - first)
    }

    /// Whether an opaque tile of this layer hides the tile in the same cell of `below`.
    fn lines_up_over(&self, below: &Self) -> bool {
        const NO_COVER: i32 = flag::HIDDEN | flag::ADDITIVE | flag::SCENERY;
        let (upper, lower) = (&self.settings, &below.settings);
        !upper.has(NO_COVER)
            && !lower.has(flag::REPEAT_X | flag::REPEAT_Y)
            && color(upper.tint).a == u8::MAX
            && [upper.size, upper.tile_size, upper.offset, upper.lag]
                == [lower.size, lower.tile_size, lower.offset, lower.lag]
    }

    /// `sprite` with the flips of `tile` and the layer's tint and blending.
    #[inline]
    pub(super) fn styled(&self, mut sprite: Sprite<'static>, tile: Tile) -> Sprite<'static> {
        let settings = &self.settings;
        if let (true, Some(tint)) = (settings.tint != 0, self.hooks.tint) {
            sprite = tint(sprite, color(settings.tint));
        }
        if let (true, Some(additive)) = (settings.has(flag::ADDITIVE), self.hooks.additive) {
            sprite = additive(sprite);
        }
        if let (true, Some(diagonal)) = (tile.is_flipped_diagonally(), self.hooks.diagonal) {
            sprite = diagonal(sprite);
        }
        sprite.flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y())
    }
}

#[inline(always)]
fn wrapped(cell: i32, count: i32) -> usize {
    (if (cell as u32) < count as u32 { cell } else { cell.checked_rem_euclid(count).unwrap_or(0) }) as usize
}
