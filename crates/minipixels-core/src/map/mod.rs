//! Tile maps, whether from Tiled, LDtk, `levels.json` or code.
//!
//! A [`Level`] is what the editor saved: read in place, and never changed. A [`Map`] is a level being played: it draws,
//! blocks movement and can be changed.

mod animation;
mod building;
mod draw;
mod encode;
mod features;
mod grid;
mod layer;
mod level;
mod loose;
mod object;
mod playing;
mod properties;
mod solid;
#[doc(hidden)]
pub mod source;
mod stored;
mod tile;
mod tileset;

pub use grid::Grid;
pub(crate) use grid::cell_of;
pub use layer::Layer;
pub use level::{Level, Levels};
pub use object::{Object, ObjectShape, Objects};
pub use playing::Map;
pub use properties::{List, Properties, Value};
pub use tile::Tile;
pub use tileset::TileInfo;
