//! The world toolkit: camera, collision, entities, rooms, animation, scenes, menus and particles.

mod animation;
mod clip;

pub use animation::Animation;
pub use clip::Clip;
