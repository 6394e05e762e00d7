//! Overwrites rows. A store that is not aligned takes twice as long, so only the ends of a row have any.

use fearless_simd::prelude::*;

use super::{Blit, Pixel, load, store};
use crate::simd::{baseline, prefetch};

/// The pixels in the narrowest vector.
pub const QUAD: usize = 4;

/// What a row is overwritten with.
pub trait RowSource: Copy {
    /// # Safety
    /// The source must have a whole vector at `x`.
    unsafe fn vector<S: Simd>(self, simd: S, x: usize) -> S::u32s;

    #[inline(always)]
    fn prefetch_next_row(self, _to: *mut Pixel, _x: usize) {}

    /// # Safety
    /// The source and the row at `to` must both have a whole vector at `x`.
    #[inline(always)]
    unsafe fn write<S: Simd>(self, simd: S, to: *mut Pixel, x: usize) {
        // SAFETY: the caller's promise.
        unsafe { store::<S>(to.add(x), self.vector(simd, x)) }
    }
}

impl RowSource for Pixel {
    #[inline(always)]
    unsafe fn vector<S: Simd>(self, simd: S, _: usize) -> S::u32s {
        S::u32s::splat(simd, self.0)
    }
}

/// A row of an image, and how far it is to the next row there and on the target.
#[derive(Clone, Copy)]
pub struct ImageRow {
    pub from: *const Pixel,
    pub from_stride: usize,
    pub to_stride: isize,
}

impl RowSource for ImageRow {
    #[inline(always)]
    unsafe fn vector<S: Simd>(self, simd: S, x: usize) -> S::u32s {
        // SAFETY: the caller's promise.
        unsafe { load(simd, self.from.add(x)) }
    }

    #[inline(always)]
    fn prefetch_next_row(self, to: *mut Pixel, x: usize) {
        prefetch(to.wrapping_offset(self.to_stride).wrapping_add(x));
        prefetch(self.from.wrapping_add(self.from_stride + x));
    }
}

/// Only a long row gains from being aligned for the widest vector.
#[inline(always)]
pub fn alignment_for<S: Simd>(width: usize) -> usize {
    if width < 64 { QUAD } else { S::u32s::LEN }
}

/// The first column after 0 at which a row is aligned for so many lanes.
#[inline(always)]
pub fn first_aligned(to: *const Pixel, lanes: usize) -> usize {
    (!(to.addr() / size_of::<Pixel>()) & (lanes - 1)) + 1
}

/// The stores overlap, so that their number does not depend on where a narrow row starts.
///
/// # Safety
/// The row and the source must have `width` pixels, at least [`QUAD`]. `aligned` must be the [`first_aligned`] for
/// [`QUAD`] lanes, or for the [`alignment_for`] the width.
#[inline(always)]
pub unsafe fn overwrite<S: Simd>(simd: S, to: *mut Pixel, width: usize, aligned: usize, source: impl RowSource) {
    let (mut x, last, lanes) = (aligned, width - QUAD, S::u32s::LEN);
    // SAFETY: every store ends within `width`.
    unsafe {
        source.write(baseline(), to, 0);
        if x + 2 * lanes < width {
            if lanes > QUAD && x > QUAD {
                source.write(baseline(), to, QUAD);
            }
            loop {
                source.prefetch_next_row(to, x);
                source.write(simd, to, x);
                source.write(simd, to, x + lanes);
                x += 2 * lanes;
                if x + 2 * lanes >= width {
                    break;
                }
            }
        }
        if x + lanes < width {
            source.write(simd, to, x);
            x += lanes;
        }
        if lanes > QUAD {
            source.write(baseline(), to, x.min(last));
        }
        source.write(baseline(), to, last);
    }
}

/// # Safety
/// The blit must be [`QUAD`] wide.
#[inline(always)]
pub unsafe fn copy_rows<S: Simd>(simd: S, blit: &Blit<'_>) {
    let Blit { mut to, to_stride, mut from, from_stride, width, height: mut rows, .. } = *blit;
    let aligned = first_aligned(to, alignment_for::<S>(width));
    loop {
        // SAFETY: the caller's promise.
        unsafe { overwrite(simd, to, width, aligned, ImageRow { from, from_stride, to_stride }) };
        (to, from, rows) = (to.wrapping_offset(to_stride), from.wrapping_add(from_stride), rows - 1);
        if rows == 0 {
            return;
        }
    }
}
