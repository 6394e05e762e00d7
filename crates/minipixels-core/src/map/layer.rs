//! A layer of a map that is being played.

use alloc::boxed::Box;

use super::features::{self, Hooks};
use super::grid::cell_index;
use super::properties::{color, stored_color};
use super::stored::{Heap, LAG_BITS, flag, layer_field, nth, numbers, text};
use super::tile::REPLACED;
use super::{Grid, Level, Properties, Tile};
use crate::assets::Reader;
use crate::graphics::Color;
use crate::math::{IVec2, Vec2, ivec2, lerp};
use crate::memory;

/// One layer of a [`Map`](super::Map): tiles, IntGrid values, a picture, or the scenery of an object layer.
///
/// An LDtk IntGrid layer with rules is two layers: its values, and above them its tiles, named `NAME tiles`.
#[derive(Clone)]
pub struct Layer {
    pub(super) settings: Settings,
    /// At least as many as the layer has.
    pub(super) cells: Box<[u32]>,
    pub(super) name: &'static [u8],
    pub(super) loose: &'static [u8],
    pub(super) hooks: Hooks,
    heap: Heap,
}

/// A layer's numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Settings {
    pub size: IVec2,
    pub tile_size: IVec2,
    /// The tile id that stands for IntGrid value 0.
    value_base: u32,
    properties: i32,
    pub flags: i32,
    /// From the map's corner, in pixels.
    pub offset: IVec2,
    /// One minus the parallax factor, with `LAG_BITS` bits of fraction.
    pub lag: IVec2,
    pub tint: i32,
    /// How many pixels its tiles may stick out of their cells.
    pub reach: i32,
    /// The same for any tile of its tilesets.
    pub widest_reach: i32,
}

impl Settings {
    fn read(record: &[u8]) -> Self {
        let [columns, rows, w, h, base, _, _, properties, flags, x, y, lag_x, lag_y, tint, reach, widest_reach] =
            numbers(&mut Reader::new(record));
        let [size, tile_size, offset, lag] = [ivec2(columns, rows), ivec2(w, h), ivec2(x, y), ivec2(lag_x, lag_y)];
        Self { size, tile_size, value_base: base as u32, properties, flags, offset, lag, tint, reach, widest_reach }
    }

    pub fn has(&self, flags: i32) -> bool {
        self.flags & flags != 0
    }
}

impl Layer {
    pub(super) fn with_capacity(cells: usize) -> Self {
        let (settings, hooks, heap) = Default::default();
        Self { settings, cells: memory::zeroed(cells), name: &[], loose: &[], hooks, heap }
    }

    /// Becomes the layer of `level` at `index`, and returns whether there is one.
    pub(super) fn load(&mut self, level: Level, index: u32) -> bool {
        let grid = Grid::new(level, index);
        (self.settings, self.hooks, self.heap) = (Settings::read(grid.numbers), level.levels.hooks, level.heap());
        (self.name, self.loose) = (self.heap.record(nth(grid.numbers, layer_field::NAME)), level.layer_part(index, 2));
        let count = grid.size().x.wrapping_mul(grid.size().y) as usize;
        for (index, cell) in self.cells.iter_mut().take(count).enumerate() {
            *cell = grid.tile_at(index as u32).0;
        }
        grid.exists()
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

    /// The size of its cells in pixels. Only LDtk layers can differ from the map in this.
    pub fn tile_size(&self) -> IVec2 {
        self.settings.tile_size
    }

    /// The tile at a column and row; empty outside. Of stacked tiles it is the lowest.
    #[inline]
    pub fn tile(&self, cell: impl Into<IVec2>) -> Tile {
        Tile(self.cell(cell.into()) & !REPLACED)
    }

    /// Replaces the tile at a column and row, and any tiles stacked on it. Outside the layer it does nothing.
    #[inline(always)]
    pub fn set_tile(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) {
        let tile = tile.into();
        // Inlined, so that a game which sets no such tile does not link its drawing.
        if tile.is_flipped_diagonally() {
            self.hooks.diagonal = Some(features::diagonal);
        }
        self.replace(cell.into(), tile);
    }

    fn replace(&mut self, cell: IVec2, tile: Tile) {
        let settings = &mut self.settings;
        settings.reach = settings.reach.max(settings.widest_reach);
        if let Some(cell) = self.cells.get_mut(cell_index(cell, settings.size)) {
            *cell = tile.0 | REPLACED;
        }
    }

    /// The IntGrid value at a column and row; 0 where there is none. On a tile layer it is the tile's id.
    pub fn value(&self, cell: impl Into<IVec2>) -> u32 {
        self.tile(cell).id().saturating_sub(self.settings.value_base)
    }

    /// Changes an IntGrid value, and with it what is solid. LDtk's rules are not run again.
    pub fn set_value(&mut self, cell: impl Into<IVec2>, value: u32) {
        self.set_tile(cell, if value == 0 { 0 } else { self.settings.value_base.saturating_add(value) });
    }

    /// Whether it is drawn.
    pub fn is_visible(&self) -> bool {
        !self.settings.has(flag::HIDDEN)
    }

    /// Shows or hides it. A hidden layer is as solid as before.
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        self.set_flags(flag::HIDDEN, !visible)
    }

