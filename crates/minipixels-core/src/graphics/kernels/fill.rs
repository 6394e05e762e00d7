//! Fills whole buffers, and shapes that have one span a row.

use fearless_simd::prelude::*;

use super::mix::{Mix, Over, Replace};
use super::{Pixel, Target, first_lanes, load, store};
use crate::simd::{self, Kernel};

/// Sets every pixel. A cache line at a time is as fast as memory goes, at any level.
#[inline(always)]
pub fn fill_all(pixels: &mut [Pixel], pixel: Pixel) {
    let (lines, rest) = pixels.as_chunks_mut::<16>();
    for line in lines {
        fill_line(simd::baseline(), line, pixel);
    }
    rest.fill(pixel);
}

#[inline(always)]
fn fill_line<S: Simd>(simd: S, line: &mut [Pixel; 16], pixel: Pixel) {
    let (to, vector) = (line.as_mut_ptr(), S::u32s::splat(simd, pixel.0));
    // SAFETY: a baseline vector is four pixels.
    unsafe {
        store::<S>(to, vector);
        store::<S>(to.add(4), vector);
        store::<S>(to.add(8), vector);
        store::<S>(to.add(12), vector);
    }
}

/// Blends a colour onto each row of the target, from its span's first column up to its second.
#[inline(always)]
pub fn fill_spans(target: Target<'_>, spans: &[[i32; 2]], pixel: Pixel) {
    if target.is_valid() && spans.len() >= target.height {
        simd::run(FillSpans { target, spans, pixel });
    }
}

struct FillSpans<'a, 'b> {
    target: Target<'a>,
    spans: &'b [[i32; 2]],
    pixel: Pixel,
}

impl Kernel for FillSpans<'_, '_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if self.pixel.alpha() == 255 { self.rows(simd, Replace) } else { self.rows(simd, Over) }
    }
}

impl FillSpans<'_, '_> {
    #[inline(always)]
    fn rows<S: Simd>(self, simd: S, mix: impl Mix) {
        let Target { start, stride, width, height, .. } = self.target;
        let (mut row, color) =
            (self.target.buffer.as_mut_ptr().wrapping_add(start), S::u32s::splat(simd, self.pixel.0));
        for &[first, end] in self.spans.get(..height).unwrap_or_default() {
            let (first, end) = (first.max(0) as isize, (end as isize).min(width as isize));
            let (mut to, mut left) = (row.wrapping_offset(first), end.saturating_sub(first).max(0) as usize);
            // SAFETY: the target is valid, and the span lies within it.
            unsafe {
                while left > S::u32s::LEN {
                    store::<S>(to, mix.mix(simd, color, load(simd, to)));
                    (to, left) = (to.add(S::u32s::LEN), left - S::u32s::LEN);
                }
                if left > 0 {
                    store::<S>(to, mix.mix_masked(simd, color, load(simd, to), first_lanes(simd, left)));
                }
            }
            row = row.wrapping_add(stride);
        }
    }
}
