//! A pool of entities, the templates that they are made from, and queries over them.

mod entity;
mod finder;
mod flags;
mod index;
mod moving_solids;
mod order;
mod placing;
mod pool;
mod query;
mod template;

pub use entity::{Entity, EntityId};
pub use flags::Flags;
pub use pool::{Tick, World};
pub use query::{Filter, Found};
pub use template::{Frames, Template};
