//! Copies scaled or rotated pixels into a scratch buffer, whose pixels beside and below the rectangle do not matter.

use fearless_simd::prelude::*;

use super::{Pixel, SLACK, Target, holds, lane_numbers, load, store};
use crate::math::{Vec2, clamp};
use crate::simd::{self, Kernel};

/// A way through a buffer that reads a flipped or turned rectangle from left to right and top to bottom.
pub struct Walk<'a> {
    /// Its first pixel is transparent.
    pub buffer: &'a [Pixel],
    /// The index of the top-left pixel.
    pub start: i32,
    /// What one pixel to the right adds to the index.
    pub right: i32,
    /// What one pixel down adds to the index.
    pub down: i32,
}

/// Where the target's pixels come from: `right * x + (down * y + anchor)`, where `x, y` is a pixel's centre, counted
/// from `first`, less `shift`. In this order the result does not depend on where clipping starts.
#[derive(Clone, Copy)]
pub struct Mapping {
    pub first: Vec2,
    pub shift: Vec2,
    pub right: Vec2,
    pub down: Vec2,
    pub anchor: Vec2,
    /// The source's size.
    pub size: Vec2,
}

/// Fills the target by a mapping that keeps rows level and has no shift. Beyond the source, its edge repeats.
pub fn scale(target: Target<'_>, walk: &Walk<'_>, mapping: &Mapping) {
    let Target { start, stride, width, height, .. } = target;
    // The row below the target holds each column's offset, and no other row may spill into it.
    if holds(target.buffer, start, stride, width, height.wrapping_add(1)) && stride % SLACK == 0 && stride >= width {
        scale_with(simd::baseline(), target, walk, mapping);
    }
}

#[inline(always)]
fn scale_with<S: Simd>(simd: S, target: Target<'_>, walk: &Walk<'_>, mapping: &Mapping) {
    let Mapping { first, right, down, anchor, size, .. } = *mapping;
    let Target { stride, width, height, .. } = target;
    let mut to = target.buffer.as_mut_ptr().wrapping_add(target.start);
    let columns = to.wrapping_add(height * stride);
    // Offsets count from whichever end of a row comes first in memory.
    let row_span = (size.x as i32).wrapping_sub(1).wrapping_mul(walk.right);
    let (lowest, reach) = (row_span.min(0), row_span.unsigned_abs());
    let mut count = 0.0;
    for x in 0..(width + 3) & !3 {
        let u = clamp(right.x * (first.x + count) + anchor.x, 0.0, size.x - 1.0) as i32;
        // SAFETY: `scale` checked that the buffer holds this row with slack.
        unsafe { *columns.add(x) = Pixel((u.wrapping_mul(walk.right).wrapping_sub(lowest) as u32).min(reach)) };
        count += 1.0;
    }
    let (mut previous, mut count) = (core::ptr::null(), 0.0);
    for _ in 0..height {
        let v = clamp(down.y * (first.y + count) + anchor.y, 0.0, size.y - 1.0) as i32;
        let start = walk.start.wrapping_add(v.wrapping_mul(walk.down)).wrapping_add(lowest) as u32 as usize;
        let Some(row) = walk.buffer.get(start..).filter(|row| row.len() > reach as usize) else { return };
        // SAFETY: the buffer holds these rows with slack, a baseline vector is four pixels, and no offset is past
        // `reach`.
        unsafe {
            if row.as_ptr() == previous {
                let mut x = 0;
                while x < width {
                    store::<S>(to.add(x), load(simd, to.sub(stride).add(x)));
                    store::<S>(to.add(x + 4), load(simd, to.sub(stride).add(x + 4)));
                    x += 8;
                }
            } else {
                look_up(to, columns, width, row);
            }
        }
        (to, previous, count) = (to.wrapping_add(stride), row.as_ptr(), count + 1.0);
    }
}

/// Fills the target by any mapping. Beyond the source it is transparent.
pub fn rotate(target: Target<'_>, walk: &Walk<'_>, mapping: &Mapping) {
    if target.is_valid() && !walk.buffer.is_empty() {
        simd::run(Rotate { target, walk, mapping });
    }
}

struct Rotate<'a, 'b> {
    target: Target<'a>,
    walk: &'b Walk<'b>,
    mapping: &'b Mapping,
}

impl Kernel for Rotate<'_, '_> {
    /// Works out a row of indices, and then looks them up. Neither step has a branch that depends on the picture.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Mapping { first, shift, right, down, anchor, size } = *self.mapping;
        let Target { start, stride, width, height, .. } = self.target;
        let Walk { buffer, start: origin, right: across, down: downward } = *self.walk;
        let (zero, last_index) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, (buffer.len() - 1) as u32));
        let (mut to, mut count) = (self.target.buffer.as_mut_ptr().wrapping_add(start), 0.0);
        for _ in 0..height {
            let row = down * (first.y + count - shift.y) + anchor;
            let (mut x, mut centers) = (0, S::f32s::float_from(lane_numbers(simd)) + first.x);
            // SAFETY: `rotate` checked that the target holds every row with slack, and each index is limited to the
            // source just before it is used.
            unsafe {
                loop {
                    let (u, v) = ((centers - shift.x) * right.x + row.x, (centers - shift.x) * right.y + row.y);
                    let inside = u.simd_ge(0.0) & u.simd_lt(size.x) & v.simd_ge(0.0) & v.simd_lt(size.y);
                    let index = S::i32s::truncate_from(u) * across + S::i32s::truncate_from(v) * downward + origin;
                    store::<S>(to.add(x), inside.select(index.bitcast::<S::u32s>().min(last_index), zero));
                    (x, centers) = (x + S::u32s::LEN, centers + S::u32s::LEN as f32);
                    if x >= width {
                        break;
                    }
                }
                look_up(to, to, width, buffer);
            }
            (to, count) = (to.wrapping_add(stride), count + 1.0);
        }
    }
}

/// Writes the pixels that a row of indices names, four at a time.
///
/// # Safety
/// `count` must be above 0. Rounded up to four, both pointers must hold that many, and the indices be within `pixels`.
#[inline(always)]
unsafe fn look_up(to: *mut Pixel, indices: *const Pixel, count: usize, pixels: &[Pixel]) {
    let mut x = 0;
    loop {
        // SAFETY: the caller's promise.
        unsafe {
            *to.add(x) = *pixels.get_unchecked((*indices.add(x)).0 as usize);
            *to.add(x + 1) = *pixels.get_unchecked((*indices.add(x + 1)).0 as usize);
            *to.add(x + 2) = *pixels.get_unchecked((*indices.add(x + 2)).0 as usize);
            *to.add(x + 3) = *pixels.get_unchecked((*indices.add(x + 3)).0 as usize);
        }
        x += 4;
        if x >= count {
            return;
        }
    }
}
