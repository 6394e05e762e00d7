//! Draws one of the benchmark's whole frames on each tick. Any key goes on to the next.

#![allow(dead_code, reason = "the rows also describe what the peers draw")]

// The rows name the core, all of which the engine exports.
extern crate minipixels as minipixels_core;

#[path = "../../src/rows/mod.rs"]
mod rows;
#[path = "../../src/scene.rs"]
mod scene;

use minipixels::prelude::*;

/// The default of the native benchmark.
const SEED: u64 = 1;

struct Frames(VecDeque<scene::Scene>);

impl Frames {
    fn new() -> Self {
        Self(rows::FAMILIES.iter().filter(|(family, _)| *family == "Frames").flat_map(|(_, rows)| rows(SEED)).collect())
    }
}

impl Game for Frames {
    fn update(&mut self, cx: &mut Context) {
        self.0.rotate_left(cx.input.any_pressed().is_some().into());
        self.0[0].ours.draw();
    }

    fn draw(&self, _: &mut Canvas) {}
}

minipixels::main!(Frames::new(), Config::new("Frames", 1, 1));
