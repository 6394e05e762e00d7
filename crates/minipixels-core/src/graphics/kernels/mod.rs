//! The inner loops.
//!
//! Every image has [`SLACK`] spare pixels at its ends, so a row's last vector may reach past the row. A mask keeps the
//! pixels out there as they were, and no loop needs a scalar tail.
//!
//! Loops test at the bottom and use no iterators, since a build for size leaves them the way they are written.

mod blit;
mod fill;
mod glyph;
mod mix;
mod narrow;
mod recolor;
mod rows;
mod runs;
mod sample;
mod spans;
mod strips;
mod widen;
mod window_rows;

use core::marker::PhantomData;

use fearless_simd::prelude::*;

use super::Pixel;
pub(super) use blit::{Blend, Blit};
pub(super) use fill::fill;
pub(super) use glyph::stamp;
pub(super) use recolor::Recolor;
pub(super) use runs::Runs;
pub(super) use sample::{Mapping, Sampling, Walk, rotate, scale};
pub(super) use spans::Spans;
pub(super) use widen::widen;
pub(super) use window_rows::{Columns, WindowRows};

/// The pixels in the widest vector.
pub(super) const SLACK: usize = 8;

/// A rectangle to write. It has at least one pixel, and a vector may overhang either end of each row.
pub struct Target<'a> {
    first: *mut Pixel,
    stride: usize,
    width: usize,
    height: usize,
    buffer: PhantomData<&'a mut [Pixel]>,
}

impl<'a> Target<'a> {
    /// # Safety
    /// The rectangle must have pixels, and lie within the buffer with [`SLACK`] before and after.
    #[inline(always)]
    pub unsafe fn new(buffer: &'a mut [Pixel], start: usize, stride: usize, width: usize, height: usize) -> Self {
        debug_assert!(width > 0 && start >= SLACK && start + (height - 1) * stride + width + SLACK <= buffer.len());
        Self { first: buffer.as_mut_ptr().wrapping_add(start), stride, width, height, buffer: PhantomData }
    }
}

/// # Safety
/// A whole vector of pixels must be readable at `from`.
#[inline(always)]
unsafe fn load<S: Simd>(simd: S, from: *const Pixel) -> S::u32s {
    // SAFETY: the caller's promise; a pixel is a `u32`.
    S::u32s::load_array(simd, unsafe { from.cast::<<S::u32s as SimdBase<S>>::Array>().read() })
}

/// # Safety
/// A whole vector of pixels must be writable at `to`.
#[inline(always)]
unsafe fn store<S: Simd>(to: *mut Pixel, vector: S::u32s) {
    // SAFETY: the caller's promise; a pixel is a `u32`.
    unsafe { to.cast::<<S::u32s as SimdBase<S>>::Array>().write(vector.to_array()) }
}

/// As many of these numbers as a vector has lanes.
#[inline(always)]
fn lanes_of<S: Simd>(simd: S, numbers: &[u32; SLACK]) -> S::u32s {
    // SAFETY: no vector is wider.
    unsafe { load(simd, numbers.as_ptr().cast()) }
}

/// All ones in the first `count` lanes. From a table, since a mask made by comparing turns into a masked store, which is
/// very slow on AMD.
#[inline(always)]
fn first_lanes<S: Simd>(simd: S, count: usize) -> S::u32s {
    static WINDOW: [i32; 2 * SLACK] = [-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0];
    // SAFETY: a vector from any of the first nine places is within the table.
    unsafe { load(simd, WINDOW.as_ptr().add((SLACK as u32).saturating_sub(count as u32) as usize).cast()) }
}

/// The lanes that a row of `width` pixels uses of its last vector.
#[inline(always)]
fn last_lanes_of<S: Simd>(simd: S, width: usize) -> S::u32s {
    first_lanes(simd, S::u32s::LEN - (width.wrapping_neg() & (S::u32s::LEN - 1)))
}

/// Picks each byte from within its group of four pixels. Too slow for the fallback, which has no such instruction.
#[inline(always)]
fn shuffled<S: Simd>(pixels: S::u32s, picks: S::u32s) -> S::u32s {
    pixels.bitcast::<S::u8s>().swizzle_dyn_within_blocks(picks.bitcast::<S::u8s>()).bitcast()
}

/// The pixels that a vector's worth of indices name.
///
/// # Safety
/// The indices, and the pixel at each, must be readable.
#[inline(always)]
unsafe fn gather<S: Simd>(simd: S, pixels: *const Pixel, indices: *const u32) -> S::u32s {
    // In pairs, which halves the loads, or the slow moves out of a vector.
    let pairs = indices.cast::<u64>();
    macro_rules! each {
        ($($lane:literal)*) => {
            [$({
                let pair = pairs.add($lane % S::u32s::LEN / 2).read_unaligned();
                (*pixels.add((pair >> ($lane % 2 * 32)) as u32 as usize)).0
            }),*]
        };
    }
    // SAFETY: the caller's promise.
    lanes_of(simd, &unsafe { each!(0 1 2 3 4 5 6 7) })
}
