//! Vectors, rectangles, angles and random numbers that give the same bits everywhere.
//!
//! std's `f32::sin` and its relatives differ between systems, which breaks replays. The functions here do not.

mod angle;
mod ease;
mod exponential;
mod float;
mod random;
mod rect;
mod vector;

pub use angle::{Angle, atan2, cos, sin};
pub use ease::Ease;
pub use exponential::{exp2, log2, pow};
pub(crate) use float::floor_in_range;
pub use float::{Float, approach, ceil, clamp, floor, floor_to_int, lerp, round, sqrt};
pub use random::{RandomRange, Rng};
pub use rect::{IRect, Rect};
pub use vector::{IVec2, Vec2, ivec2, vec2};
