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
    pub fn room(self) -> Room {
        Room { level: self, bounds: self.world_bounds() }
    }

    /// The room around a world pixel when the level is cut into screens of `size` pixels; `None` outside the level.
    #[inline]
    pub fn screen_at(self, pixel: impl Into<IVec2>, size: impl Into<IVec2>) -> Option<Room> {
        let (pixel, size, whole) = (pixel.into(), size.into(), self.world_bounds());
        let IVec2 { x, y } = pixel - whole.position();
        let within = |offset: i32, side: i32| (offset as u32 % side.max(1) as u32) as i32;
        let corner = pixel - IVec2::new(within(x, size.x), within(y, size.y));
        let is_inside = (x as u32) < whole.w as u32 && (y as u32) < whole.h as u32;
        is_inside.then_some(Room { level: self, bounds: IRect::at(corner, size) })
    }

    /// The level around a world pixel, among this one and those beside it: in the same world and at the same depth.
    pub fn neighbor_at(self, pixel: impl Into<IVec2>) -> Option<Level> {
        let pixel = pixel.into();
        let mut levels = [self].into_iter().chain(self.levels().iter());
        levels.find(|level| level.world_bounds().contains(pixel) && level.shares_floor_with(self))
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
        RoomObjects { room: *self, layer: 0, step: IVec2::ZERO, placed: None }
    }

    /// The next of its level's objects that belongs to this room.
    pub(crate) fn next_placed(&self, objects: &mut Option<Objects>) -> Option<Object> {
        let (position, whole) = (self.level.position(), self.level.world_bounds());
        let objects = objects.get_or_insert_with(|| self.level.objects());
        objects.map(|object| object.moved(position)).find(|object| {
            // An object outside its level belongs to the nearest room.
            let center = object.rect.center().clamp(whole.position(), whole.position() + whole.size() - 1);
            self.bounds.contains(center) && object.has_kind() && !object.is(WORLD)
        })
    }
}

struct RoomObjects {
    room: Room,
    /// The layer being searched, and how many pixels into the room the search is.
    layer: u32,
    step: IVec2,
    placed: Option<Objects>,
}

impl Iterator for RoomObjects {
    type Item = Object;

    #[inline(never)]
    fn next(&mut self) -> Option<Object> {
        let Room { level, bounds } = self.room;
        if let Some(next_placed) = level.levels().next_placed()
            && let found @ Some(_) = next_placed(&self.room, &mut self.placed)
        {
            return found;
        }
        let corner = level.world_corner();
        loop {
            let grid = Grid::new(level, self.layer);
            if !grid.exists() {
                return None;
            }
            let (size, has_kinds) = (grid.tile_size(), grid.has_kinds());
            while has_kinds && self.step.y < bounds.h {
                // A cell belongs to the room that has its corner.
                let cell = cell_of(bounds.position() - corner + self.step + size - 1, size);
                self.step.x += size.x;
                if self.step.x >= bounds.w {
                    self.step = IVec2::new(0, self.step.y + size.y);
                }
                let (tile, position) = (grid.tile(cell), corner + cell * size);
                let within = position - bounds.position();
                if !tile.is_empty()
                    && within.x < bounds.w
                    && within.y < bounds.h
                    && let found @ Some(_) = level.levels().tile_info(tile).as_object(tile, IRect::at(position, size))
                {
                    return found;
                }
            }
            (self.layer, self.step) = (self.layer + 1, IVec2::ZERO);
        }
    }
}
