//! A light room: four delay lines that feed each other.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use crate::audio::{BLOCK, Stereo};
use crate::simd::baseline;

const LENGTH: usize = 2048;
/// In frames. Primes, so that their echoes seldom fall together.
const DELAYS: [usize; 4] = [1049, 1361, 1693, 2039];
/// What an echo keeps on each trip, for a fall of 60 dB in about a second.
const FEEDBACK: f32 = 0.78;
const SEND: f32 = 0.02;
/// Keeps the dying echoes from becoming denormal numbers, which are slow.
const BIAS: f32 = 1e-9;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Reverb {
    frame: usize,
    lines: [[f32; 4]; LENGTH],
}

impl Reverb {
    pub const QUIET: Self = Self { frame: 0, lines: [[0.0; 4]; LENGTH] };

    #[inline(never)]
    pub fn add(&mut self, [left, right]: &mut Stereo) {
        let (mut frame, mut index) = (self.frame, 0);
        while index < BLOCK {
            let tap = |line: usize| self.lines[frame.wrapping_sub(DELAYS[line]) % LENGTH][line];
            let (a, b, c, d) = (tap(0), tap(1), tap(2), tap(3));
            let input = (left[index] + right[index]) * SEND + BIAS;
            left[index] += a - c;
            right[index] += b - d;
            // A Householder reflection sends every line into every other, and loses no energy.
            let echoes = f32x4::load_array(baseline(), [b, c, d, a]) - (a + b + c + d) * 0.5;
            self.lines[frame % LENGTH] = (echoes * FEEDBACK + input).to_array();
            (frame, index) = (frame.wrapping_add(1), index + 1);
        }
        self.frame = frame;
    }
}
