//! White noise through a two-pole filter: cymbals, snares, breath and surf.

use super::Layer;
use super::note::doublings;
use crate::audio::{BLOCK, Mono, noise};
use crate::math::{Angle, clamp};

/// Just below half the rate, where the filter stays stable.
const HIGHEST: f32 = 0.49;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Noise {
    random: u32,
    gain: f32,
    /// The weights of the last two inputs and of the last two outputs, and those four themselves.
    weights: [f32; 4],
    history: [f32; 4],
}

impl Noise {
    pub const SILENT: Self = Self { random: 0, gain: 0.0, weights: [0.0; 4], history: [0.0; 4] };

    /// Tunes the filter to `turns` a frame.
    #[inline(always)]
    pub fn start(&mut self, layer: &[u8; Layer::BYTES], turns: f32, seed: u32) {
        let ([loss, second, third, ..], turns) = (Layer::from_bytes(*layer).spectrum, clamp(turns, 0.0, HIGHEST));
        (self.weights[0], self.weights[1]) = ((second as i8).into(), (third as i8).into());
        self.random = seed;
        self.gain = doublings(-2 * i32::from(loss));
        let twice_kept = 128.0 / (64.0 + Angle::from_turns(turns).sin() * f32::from(Layer::from_bytes(*layer).damping));
        self.weights[3] = 1.0 - twice_kept;
        self.weights[2] = Angle::from_turns(0.25 - turns).sin() * twice_kept;
    }

    #[inline(never)]
    pub fn render(&mut self, output: &mut Mono) {
        let Self { mut random, gain, weights, history: [mut input_1, mut input_2, mut output_1, mut output_2] } = *self;
        let mut index = 0;
        while index < BLOCK {
            let input = noise(&mut random) * gain;
            // The last output comes last, so that the rest need not wait for it.
            let sample =
                input + weights[0] * input_1 + weights[1] * input_2 + weights[3] * output_2 + weights[2] * output_1;
            (input_1, input_2, output_1, output_2) = (input, input_1, sample, output_1);
            output[index] = sample;
            index += 1;
        }
        (self.history, self.random) = ([input_1, input_2, output_1, output_2], random);
    }
}
