//! Sine waves that run across, down and diagonally, added up.

use minipixels::prelude::*;

use crate::ramp::Ramp;
use crate::{HEIGHT, WIDTH};

const SUNSET: Ramp = Ramp(&[0x1A1040, 0x3B1F73, 0x73298C, 0xB8368C, 0xF0577A, 0xFF8F66, 0xFFC66B, 0xFFF3B0]);

#[derive(Default)]
pub struct Plasma {
    seconds: f32,
}

impl Plasma {
    /// Two sines along a line, with wavelengths in pixels. Tables of them save a sine for each pixel.
    fn wave<const LENGTH: usize>(&self, long: f32, short: f32) -> [i32; LENGTH] {
        core::array::from_fn(|index| {
            let slow = Angle::from_turns(index as f32 / long + self.seconds * 0.11).sin();
            let quick = Angle::from_turns(index as f32 / short - self.seconds * 0.17).sin();
            (slow * 90.0 + quick * 40.0) as i32
        })
    }
}

impl Game for Plasma {
    fn update(&mut self, cx: &mut Context) {
        self.seconds += cx.dt;
    }

    fn draw(&self, canvas: &mut Canvas) {
        let across = self.wave::<WIDTH>(190.0, 83.0);
        let down = self.wave::<HEIGHT>(-150.0, 71.0);
        let diagonal = self.wave::<{ WIDTH + HEIGHT }>(260.0, -127.0);
        let drift = (self.seconds * 60.0) as i32;
        SUNSET.paint(canvas, |x, y| {
            // Up the ramp and down again, so that there is no seam.
            let height = (across[x] + down[y] + diagonal[x + y] + drift) & 511;
            (if height < 256 { height } else { 511 - height }) as u8
        });
    }
}
