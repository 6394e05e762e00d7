//! The one runtime map.

use alloc::vec::Vec;
use core::ptr;

use super::stored::{directory, flag, level_field, same_name};
use super::tileset::{self, Prepared};
use super::{Layer, Level, Levels, Objects, Tile, TileInfo, cell_of};
use crate::assets::Reader;
use crate::math::{IRect, IVec2};
use crate::memory;
use crate::world::Walls;

/// Layers of tiles that draw, block movement and can be changed while playing.
///
/// Get one from [`Level::load`], [`Map::new`] or [`Map::from_text`]. Cells count from the top-left corner of
/// [`Map::bounds`], as a column and a row.
#[derive(Clone, Default)]
pub struct Map {
    /// Which of its edges are solid; none at first. Loading a level keeps them.
    pub walls: Walls,
    pub(super) level: Option<Level>,
    /// Slots that keep their memory from level to level. The first `layer_count` are in use.
    pub(super) slots: Vec<Layer>,
    pub(super) layer_count: usize,
    pub(super) main_layer: usize,
    pub(super) tiles: Vec<Prepared>,
    /// Where the level's pixel (0, 0) lies.
    pub(super) position: IVec2,
    /// The first cell's corner, from `position`.
    pub(super) corner: IVec2,
    pub(super) size: IVec2,
    pub(super) tile_size: IVec2,
    /// How many pixels of the last column and row lie outside the level.
    pub(super) trim: IVec2,
    pub(super) microseconds: u64,
    /// Set once the game supplies a sheet.
    pub(super) fit_to_sheet: Option<fn(&mut Self)>,
}

impl Map {
    fn prepare_for(&mut self, levels: &'static Levels) {
        let mut capacities = Reader::new(levels.part(directory::LAYER_CAPACITIES));
        let count = capacities.unsigned() as usize;
        self.slots = memory::from_fn(count, |_| Layer::with_capacity(capacities.unsigned() as usize)).into_vec();
        self.tiles = tileset::prepare(levels);
    }

    /// Becomes `level` as it was saved, at position (0, 0). Sheets and shapes that the game has set are kept.
    ///
    /// On a map that came from [`Level::load`] this allocates nothing.
    pub fn load(&mut self, level: Level) {
        if !self.level.is_some_and(|loaded| ptr::eq(loaded.levels, level.levels)) {
            self.prepare_for(level.levels);
        }
        self.layer_count = 0;
        while self.slots.get_mut(self.layer_count).is_some_and(|slot| slot.load(level, self.layer_count as u32)) {
            self.layer_count += 1;
        }
        self.level = Some(level);
        self.main_layer = level.number(level_field::MAIN_LAYER) as usize;
        (self.position, self.corner) = (IVec2::ZERO, level.pair(level_field::CORNER));
        (self.size, self.tile_size) = (level.pair(level_field::SIZE), level.pair(level_field::TILE_SIZE));
        self.trim = self.size * self.tile_size - level.pair(level_field::PIXELS);
        if let Some(fit) = self.fit_to_sheet {
            fit(self);
        }
        if let Some(animate) = level.levels.hooks.animate {
            animate(self, 0.0);
        }
    }

    /// The level that it was loaded from; `None` if it was built in code.
    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// The objects of its level, in the level's own pixels.
    pub fn objects(&self) -> Objects {
        self.level.map(Level::objects).unwrap_or_default()
    }

    /// Its columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The size of a cell in pixels.
    pub fn tile_size(&self) -> IVec2 {
        self.tile_size
    }

    /// The pixels that its cells cover.
    pub fn bounds(&self) -> IRect {
        IRect::at(self.position + self.corner, self.size * self.tile_size - self.trim)
    }

    /// Puts its pixel (0, 0) at `position`, for drawing and collision alike.
    pub fn move_to(&mut self, position: impl Into<IVec2>) {
        self.position = position.into();
    }

    /// The column and row that a pixel lies in, which may be outside the map.
    pub fn cell_at(&self, pixel: impl Into<IVec2>) -> IVec2 {
        cell_of(pixel.into() - self.bounds().position(), self.tile_size)
    }

    /// The pixels of a cell.
    pub fn cell_rect(&self, cell: impl Into<IVec2>) -> IRect {
        IRect::at(self.bounds().position() + cell.into() * self.tile_size, self.tile_size)
    }

    /// Its layers, from the bottom up. Tiled's groups are flattened.
    pub fn layers(&self) -> &[Layer] {
        self.slots.get(..self.layer_count).unwrap_or_default()
    }

    /// Its layers, to change.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        self.slots.get_mut(..self.layer_count).unwrap_or_default()
    }

    /// The lowest layer called `name`, in any ASCII letter case.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.slots.get(self.layer_index(name)?)
    }

    /// The lowest layer called `name`, to change.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut Layer> {
        self.layer_index(name).and_then(|index| self.slots.get_mut(index))
    }

    /// The tile in a cell of the main layer: the lowest solid one, else the lowest with tiles. Empty outside.
    #[inline]
    pub fn tile(&self, cell: impl Into<IVec2>) -> Tile {
        self.layers().get(self.main_layer).map_or(Tile::EMPTY, |layer| layer.tile(cell))
    }

    /// Replaces a tile of the main layer. Outside the map it does nothing.
    #[inline(always)]
    pub fn set_tile(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) {
        let main_layer = self.main_layer;
        if let Some(layer) = self.layers_mut().get_mut(main_layer) {
            layer.set_tile(cell, tile);
        }
    }

    /// Empties a cell in every layer that shares the map's grid, such as an LDtk wall and the tiles drawn for it.
    pub fn erase(&mut self, cell: impl Into<IVec2>) {
        let (cell, tile_size) = (cell.into(), self.tile_size);
        for layer in self.layers_mut().iter_mut().filter(|layer| layer.is_on_grid(tile_size)) {
            layer.set_tile(cell, Tile::EMPTY);
        }
    }

    /// The kind and properties of a tile or IntGrid value. A map built in code has none.
    pub fn tile_info(&self, tile: Tile) -> TileInfo {
        self.level.map(|level| level.levels.tile_info(tile)).unwrap_or_default()
    }

    /// The kind and properties of each tile in a cell, from the top layer down.
    pub fn tile_infos(&self, cell: impl Into<IVec2>) -> impl Iterator<Item = TileInfo> {
        let cell = cell.into();
        let layers = self.layers().iter().rev().filter(|layer| layer.is_on_grid(self.tile_size));
        layers.map(move |layer| layer.tile(cell)).filter(|tile| !tile.is_empty()).map(|tile| self.tile_info(tile))
    }

    /// The first cell under the pixels `area` that has a tile or IntGrid value of this kind, such as `"spike"`.
    pub fn touching(&self, kind: &str, area: impl Into<IRect>) -> Option<IVec2> {
        let area = area.into().intersection(self.bounds());
        if area.is_empty() {
            return None;
        }
        let (first, last) = (self.cell_at(area.position()), self.cell_at(area.position() + area.size() - 1));
        let mut cells = (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |x| IVec2::new(x, row)));
        cells.find(|&cell| self.tile_infos(cell).any(|info| info.is(kind)))
    }

    pub(super) fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers().iter().position(|layer| same_name(layer.name, name))
    }
}

impl Layer {
    /// Whether its cells are the map's cells: it has tiles of that size, and scrolls with the map.
    fn is_on_grid(&self, tile_size: IVec2) -> bool {
        let settings = &self.settings;
        settings.has(flag::TILES) && settings.tile_size == tile_size && settings.lag == IVec2::ZERO
    }
}
