//! The CPU presenter's loops. A window's buffer has no slack, so these end in single pixels.

use fearless_simd::prelude::*;

use super::{Pixel, SLACK, join_high_bytes, load, spread, store};
use crate::simd::{self, Kernel};

/// Writes each pixel of `from` into `to`, up to its entry in `ends`.
pub fn repeat_pixels(to: &mut [u32], from: &[Pixel], ends: &[u32]) {
    simd::run(Repeat { to, from, ends });
}

struct Repeat<'a> {
    to: &'a mut [u32],
    from: &'a [Pixel],
    ends: &'a [u32],
}

impl Kernel for Repeat<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (to, length) = (self.to.as_mut_ptr(), self.to.len());
        let mut x = 0;
        for index in 0..self.from.len().min(self.ends.len()) {
            let (pixel, end) = (self.from[index], self.ends[index] as usize);
            if end + S::u32s::LEN <= length {
                // The next pixel overwrites what this one spills.
                while x < end {
                    // SAFETY: a vector from before `end` stays within `length`.
                    unsafe { store::<S>(to.add(x).cast(), S::u32s::splat(simd, pixel.0)) };
                    x += S::u32s::LEN;
                }
            } else {
                // SAFETY: each position is below `length`.
                (x..end.min(length)).for_each(|x| unsafe { to.add(x).write(pixel.0) });
            }
            x = end;
        }
    }
}

/// How much of the second row goes into a mix, in 256ths.
#[derive(Clone, Copy)]
pub enum Weights<'a> {
    Same(u16),
    /// One for each pixel, in both halves of the word.
    Each(&'a [u32]),
}

/// Writes a mix of two rows.
pub fn mix_rows(to: &mut [u32], first: &[u32], second: &[u32], weights: Weights<'_>) {
    simd::run(Mix { to, first, second, weights });
}

struct Mix<'a> {
    to: &'a mut [u32],
    first: &'a [u32],
    second: &'a [u32],
    weights: Weights<'a>,
}

impl Kernel for Mix<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let same;
        let (weights, weight_mask, weight_count) = match self.weights {
            Weights::Same(weight) => {
                same = [u32::from(weight) * 0x0001_0001; SLACK];
                (&same[..], 0, usize::MAX)
            }
            Weights::Each(weights) => (weights, usize::MAX, weights.len()),
        };
        let length = self.to.len().min(self.first.len()).min(self.second.len()).min(weight_count);
        let (to, first, second) = (self.to.as_mut_ptr(), self.first.as_ptr(), self.second.as_ptr());
        let mut x = 0;
        while x + S::u32s::LEN <= length {
            // SAFETY: the vector ends within all three rows and the weights.
            unsafe {
                let (a, b) =
                    (spread::<S>(load(simd, first.add(x).cast())), spread::<S>(load(simd, second.add(x).cast())));
                let weight: S::u16s = load(simd, weights.as_ptr().add(x & weight_mask).cast()).bitcast();
                let rest = S::u16s::splat(simd, 256) - weight;
                store::<S>(
                    to.add(x).cast(),
                    join_high_bytes::<S>(a.0 * rest + b.0 * weight, a.1 * rest + b.1 * weight),
                );
            }
            x += S::u32s::LEN;
        }
        for x in x..length {
            self.to[x] = Pixel(self.first[x]).mix(Pixel(self.second[x]), weights[x & weight_mask] as u16).0;
        }
    }
}
