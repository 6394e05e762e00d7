//! Heat that rises, spreads and cools. The mouse is a torch.

use minipixels::prelude::*;

use crate::ramp::Ramp;
use crate::{HEIGHT, WIDTH, disc};

const FLAME: Ramp = Ramp(&[0x0D0714, 0x2E0F24, 0x6B1626, 0xB5271F, 0xE85D1A, 0xFA9E28, 0xFFDB5E, 0xFFFBE0]);
/// Embers lie in two rows below the canvas.
const ROWS: usize = HEIGHT + 2;
const EMBER_WIDTH: usize = 6;
const TORCH_RADIUS: i32 = 5;

pub struct Fire {
    heat: Vec<u8>,
}

impl Fire {
    pub fn new() -> Self {
        Self { heat: vec![0; WIDTH * ROWS + 1] }
    }
}

impl Game for Fire {
    fn update(&mut self, cx: &mut Context) {
        for ember in self.heat[WIDTH * HEIGHT..].chunks_mut(EMBER_WIDTH) {
            if cx.rng.chance(0.12) {
                ember.fill(if cx.rng.chance(0.7) { u8::MAX } else { 70 });
            }
        }
        if cx.input.mouse_moved() || cx.input.down(MouseButton::Left) {
            disc(cx.input.mouse(), TORCH_RADIUS).for_each(|index| self.heat[index] = u8::MAX);
        }
        let heat = &mut self.heat[..];
        for index in 0..WIDTH * HEIGHT {
            // Each pixel takes the mean of two below it, one of them blown aside, less a little.
            let gust = cx.rng.bits() as usize;
            let sum = heat[index + WIDTH + gust % 3 - 1] as usize + heat[index + 2 * WIDTH] as usize;
            heat[index] = (sum / 2).saturating_sub(gust >> 8 & 3 | 1) as u8;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let heat = &self.heat[..];
        FLAME.paint(canvas, |x, y| heat[y * WIDTH + x]);
    }
}
