//! The room that the player is in, and its map.

use super::Room;
use crate::map::{Level, Map};
use crate::math::{IRect, IVec2};
use crate::world::Template;

/// Follows the player from room to room, and keeps the right level loaded at its place in the world.
///
/// Nothing here allocates after it is made.
#[derive(Clone)]
pub struct Rooms {
    /// The current room's level, in world pixels. Changes to it last until another level is entered.
    pub map: Map,
    room: Room,
    screen: Option<IVec2>,
}

impl Rooms {
    /// Starts in `level`. Each level is a room, laid out as in LDtk or a Tiled `.world` file.
    pub fn new(level: Level) -> Self {
        let mut map = level.load();
        map.move_to(level.position());
        Self { map, room: level.room(), screen: None }
    }

    /// Cuts each level into rooms of `size` pixels, and starts in the one with the spawn of `level`.
    pub fn screens(level: Level, size: impl Into<IVec2>) -> Self {
        let mut rooms = Self { screen: Some(size.into()), ..Self::new(level) };
        rooms.enter(level);
        rooms
    }

    /// Takes the tiles that these templates make entities of out of the map: they are neither drawn nor solid.
    pub fn without_tiles_of<S, D: Copy, C>(mut self, templates: &[&Template<S, D, C>]) -> Self {
        self.map.hide_tiles(|tile| templates.iter().any(|template| tile.is(template.kind())));
        self
    }

    /// The current room.
    pub fn room(&self) -> Room {
        self.room
    }

    /// The pixels of the current room, such as for keeping the camera in.
    pub fn bounds(&self) -> IRect {
        self.room.bounds
    }

    /// Changes to the room around `pixel`, and returns it, if that is another room.
    ///
    /// Call it each tick with the player's centre. Outside every room, the current one stays.
    pub fn follow(&mut self, pixel: impl Into<IVec2>) -> Option<Room> {
        let pixel = pixel.into();
        if self.room.bounds.intersection(self.map.bounds()).contains(pixel) {
            return None;
        }
        let level = self.room.level.neighbor_at(pixel)?;
        if level != self.room.level {
            self.load(level);
        }
        self.room = self.room_in(level, pixel);
        Some(self.room)
    }

    /// Loads `level` afresh, wherever it lies, and changes to its room; with screens, the one that has its spawn.
    pub fn enter(&mut self, level: Level) -> Room {
        self.load(level);
        let whole = level.world_bounds();
        let spawn = level.position() + level.spawn();
        self.room = self.room_in(level, spawn.clamp(whole.position(), whole.position() + whole.size() - 1));
        self.room
    }

    fn load(&mut self, level: Level) {
        self.map.load(level);
        self.map.move_to(level.position());
    }

    fn room_in(&self, level: Level, pixel: IVec2) -> Room {
        self.screen.and_then(|size| level.screen_at(pixel, size)).unwrap_or_else(|| level.room())
    }
}
