//! The world toolkit against plain per-pixel references.

mod animation;
mod bodies;
mod camera;
#[path = "../common/mod.rs"]
mod common;
mod entities;
mod geometry;
mod grid;
mod menus;
mod moving_solids;
mod particles;
mod platformer;
mod scenes;

const DT: f32 = 1.0 / 60.0;
