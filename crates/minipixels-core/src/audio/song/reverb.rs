//! A light room: four delay lines that feed each other.

use crate::audio::{BLOCK, Stereo};

const LINES: usize = 4;
const LENGTH: usize = 4096;
pub(super) const FLOATS: usize = LINES * LENGTH;
/// In frames. Primes, so that their echoes seldom fall together.
const DELAYS: [usize; LINES] = [1249, 1693, 2239, 2819];
/// What an echo keeps on each trip, for a fall of 60 dB in about 0.9 s.
const FEEDBACK: f32 = 0.7;
const SEND: f32 = 0.045;
/// Keeps the dying echoes from becoming denormal numbers, which are slow.
const BIAS: f32 = 1e-9;

#[derive(Clone, Copy)]
pub(super) struct Reverb {
    frame: usize,
    /// The input without its hiss, which would flutter.
    input: f32,
}

impl Reverb {
    pub const QUIET: Self = Self { frame: 0, input: 0.0 };

    #[inline(never)]
    pub fn add(&mut self, lines: &mut [f32; FLOATS], [left, right]: &mut Stereo) {
        let (mut frame, mut input) = (self.frame, self.input);
        for index in 0..BLOCK {
            input = input * 0.6 + ((left[index] + right[index]) * (SEND * 0.4) + BIAS);
            let tap = |line: usize| lines[frame.wrapping_sub(DELAYS[line]) % LENGTH * LINES + line];
            // A Hadamard matrix sends every line into every other, and loses no energy.
            let (a, b, c, d) = (tap(0) + tap(1), tap(0) - tap(1), tap(2) + tap(3), tap(2) - tap(3));
            left[index] += a - c;
            right[index] += b + d;
            let feed = |echo: f32| echo * (FEEDBACK / 2.0) + input;
            let at = frame % LENGTH * LINES;
            lines[at..at + LINES].copy_from_slice(&[feed(a + c), feed(b + d), feed(a - c), feed(b - d)]);
            frame = frame.wrapping_add(1);
        }
        (self.frame, self.input) = (frame, input);
    }
}
