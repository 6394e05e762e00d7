//! Finds each level's spawn and exit, so that a game need not.

use alloc::vec::Vec;

use crate::map::source::{EXITS, LayerSource, LevelSource, LevelsSource, SPAWNS};
use crate::math::{IRect, IVec2};

/// Pixels from the left edge.
const DEFAULT_SPAWN_X: i32 = 48;
const DEFAULT_SPAWN_ROWS_UP: i32 = 3;
/// Cells from the bottom-right corner.
const DEFAULT_EXIT: IVec2 = IVec2::new(-3, -4);

impl LevelsSource {
    /// The first object, or else the first cell, that has one of these kinds.
    pub fn marker(&self, level: &LevelSource, kinds: [&str; 2]) -> Option<IRect> {
        let in_layer = |layer: &LayerSource| {
            let cell = self.find_tile(layer, |kind| kinds.contains(&kind))?;
            Some(IRect::at(level.corner + cell * layer.tile_size, layer.tile_size))
        };
        let object = level.objects.iter().find(|object| kinds.contains(&&*object.kind));
        object.map(|object| object.rect).or_else(|| level.layers.iter().find_map(in_layer))
    }

    pub(super) fn spawn(&self, level: &LevelSource) -> IVec2 {
        let default = IVec2::new(DEFAULT_SPAWN_X, (level.size.y - DEFAULT_SPAWN_ROWS_UP) * level.tile_size.y);
        self.marker(level, SPAWNS).map_or(level.corner + default, IRect::position)
    }

    pub(super) fn exit(&self, level: &LevelSource) -> IRect {
        match self.marker(level, EXITS) {
            Some(rect) if rect.is_empty() => IRect::at(rect.position(), level.tile_size),
            Some(rect) => rect,
            None => IRect::at(level.corner + (level.size + DEFAULT_EXIT) * level.tile_size, level.tile_size),
        }
    }

    /// The first cell of `layer` whose tile's kind is `wanted`.
    pub(super) fn find_tile(&self, layer: &LayerSource, wanted: impl Fn(&str) -> bool) -> Option<IVec2> {
        let ids: Vec<_> = self.tiles.iter().filter(|(_, tile)| wanted(&tile.kind)).map(|(&id, _)| id).collect();
        let cells = if ids.is_empty() { &[] } else { &layer.cells[..] };
        let index = cells.iter().position(|tile| ids.binary_search(&tile.id()).is_ok())? as i32;
        Some(IVec2::new(index % layer.size.x, index / layer.size.x))
    }
}
