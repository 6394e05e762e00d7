//! What blocks movement.

use super::stored::flag;
use super::tileset::Prepared;
use super::{Map, Tile, TileInfo};
use crate::math::{IRect, IVec2};
use crate::world::{Solids, Terrain, TileShape, Walls};

impl Map {
    /// The collision shape of a cell, after its flips; empty outside. Where layers differ, a whole block wins, then the
    /// upper layer.
    pub fn shape_at(&self, cell: impl Into<IVec2>) -> TileShape {
        let IVec2 { x, y } = cell.into();
        self.shape(x, y)
    }

    /// Whether a cell holds a block or a slope. A one-way platform does not count.
    pub fn is_solid(&self, cell: impl Into<IVec2>) -> bool {
        !matches!(self.shape_at(cell), TileShape::Empty | TileShape::OneWay)
    }

    /// Whether a pixel is inside a block, a slope or one of the [`walls`](Self::walls).
    pub fn is_solid_at(&self, pixel: impl Into<IVec2>) -> bool {
        self.blocks(IRect::at(pixel, IVec2::ONE))
    }

    /// Gives every tile with the id of `tile` a shape of its own, in this level and those loaded later.
    pub fn set_shape(&mut self, tile: impl Into<Tile>, shape: TileShape) {
        let id = tile.into().id() as usize;
        self.reserve_tiles(id + 1);
        if let Some(tile) = self.tiles.get_mut(id) {
            tile.shape = Some(shape);
        }
    }

    /// Like [`Map::set_shape`], for every tile and IntGrid value of a kind.
    pub fn set_kind_shape(&mut self, kind: &str, shape: TileShape) {
        self.change_tiles(&|info| info.is(kind), &|tile| tile.shape = Some(shape));
    }

    /// Stops drawing the tiles that `chosen` picks, and colliding with them: for markers that become entities.
    pub fn hide_tiles(&mut self, chosen: impl Fn(&TileInfo) -> bool) {
        self.change_tiles(&chosen, &|tile| (tile.hidden, tile.shape) = (true, Some(TileShape::Empty)));
    }

    fn change_tiles(&mut self, chosen: &dyn Fn(&TileInfo) -> bool, change: &dyn Fn(&mut Prepared)) {
        let Some(level) = self.level else { return };
        for (id, tile) in (0..).zip(&mut self.tiles) {
            if chosen(&level.levels.tile_info(Tile(id))) {
                change(tile);
            }
        }
    }
}

impl Terrain for Map {
    fn tile_size(&self) -> IVec2 {
        self.tile_size
    }

    fn bounds(&self) -> IRect {
        self.bounds()
    }

    fn shape(&self, column: i32, row: i32) -> TileShape {
        let mut found = TileShape::Empty;
        for layer in self.layers().iter().filter(|layer| layer.settings.has(flag::SOLID | flag::SHAPED)) {
            let tile = Tile(layer.cell(IVec2::new(column, row)));
            if tile.is_empty() {
                continue;
            }
            match self.tiles.get(tile.id() as usize).and_then(|tile| tile.shape) {
                None if layer.settings.has(flag::ONE_WAY) => found = TileShape::OneWay,
                None if layer.is_solid() => return TileShape::Solid,
                None | Some(TileShape::Empty) => {}
                Some(shape) => found = flipped(shape, tile, self.tile_size.y),
            }
            if found == TileShape::Solid {
                break;
            }
        }
        found
    }

    fn walls(&self) -> Walls {
        self.walls
    }
}

/// A slope that is no longer a floor after the flips blocks its whole cell.
fn flipped(shape: TileShape, tile: Tile, height: i32) -> TileShape {
    let TileShape::Slope { left, right } = shape else { return shape };
    let mut upside_down = tile.is_flipped_y();
    let (mut left, mut right) = (left, right);
    if tile.is_flipped_diagonally() {
        if left.min(right) != 0 || i32::from(left.max(right)) != height {
            return TileShape::Solid;
        }
        // Swapping the axes leaves a triangle in the bottom-right corner alone, and moves a bottom-left one up right.
        upside_down ^= left > right;
        (left, right) = (0, left.max(right));
    }
    match (upside_down, tile.is_flipped_x()) {
        (true, _) => TileShape::Solid,
        (false, true) => TileShape::Slope { left: right, right: left },
        (false, false) => TileShape::Slope { left, right },
    }
}
