//! Copies flipped, scaled or rotated pixels into a scratch buffer, whose pixels beside the rectangle do not matter.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::{Pixel, Target, lane_numbers, load, store};
use crate::math::Vec2;
use crate::simd::{self, Kernel};

/// A way through a buffer that reads a flipped or turned rectangle from left to right and top to bottom.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub pixels: &'a [Pixel],
    /// The index of the top-left pixel.
    pub start: i32,
    /// What one pixel to the right adds to the index.
    pub right: i32,
    /// What one pixel down adds to the index.
    pub down: i32,
}

impl Walk<'_> {
    /// Any index outside the buffer reads as transparent.
    #[inline(always)]
    fn read(&self, index: i32) -> Pixel {
        self.pixels.get(index as u32 as usize).map_or(Pixel::TRANSPARENT, |&pixel| pixel)
    }
}

/// Fills the target from a walk, pixel for pixel.
pub fn copy_walking(target: Target<'_>, walk: Walk<'_>) {
    let mut row_start = walk.start;
    for y in 0..target.height {
        let Some(mut row) = target.pixels.get_mut(y * target.stride..y * target.stride + target.width) else { return };
        let mut index = row_start;
        // Mirroring is by far the most common, so it goes by vectors.
        while walk.right == -1
            && row.len() >= 4
            && let Some(from) = walk.pixels.get(..=index as u32 as usize).and_then(<[_]>::last_chunk::<4>)
            && let Some((to, rest)) = core::mem::take(&mut row).split_first_chunk_mut::<4>()
        {
            *to = u32x4::load_array(simd::baseline(), from.map(Pixel::bits)).reverse().to_array().map(Pixel);
            (row, index) = (rest, index - 4);
        }
        for pixel in row {
            *pixel = walk.read(index);
            index = index.wrapping_add(walk.right);
        }
        row_start = row_start.wrapping_add(walk.down);
    }
}

/// Where the target's pixels come from: `right * x + (down * y + anchor)`, with `x` and `y` counted from `first`.
#[derive(Clone, Copy)]
pub struct Mapping {
    pub first: Vec2,
    pub right: Vec2,
    pub down: Vec2,
    pub anchor: Vec2,
    /// The source's size. Beyond it the result is transparent.
    pub size: Vec2,
}

/// Fills the target by a mapping that keeps rows level, looking up each column and each distinct row only once.
pub fn scale(target: Target<'_>, walk: Walk<'_>, mapping: &Mapping) {
    /// Added to any row's index, stays outside every buffer.
    const OUTSIDE: i32 = i32::MIN;
    const STRIP: usize = 256;
    if !target.is_valid() {
        return;
    }
    let place = |count: usize, first: f32, step: f32, anchor: f32, size: f32| {
        let place = step * (first + count as i32 as f32) + anchor;
        (place >= 0.0 && place < size).then_some(place as i32)
    };
    let Mapping { first, right, down, anchor, size } = *mapping;
    let mut columns = [0; STRIP];
    let mut left = 0;
    while left < target.width {
        let columns = &mut columns[..STRIP.min(target.width - left)];
        for (x, column) in (left..).zip(&mut *columns) {
            *column = place(x, first.x, right.x, anchor.x, size.x).map_or(OUTSIDE, |u| u.wrapping_mul(walk.right));
        }
        let mut previous = None;
        for y in 0..target.height {
            let row = place(y, first.y, down.y, anchor.y, size.y);
            // SAFETY: the target is valid, so it holds this part of this row, and of the one above, with slack.
            unsafe {
                let to = target.pixels.as_mut_ptr().add(y * target.stride + left);
                if previous == Some(row) {
                    copy_row(simd::baseline(), to, to.sub(target.stride), columns.len());
                } else {
                    let walk = if row.is_some() { walk } else { Walk { pixels: &[], ..walk } };
                    let start = walk.start.wrapping_add(row.unwrap_or(0).wrapping_mul(walk.down));
                    for (x, &column) in columns.iter().enumerate() {
                        to.add(x).write(walk.read(start.wrapping_add(column)));
                    }
                }
            }
            previous = Some(row);
        }
        left += STRIP;
    }
}

/// # Safety
/// Both rows must hold `width` pixels and a vector's slack.
#[inline(always)]
unsafe fn copy_row<S: Simd>(simd: S, to: *mut Pixel, from: *const Pixel, width: usize) {
    let mut x = 0;
    while x < width {
        // SAFETY: the caller's promise.
        unsafe { store::<S>(to.add(x), load(simd, from.add(x))) };
        x += S::u32s::LEN;
    }
}

/// Fills the target by any mapping.
pub fn rotate(target: Target<'_>, walk: Walk<'_>, mapping: &Mapping) {
    if target.is_valid() && !walk.pixels.is_empty() {
        simd::run(&mut Rotate { target, walk, mapping });
    }
}

struct Rotate<'a, 'b> {
    target: Target<'a>,
    walk: Walk<'b>,
    mapping: &'b Mapping,
}

impl Kernel for Rotate<'_, '_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let Mapping { first, right, down, anchor, size } = *self.mapping;
        let Target { stride, width, height, .. } = self.target;
        let walk = self.walk;
        let zero = S::u32s::splat(simd, 0);
        let last_index = S::u32s::splat(simd, (walk.pixels.len() - 1) as u32);
        let first_columns = S::f32s::float_from(lane_numbers(simd));
        for y in 0..height {
            let row = down * (first.y + y as i32 as f32) + anchor;
            let (mut x, mut columns) = (0, first_columns);
            while x < width {
                let across = columns + first.x;
                let (u, v) = (across * right.x + row.x, across * right.y + row.y);
                let inside = u.simd_ge(0.0) & u.simd_lt(size.x) & v.simd_ge(0.0) & v.simd_lt(size.y);
                let mut pixels = zero;
                if inside.any_true() {
                    let index = S::i32s::truncate_from(u) * walk.right + S::i32s::truncate_from(v) * walk.down;
                    let index = (index + walk.start).bitcast::<S::u32s>().min(last_index);
                    // SAFETY: each index is limited to the buffer.
                    let read = S::u32s::from_fn(
                        simd,
                        #[inline(always)]
                        |lane| unsafe { walk.pixels.get_unchecked(index[lane] as usize).0 },
                    );
                    pixels = inside.select(read, zero);
                }
                // SAFETY: `rotate` checked that the target holds every row with a vector's slack.
                unsafe { store::<S>(self.target.pixels.as_mut_ptr().add(y * stride + x), pixels) };
                x += S::u32s::LEN;
                columns += S::u32s::LEN as f32;
            }
        }
    }
}
