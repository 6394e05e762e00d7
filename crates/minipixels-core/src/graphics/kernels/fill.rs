//! Fills rectangles.

use fearless_simd::prelude::*;

use super::mix::{Mix, Over};
use super::rows::{QUAD, alignment_for, first_aligned, overwrite};
use super::{Blend, Pixel, Target, last_lanes_of};
use crate::simd::{self, is_fallback};

/// Blends a colour onto the target, or below [`Blend::Over`] overwrites it.
#[inline(always)]
pub fn fill(target: Target<'_>, pixel: Pixel, blend: Blend) {
    let Target { first, stride, mut width, mut height, .. } = target;
    if width == stride {
        (width, height) = (width * height, 1);
    }
    // SAFETY: these are a target's.
    unsafe {
        simd::dispatch!(fill_rows(
            first: *mut Pixel, stride: usize, width: usize, height: usize, pixel: Pixel, blend: Blend
        ))
    }
}

#[inline(always)]
unsafe fn fill_rows<S: Simd>(
    simd: S,
    mut to: *mut Pixel,
    stride: usize,
    width: usize,
    mut rows: usize,
    pixel: Pixel,
    blend: Blend,
) {
    let aligned = first_aligned(to, alignment_for::<S>(width));
    macro_rules! each_row {
        ($row:expr) => {
            loop {
                $row;
                (to, rows) = (to.wrapping_add(stride), rows - 1);
                if rows == 0 {
                    return;
                }
            }
        };
    }
    // SAFETY: the caller's promise.
    unsafe {
        if blend == Blend::Over {
            let over = Over::new(simd);
            each_row!(blend_row(simd, to, width, pixel, over))
        } else if is_fallback::<S>() {
            each_row!(core::slice::from_raw_parts_mut(to, width).fill(pixel))
        } else if width >= QUAD {
            each_row!(overwrite(simd, to, width, aligned, pixel))
        } else {
            each_row!((*to, *to.add(width / 2), *to.add(width - 1)) = (pixel, pixel, pixel))
        }
    }
}

/// # Safety
/// The row must have `width` pixels, at least 1, and slack.
#[inline(always)]
pub unsafe fn blend_row<S: Simd>(simd: S, to: *mut Pixel, width: usize, pixel: Pixel, over: Over<S>) {
    let (color, last, mut x) = (S::u32s::splat(simd, pixel.0), (width - 1) & !(S::u32s::LEN - 1), 0);
    // SAFETY: the caller's promise.
    unsafe {
        if is_fallback::<S>() {
            while x < width {
                *to.add(x) = pixel.over(*to.add(x));
                x += 1;
            }
            return;
        }
        if last > 0 {
            loop {
                over.put(simd, color, to.add(x));
                x += S::u32s::LEN;
                if x >= last {
                    break;
                }
            }
        }
        over.put(simd, color & last_lanes_of(simd, width), to.add(last));
    }
}
