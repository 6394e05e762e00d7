//! Shape tests, ray casts and swept movement.

mod body;
mod ray;
mod shapes;
mod shove;
mod solids;
mod terrain;

pub use body::{Body, Contacts};
pub use ray::Hit;
pub use shapes::{Circle, Collide, Segment};
pub(super) use shove::Shove;
pub use solids::{Solid, Solids};
pub use terrain::{Terrain, TileShape, Walls};