    /// Whether its tiles are solid, unless they say otherwise.
    pub fn is_solid(&self) -> bool {
        self.settings.has(flag::SOLID)
    }

    /// Makes its tiles solid, unless they say otherwise, or makes none of them solid.
    pub fn set_solid(&mut self, solid: bool) -> &mut Self {
        self.set_flags(flag::SOLID | flag::SHAPED, solid).set_flags(flag::ONE_WAY, false)
    }

    /// Makes its tiles one-way platforms, unless they say otherwise.
    pub fn set_one_way(&mut self) -> &mut Self {
        self.set_flags(flag::SOLID | flag::ONE_WAY, true)
    }

    /// Repeats it without end along either axis. This changes only how it is drawn.
    pub fn set_repeat(&mut self, along_x: bool, along_y: bool) -> &mut Self {
        self.set_flags(flag::REPEAT_X, along_x).set_flags(flag::REPEAT_Y, along_y)
    }

    /// How many pixels from the map's corner it is drawn.
    pub fn offset(&self) -> IVec2 {
        self.settings.offset
    }

    /// Moves where it is drawn, such as for drifting clouds. What is solid stays where it is.
    pub fn set_offset(&mut self, offset: impl Into<IVec2>) -> &mut Self {
        self.settings.offset = offset.into();
        self
    }

    /// How fast it scrolls with the view: 1 is with the map, and 0 is fixed to the screen.
    pub fn parallax(&self) -> Vec2 {
        Vec2::ONE - self.settings.lag.to_vec2() / (1 << LAG_BITS) as f32
    }

    /// Sets how fast it scrolls. As in Tiled, it is in place when the view's centre is on the map's pixel (0, 0).
    pub fn set_parallax(&mut self, factor: impl Into<Vec2>) -> &mut Self {
        self.settings.lag = lag(factor.into());
        self
    }

    /// What its colours are multiplied by. The alpha is the layer's opacity.
    pub fn tint(&self) -> Color {
        color(self.settings.tint)
    }

    /// Multiplies its colours and its alpha by `tint`.
    pub fn set_tint(&mut self, tint: Color) -> &mut Self {
        self.settings.tint = stored_color(tint);
        self.hooks.tint = Some(features::tint);
        self
    }

    /// Sets the alpha of its tint, from 0 to 1.
    pub fn set_opacity(&mut self, opacity: f32) -> &mut Self {
        self.set_tint(Color { a: lerp(0.5, 255.5, opacity) as u8, ..self.tint() })
    }

    #[inline(always)]
    pub(super) fn cell(&self, cell: IVec2) -> u32 {
        self.cells.get(cell_index(cell, self.settings.size)).copied().unwrap_or(0)
    }

    fn set_flags(&mut self, flags: i32, set: bool) -> &mut Self {
        let stored = &mut self.settings.flags;
        *stored = if set { *stored | flags } else { *stored & !flags };
        self
    }
}

/// The stored form of a parallax factor.
pub(super) fn lag(factor: Vec2) -> IVec2 {
    ((Vec2::ONE - factor) * (1 << LAG_BITS) as f32 + 0.5).floor()
}

/// How far a layer has fallen behind when the view has moved by `distance`. It rounds down on both sides of zero.
pub(super) fn lagged(distance: IVec2, lag: IVec2) -> IVec2 {
    let axis = |distance: i32, lag: i32| ((i64::from(distance) * i64::from(lag)) >> LAG_BITS) as i32;
    IVec2::new(axis(distance.x, lag.x), axis(distance.y, lag.y))
}
