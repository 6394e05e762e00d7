//! One room: a level, or one screen of a large level.

use crate::map::{Grid, Level, Object, Objects, cell_of};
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
        RoomObjects {
            room: *self,
            corner: self.level.room().bounds.position(),
            placed: self.level.objects(),
            grids: self.level.grids(),
            grid: Grid::default(),
            pixel: IVec2::splat(i32::MAX),
        }
    }

    /// The next of its level's objects that belongs to this room.
    pub(crate) fn next_placed(&self, objects: &mut Objects) -> Option<Object> {
        let (position, whole) = (self.level.position(), self.level.room().bounds);
        objects.map(|object| object.moved(position)).find(|object| {
            // An object outside its level belongs to the nearest room.
            let center = object.rect.center().clamp(whole.position(), whole.position() + whole.size() - 1);
            self.bounds.contains(center) && object.has_kind() && !object.is(WORLD)
        })
    }
}

struct RoomObjects<Grids> {
    room: Room,
    /// Of the level's first cell.
    corner: IVec2,
    placed: Objects,
    grids: Grids,
    grid: Grid,
    /// Steps over the room by the cells of `grid`.
    pixel: IVec2,
}

impl<Grids: Iterator<Item = Grid>> Iterator for RoomObjects<Grids> {
    type Item = Object;

    fn next(&mut self) -> Option<Object> {
        let (levels, bounds) = (self.room.level.levels(), self.room.bounds);
        if let Some(object) = levels.next_in_room(&self.room, &mut self.placed) {
            return Some(object);
        }
        let end = bounds.position() + bounds.size();
        loop {
            if self.pixel.y >= end.y {
                self.grid = self.grids.next()?;
                if self.grid.has_tiles() && levels.has_tile_info() {
                    self.pixel = bounds.position();
                }
                continue;
            }
            // A cell belongs to the room that has its corner.
            let size = self.grid.tile_size();
            let cell = cell_of(self.pixel - self.corner + size - 1, size);
            self.pixel.x += size.x;
            if self.pixel.x >= end.x {
                self.pixel = IVec2::new(bounds.x, self.pixel.y + size.y);
            }
            let (tile, rect) = (self.grid.tile(cell), IRect::at(self.corner + cell * size, size));
            if !tile.is_empty()
                && rect.x < end.x
                && rect.y < end.y
                && let Some(object) = levels.tile_info(tile).as_object(tile, rect)
            {
                return Some(object);
            }
        }
    }
}
