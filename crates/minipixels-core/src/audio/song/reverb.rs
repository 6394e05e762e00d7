//! A light room: four delay lines that feed each other. It works on four frames at a time, here called a step.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use crate::audio::{BLOCK, Stereo};
use crate::simd::baseline;

const LENGTH: usize = 512;
/// In steps. Primes, so that their echoes seldom fall together.
const DELAYS: [usize; 4] = [263, 337, 421, 509];
/// What an echo keeps on each trip, for a fall of 60 dB in about a second.
const FEEDBACK: f32 = 0.78;
const SEND: f32 = 0.025;
/// Keeps the dying echoes from becoming denormal numbers, which are slow.
const BIAS: f32 = 1e-9;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Reverb {
    step: usize,
    /// The four lines' outputs at each coming step.
    lines: [[[f32; 4]; 4]; LENGTH],
}

impl Reverb {
    pub const QUIET: Self = Self { step: 0, lines: [[[0.0; 4]; 4]; LENGTH] };

    #[inline(never)]
    pub fn add(&mut self, [left, right]: &mut Stereo) {
        let load = |lanes: [f32; 4]| f32x4::load_array(baseline(), lanes);
        let (left, right, mut index) = (left.as_chunks_mut().0, right.as_chunks_mut().0, 0);
        while index < BLOCK / 4 {
            let step = self.step % LENGTH;
            let [a, b, c, d] = self.lines[step];
            let input = (load(left[index]) + load(right[index])) * SEND + BIAS;
            left[index] = (load(a) - load(c) + load(left[index])).to_array();
            right[index] = (load(b) - load(d) + load(right[index])).to_array();
            // A Householder reflection sends every line into every other, and loses no energy.
            let shared = input - (load(a) + load(b) + load(c) + load(d)) * 0.5;
            let mut line = 0;
            while line < DELAYS.len() {
                let echo = (load(self.lines[step][line]) + shared) * FEEDBACK;
                self.lines[(step + DELAYS[line]) % LENGTH][(line + 1) % DELAYS.len()] = echo.to_array();
                line += 1;
            }
            (self.step, index) = (step + 1, index + 1);
        }
    }
}
