//! A pattern looked up by each pixel's angle and depth. Only the offsets into it move.

use minipixels::prelude::*;

use crate::ramp::Ramp;
use crate::{HEIGHT, WIDTH};

const NEON: Ramp = Ramp(&[0x070816, 0x141A45, 0x1D3578, 0x1F5FA3, 0x2496B8, 0x45CFC0, 0xA6F5CF, 0xF4FFF0]);
/// The table is larger than the canvas by this much on each side, so the view can sway over it.
const SWAY: usize = 40;
const TABLE_WIDTH: usize = WIDTH + 2 * SWAY;
const TABLE_HEIGHT: usize = HEIGHT + 2 * SWAY;
/// The wall's depth is this divided by the distance from the middle.
const FOCAL_LENGTH: f32 = 5000.0;
/// The side of a wall tile, in 256ths of a turn and in units of depth.
const TILE: u8 = 16;

#[derive(Clone, Copy)]
struct WallPoint {
    angle: u8,
    depth: u8,
    light: u8,
}

pub struct Tunnel {
    wall: Vec<WallPoint>,
    ticks: u32,
}

impl Tunnel {
    pub fn new() -> Self {
        let middle = vec2(TABLE_WIDTH as f32 - 1.0, TABLE_HEIGHT as f32 - 1.0) / 2.0;
        let wall = (0..TABLE_WIDTH * TABLE_HEIGHT).map(|index| {
            let offset = vec2((index % TABLE_WIDTH) as f32, (index / TABLE_WIDTH) as f32) - middle;
            let depth = FOCAL_LENGTH / offset.length();
            // Twisted, the deeper the more.
            let angle = offset.angle().turns() * 256.0 + depth * 0.25 + 256.0;
            WallPoint {
                angle: angle as u32 as u8,
                depth: depth as u32 as u8,
                light: (offset.length() * 2.6 - 26.0) as u8,
            }
        });
        Self { wall: wall.collect(), ticks: 0 }
    }

    fn sway(&self, ticks_a_swing: f32) -> usize {
        ((1.0 + Angle::from_turns(self.ticks as f32 / ticks_a_swing).sin()) * SWAY as f32) as usize
    }
}

impl Game for Tunnel {
    fn update(&mut self, _: &mut Context) {
        self.ticks += 1;
    }

    fn draw(&self, canvas: &mut Canvas) {
        let view = &self.wall[self.sway(610.0) * TABLE_WIDTH + self.sway(430.0)..];
        let (turn, travel) = ((self.ticks / 3) as u8, self.ticks as u8);
        NEON.paint(canvas, |x, y| {
            let point = view[y * TABLE_WIDTH + x];
            let (around, along) = (point.angle.wrapping_add(turn), point.depth.wrapping_add(travel));
            let is_lit_tile = (around ^ along) & TILE != 0;
            let shine = (along % TILE) as usize * 5 + if is_lit_tile { 170 } else { 45 };
            (shine * point.light as usize / 256) as u8
        });
    }
}
