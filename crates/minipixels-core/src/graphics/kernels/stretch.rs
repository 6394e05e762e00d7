//! The CPU presenter's loops. A window's buffer has no slack, so these end in single pixels.

use fearless_simd::prelude::*;

use super::{Pixel, join_high_bytes, load, spread, store};
use crate::simd::{self, Kernel};

/// Writes each pixel of `from` into `to`, up to its entry in `ends`.
pub fn repeat_pixels(to: &mut [u32], from: &[Pixel], ends: &[u32]) {
    simd::run(&mut Repeat { to, from, ends });
}

struct Repeat<'a> {
    to: &'a mut [u32],
    from: &'a [Pixel],
    ends: &'a [u32],
}

impl Kernel for Repeat<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let (to, length) = (self.to.as_mut_ptr(), self.to.len());
        let mut x = 0;
        for (pixel, &end) in self.from.iter().zip(self.ends) {
            let end = end as usize;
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

/// Writes `upper` and `lower` mixed, with `weight` 256ths of `lower`.
pub fn mix_rows(to: &mut [u32], upper: &[Pixel], lower: &[Pixel], weight: u16) {
    simd::run(&mut Mix { to, upper, lower, weight });
}

struct Mix<'a> {
    to: &'a mut [u32],
    upper: &'a [Pixel],
    lower: &'a [Pixel],
    weight: u16,
}

impl Kernel for Mix<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let length = self.to.len().min(self.upper.len()).min(self.lower.len());
        let (to, upper, lower) = (self.to.as_mut_ptr(), self.upper.as_ptr(), self.lower.as_ptr());
        let weights = (S::u16s::splat(simd, 256 - self.weight), S::u16s::splat(simd, self.weight));
        let mut x = 0;
        while x + S::u32s::LEN <= length {
            // SAFETY: the vector ends within all three rows.
            unsafe {
                let (a, b) = (spread::<S>(load(simd, upper.add(x))), spread::<S>(load(simd, lower.add(x))));
                let mixed = join_high_bytes::<S>(a.0 * weights.0 + b.0 * weights.1, a.1 * weights.0 + b.1 * weights.1);
                store::<S>(to.add(x).cast(), mixed);
            }
            x += S::u32s::LEN;
        }
        for x in x..length {
            self.to[x] = self.upper[x].mix(self.lower[x], self.weight).0;
        }
    }
}
