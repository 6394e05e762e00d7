//! Maps built in code, and sheets that the game supplies.

use super::stored::{directory, flag, key, nth};
use super::tileset::Prepared;
use super::{Layer, Map};
use crate::graphics::Sheet;
use crate::math::IVec2;

/// The longest side of a map built in code, in cells.
const MAX_SIDE: i32 = 1 << 15;

impl Map {
    /// An empty map with one solid layer, `ground`. Tile n is frame n - 1 of `sheet`, and cells have a frame's size.
    ///
    /// A side is at most 32,768 cells.
    pub fn new(columns: i32, rows: i32, sheet: Sheet<'static>) -> Self {
        let size = IVec2::new(columns, rows).clamp(IVec2::ZERO, IVec2::splat(MAX_SIDE));
        let mut map = Self { size, tile_size: sheet.frame_size(), ..Self::default() };
        map.set_frames(sheet);
        map.add_layer("ground").set_solid(true);
        map
    }

    /// A map like [`Map::new`] with a row for each string and a cell for each byte.
    ///
    /// The first byte of `legend` stands for tile 1, the second for tile 2, and so on. Other bytes are empty cells.
    pub fn from_text(rows: &[&str], legend: &str, sheet: Sheet<'static>) -> Self {
        let columns = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let mut map = Self::new(columns as i32, rows.len() as i32, sheet);
        for (y, row) in (0..).zip(rows) {
            for (x, letter) in (0..).zip(row.bytes()) {
                let id = legend.bytes().position(|known| known == letter).map_or(0, |index| index as u32 + 1);
                map.set_tile(IVec2::new(x, y), id);
            }
        }
        map
    }

    /// Adds an empty layer on top, which is not solid. This allocates. [`Map::load`] removes it.
    pub fn add_layer(&mut self, name: &'static str) -> &mut Layer {
        let index = self.layer_count;
        let spare_capacity = self.slots.get(index).map_or(0, |slot| slot.cells.len());
        let mut layer = Layer::with_capacity(spare_capacity.max((self.size.x * self.size.y) as usize));
        layer.name = name.as_bytes();
        let settings = &mut layer.settings;
        (settings.flags, settings.size, settings.tile_size) = (flag::TILES, self.size, self.tile_size);
        settings.widest_reach = self.slots.iter().map(|slot| slot.settings.widest_reach).max().unwrap_or(0);
        self.layer_count += 1;
        match self.slots.get_mut(index) {
            Some(slot) => *slot = layer,
            None => self.slots.push(layer),
        }
        &mut self.slots[index]
    }

    /// Draws tile n with frame n - 1 of `sheet` from now on: for levels that bring no tileset, or for another look.
    ///
    /// Levels from a `levels.json` without a tileset also take their cell size from it.
    pub fn set_sheet(&mut self, sheet: Sheet<'static>) {
        self.set_frames(sheet);
        self.fit_to_sheet = Some(Self::fit_cells_to_first_tile);
        self.fit_cells_to_first_tile();
    }

    fn set_frames(&mut self, sheet: Sheet<'static>) {
        let first = self.first_sheet_tile();
        self.reserve_tiles(first + sheet.len());
        for (frame, tile) in (0..sheet.len()).zip(self.tiles.iter_mut().skip(first)) {
            tile.set_sprite(sheet.frame(frame), IVec2::ZERO);
        }
    }

    /// The id of a sheet's frame 0. It is 1, unless only the later levels of a game bring no tileset.
    fn first_sheet_tile(&self) -> usize {
        self.level.map_or(0, |level| nth(level.levels.part(directory::TILE_IDS), 1) as usize) + 1
    }

    pub(super) fn reserve_tiles(&mut self, count: usize) {
        self.tiles.resize(self.tiles.len().max(count), Prepared::default());
    }

    fn fit_cells_to_first_tile(&mut self) {
        let Some(sprite) = self.tiles.get(self.first_sheet_tile()).and_then(|tile| tile.sprite) else { return };
        let size = sprite.size();
        if self.level.is_some_and(|level| level.properties().flag(key::SIZED_BY_SHEET)) {
            self.tile_size = size;
            self.layers_mut().iter_mut().for_each(|layer| layer.settings.tile_size = size);
        }
        for layer in self.layers_mut() {
            let (excess, settings) = (size - layer.tile_size(), &mut layer.settings);
            settings.reach = settings.reach.max(excess.x).max(excess.y);
        }
    }
}
