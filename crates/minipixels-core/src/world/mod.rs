//! The world toolkit: camera, collision, entities, rooms, animation, scenes, menus and particles.

mod animation;
mod clip;
mod collision;
mod rooms;

pub use animation::Animation;
pub use clip::Clip;
pub use collision::{Body, Circle, Collide, Contacts, Hit, Segment, Solid, Solids, Terrain, TileShape, Walls};
pub use rooms::{Room, Rooms};
