//! Everything that most games name: `use minipixels::prelude::*;`.

pub use alloc::borrow::ToOwned;
pub use alloc::boxed::Box;
pub use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
pub use alloc::string::{String, ToString};
pub use alloc::vec::Vec;
pub use alloc::{format, vec};
// A game that uses std already has its own, and a glob of different macros would make the names ambiguous.
#[cfg(feature = "std")]
pub use std::{dbg, println};

pub use minipixels_core::graphics::*;
pub use minipixels_core::input::{Action, Button, Input, Key, MouseButton, PadButton};
pub use minipixels_core::label;
pub use minipixels_core::map::{Layer, Level, Levels, Map, Object, ObjectShape, Properties, Tile};
pub use minipixels_core::math::{self, Angle, Ease, Float, IRect, IVec2, Rect, Rng, Vec2, ivec2, vec2};
pub use minipixels_core::time::Timer;

pub use crate::audio::{Audio, Bus, Effect, Sound, Voice, Wave};
pub use crate::world::*;
pub use crate::{Config, Context, Game, Harness, Renderer, watch};
#[cfg(not(feature = "std"))]
pub use crate::{dbg, println};
