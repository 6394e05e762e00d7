//! The world toolkit: camera, collision, entities, rooms, animation, scenes, menus and particles.

mod animation;
mod camera;
mod clip;
mod collision;
mod entities;
mod menu;
mod parallax;
mod particles;
mod platformer;
mod rooms;
mod scenes;

pub use animation::Animation;
pub use camera::Camera;
pub use clip::Clip;
pub use collision::{Body, Circle, Collide, Contacts, Hit, Segment, Solid, Solids, Terrain, TileShape, Walls};
pub use entities::{Entity, EntityId, Filter, Flags, Found, Frames, Template, Tick, World};
pub use menu::{Menu, MenuStyle, Rows};
pub use parallax::Parallax;
pub use particles::{ParticleStyle, Particles};
pub use platformer::{Intent, Platformer, Stride, Tuning};
pub use rooms::{Room, Rooms};
pub use scenes::{Fade, Scenes};
