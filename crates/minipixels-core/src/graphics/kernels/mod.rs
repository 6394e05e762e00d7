//! The inner loops. Each is safe to call with any arguments: what would leave its buffers does nothing.
//!
//! Every buffer has [`SLACK`] spare pixels at its ends, so a row's last vector may reach past the row. A mask keeps
//! the pixels out there as they were, and no loop needs a scalar tail.

mod blit;
mod fill;
mod glyph;
mod mix;
mod sample;
mod stretch;

use fearless_simd::prelude::*;

use super::Pixel;
pub(super) use blit::{Blend, Blit, Occupancy, Source};
pub(super) use fill::{fill_all, fill_spans};
pub(super) use glyph::stamp;
pub(super) use mix::Recolor;
pub(super) use sample::{Mapping, Walk, rotate, scale};
pub(super) use stretch::{Weights, mix_rows, repeat_pixels};

/// The pixels in the widest vector.
pub(super) const SLACK: usize = 8;

/// A rectangle to write.
pub struct Target<'a> {
    pub buffer: &'a mut [Pixel],
    /// The index of the top-left pixel.
    pub start: usize,
    pub stride: usize,
    pub width: usize,
    pub height: usize,
}

impl Target<'_> {
    #[inline(always)]
    fn is_valid(&self) -> bool {
        holds(self.buffer, self.start, self.stride, self.width, self.height)
    }
}

/// Whether a rectangle has pixels, and whole vectors can cover it without leaving the buffer.
#[inline(always)]
fn holds(buffer: &[Pixel], start: usize, stride: usize, width: usize, height: usize) -> bool {
    let (last_column, last_row) = (width.wrapping_sub(1), height.wrapping_sub(1));
    // The limit keeps the sum from overflowing.
    (start | stride | last_column | last_row) <= i32::MAX as usize
        && last_row as u64 * stride as u64 + (start + last_column) as u64 + SLACK as u64 <= buffer.len() as u64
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

/// All ones in the first `count` lanes. From a table, since a mask made by comparing turns into a masked store, which is
/// very slow on AMD.
#[inline(always)]
fn first_lanes<S: Simd>(simd: S, count: usize) -> S::u32s {
    static WINDOW: [i32; 2 * SLACK] = [-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0];
    // SAFETY: a vector from any of the first nine places is within the table.
    unsafe { load(simd, WINDOW.as_ptr().add(SLACK.saturating_sub(count)).cast()) }
}

/// 0, 1, 2 and so on.
#[inline(always)]
fn lane_numbers<S: Simd>(simd: S) -> S::i32s {
    S::i32s::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7][..S::i32s::LEN])
}

/// Blue and red, then green and alpha, each channel in 16 bits so that it can be multiplied.
#[inline(always)]
fn spread<S: Simd>(pixels: S::u32s) -> (S::u16s, S::u16s) {
    let pairs: S::u16s = pixels.bitcast();
    (pairs & 0x00FF, pairs >> 8)
}

/// Undoes [`spread`], keeping the high byte of each product.
#[inline(always)]
fn join_high_bytes<S: Simd>(blue_red: S::u16s, green_alpha: S::u16s) -> S::u32s {
    ((blue_red >> 8) | (green_alpha & 0xFF00)).bitcast()
}
