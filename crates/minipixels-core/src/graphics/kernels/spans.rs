//! Fills shapes that have one span a row.
//!
//! A band's spans are all worked out first, so that the branches of filling them never wait for a square root.

use core::hint::select_unpredictable;
use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{f64x2, i32x4};

use super::fill::blend_row;
use super::mix::{Cutout, Mix, Over};
use super::rows::{QUAD, first_aligned, overwrite};
use super::{Pixel, SLACK, Target, first_lanes, store};
use crate::simd::{self, baseline};

const BAND: usize = 128;
/// Added to a smaller double, this leaves the nearest whole number in its low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// A shape that has one span a row.
pub trait Spans {
    /// The left end and the negated right end, so that one minimum joins two spans. They count from the target's
    /// corner, and are never whole, as each is floored.
    fn span<S: Simd>(&self, simd: S, row: f64) -> f64x2<S>;

    /// Blends a colour onto the spans, as far as they are within the target.
    #[inline(always)]
    fn fill(&self, mut target: Target<'_>, pixel: Pixel) {
        let (simd, width) = (baseline(), target.width as i32 as f64);
        let (lowest, highest) = (f64x2::load_array(simd, [0.0, -width]), f64x2::load_array(simd, [width, 0.0]));
        let (mut table, mut row) = ([const { MaybeUninit::uninit() }; BAND], 0.0);
        while target.height > 0 {
            let (rows, mut index) = (target.height.min(BAND), 0);
            while index < rows {
                let span = self.span(simd, row) + f64x2::load_array(simd, [-0.5, 0.5]);
                table[index].write((span.max(lowest).min(highest) + ROUNDER).bitcast::<i32x4<_>>().to_array());
                (index, row) = (index + 1, row + 1.0);
            }
            // SAFETY: these rows have been written, and the target has as many.
            unsafe {
                let (target, spans) = (&target, table[..rows].assume_init_ref());
                simd::dispatch!(kernel(target: &Target<'_>, spans: &[[i32; 4]], pixel: Pixel));
            }
            (target.first, target.height) = (target.first.wrapping_add(rows * target.stride), target.height - rows);
        }
    }
}

#[inline(always)]
unsafe fn kernel<S: Simd>(simd: S, target: &Target<'_>, mut spans: &[[i32; 4]], pixel: Pixel) {
    let (mut start, lanes, color) = (target.first, S::u32s::LEN, S::u32s::splat(simd, pixel.0));
    let mut nowhere = [pixel; SLACK];
    macro_rules! each_span {
        (|$to:ident, $width:ident| $fill:expr) => {
            while let [[left, _, right, _], rest @ ..] = spans {
                let (left, right) = (*left as u32 as usize, right.wrapping_neg() as u32 as usize);
                if left < right && right <= target.width {
                    let ($to, $width) = (start.add(left), right - left);
                    $fill;
                }
                (start, spans) = (start.wrapping_add(target.stride), rest);
            }
        };
    }
    // SAFETY: each span lies within the target.
    unsafe {
        if pixel.alpha() < 255 {
            let over = Over::new(simd);
            return each_span!(|to, width| blend_row(simd, to, width, pixel, over));
        }
        each_span!(|to, width| if width > 3 * SLACK {
            overwrite(simd, to, width, first_aligned(to, QUAD), pixel);
        } else {
            // A store that goes nowhere costs less than a branch that cannot be predicted.
            Cutout.put(simd, color & first_lanes(simd, width), to);
            let last = to.add(width).wrapping_sub(lanes);
            store::<S>(select_unpredictable(width > lanes, last, nowhere.as_mut_ptr()), color);
            let mut x = lanes;
            while x + lanes < width {
                store::<S>(to.add(x), color);
                x += lanes;
            }
        })
    }
}
