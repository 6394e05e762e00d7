//! One room: a level, or one screen of a large level.

use crate::map::{Grid, Level, Levels, Object, Objects, cell_of};
use crate::math::{IRect, IVec2};

/// The kind of object that gives screens their world id.
const WORLD: &str = "world";

/// A part of the world with its own entities. Everything about it is in world pixels.
///
/// It reads the stored level in place, so it needs no [`Map`](crate::map::Map) and allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// The level that it is, or is a part of.
    pub level: Level,
    /// The pixels that it covers.
    pub bounds: IRect,
}

impl Level {
    /// The whole level as one room.
    #[inline(never)]
    pub fn room(self) -> Room {
        Room { level: self, bounds: self.bounds().moved(self.position()) }
    }

    /// The room around a world pixel when the level is cut into screens of `size` pixels; `None` outside the level.
    #[inline]
    pub fn screen_at(self, pixel: impl Into<IVec2>, size: impl Into<IVec2>) -> Option<Room> {
        let (pixel, size, whole) = (pixel.into(), size.into(), self.room().bounds);
        let corner = whole.position() + cell_of(pixel - whole.position(), size) * size;
        whole.contains(pixel).then(|| Room { level: self, bounds: IRect::at(corner, size) })
    }

    /// The level around a world pixel, among this one and those beside it: in the same world and at the same depth.
    pub fn neighbor_at(self, pixel: impl Into<IVec2>) -> Option<Level> {
        let pixel = pixel.into();
        let mut levels = [self].into_iter().chain(self.levels().iter());
        levels.find(|level| level.room().bounds.contains(pixel) && level.shares_floor_with(self))
    }
}

impl Room {
    /// Its world id, for picking a background and music: the whole number `world` among its level's properties, else 0.
    ///
    /// An object of the kind `world` with that property gives it to each room whose centre it covers.
    pub fn world(&self) -> i32 {
        let center = self.bounds.center() - self.level.position();
        let area = self.level.objects_of(WORLD).find(|area| area.rect.contains(center));
        area.map_or(self.level.properties(), |area| area.properties).int(WORLD).unwrap_or(0)
    }

    /// What to create on entering: each object with a kind whose centre is in the room, then each tile with a kind.
    ///
    /// A tile comes as an object with id 0, its cell as `rect`, and its properties.
    pub fn objects(&self) -> impl Iterator<Item = Object> + use<> {
        let whole = self.level.room().bounds;
        RoomObjects {
            levels: self.level.levels(),
            bounds: self.bounds,
            whole,
            position: self.level.position(),
            placed: self.level.objects(),
            grids: self.level.grids(),
            grid: Grid::default(),
            first: IVec2::ZERO,
            end: IVec2::ZERO,
            cell: IVec2::ZERO,
        }
    }
}

struct RoomObjects<Grids> {
    levels: &'static Levels,
    bounds: IRect,
    whole: IRect,
    position: IVec2,
    placed: Objects,
    grids: Grids,
    grid: Grid,
    /// The cells of `grid` whose corner is in the room, and the next one to look at.
    first: IVec2,
    end: IVec2,
    cell: IVec2,
}

impl<Grids: Iterator<Item = Grid>> Iterator for RoomObjects<Grids> {
    type Item = Object;

    fn next(&mut self) -> Option<Object> {
        for object in self.placed.by_ref() {
            let (object, whole) = (object.moved(self.position), self.whole);
            // An object outside its level belongs to the nearest room.
            let center = object.rect.center().clamp(whole.position(), whole.position() + whole.size() - 1);
            if self.bounds.contains(center) && object.has_kind() && !object.is(WORLD) {
                return Some(object);
            }
        }
        loop {
            while self.cell.y >= self.end.y {
                self.grid = self.grids.next().filter(|_| self.levels.has_tile_info())?;
                let (corner, size) = (self.bounds.position() - self.whole.position(), self.grid.tile_size());
                self.first = -cell_of(-corner, size);
                self.end =
                    if self.grid.has_tiles() { -cell_of(-corner - self.bounds.size(), size) } else { self.first };
                self.cell = self.first;
            }
            let (cell, size) = (self.cell, self.grid.tile_size());
            self.cell =
                if cell.x + 1 < self.end.x { cell + IVec2::new(1, 0) } else { IVec2::new(self.first.x, cell.y + 1) };
            let tile = self.grid.tile(cell);
            if !tile.is_empty() && cell.x < self.end.x {
                let rect = IRect::at(self.whole.position() + cell * size, size);
                if let Some(object) = self.levels.tile_info(tile).as_object(tile, rect) {
                    return Some(object);
                }
            }
        }
    }
}
