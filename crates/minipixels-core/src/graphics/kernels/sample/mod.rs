//! Scaled and rotated sprites, in strips and bands like plain ones.
//!
//! Cut-outs go straight onto the canvas. Any other strip is gathered first, and then painted like a small sprite.

mod rotate;
mod scale;

use core::mem::MaybeUninit;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::mix::{Cutout, Mix};
use super::strips::{BAND, StripBuffer};
use super::{Blit, Pixel, SLACK, Target, gather, lanes_of, store};
use crate::graphics::Image;
use crate::math::{IRect, IVec2, Vec2};
pub use rotate::rotate;
pub use scale::scale;

/// A way through an image that reads a flipped or turned rectangle from left to right and top to bottom.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    /// Its first pixel is transparent.
    buffer: &'a [Pixel],
    /// The index of the top-left pixel.
    start: i32,
    /// What one pixel to the right, and one down, add to the index.
    step: IVec2,
    size: IVec2,
}

impl<'a> Walk<'a> {
    /// None if the rectangle is empty or leaves the image. The axes are exchanged first, and then flipped.
    #[inline(always)]
    pub fn new(image: &'a Image, rect: IRect, diagonal: bool, flip_x: bool, flip_y: bool) -> Option<Self> {
        let IRect { x, y, w, h } = rect;
        if (x | y) < 0 || w <= 0 || h <= 0 || w > image.width() - x || h > image.height() - y {
            return None;
        }
        let (mut start, mut step, mut size) =
            (SLACK as i32 + y * image.width() + x, IVec2 { x: 1, y: image.width() }, IVec2 { x: w, y: h });
        if diagonal {
            (step.x, step.y, size.x, size.y) = (step.y, step.x, h, w);
        }
        if flip_x {
            (start, step.x) = (start + (size.x - 1) * step.x, -step.x);
        }
        if flip_y {
            (start, step.y) = (start + (size.y - 1) * step.y, -step.y);
        }
        Some(Self { buffer: &image.buffer, start, step, size })
    }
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
}

/// A sprite to sample.
pub struct Sampling<'a> {
    pub target: Target<'a>,
    pub walk: &'a Walk<'a>,
    pub mapping: &'a Mapping,
    /// None for a cut-out in its own colours.
    pub paint: Option<&'a dyn Fn(&Blit<'_>)>,
}

/// A number for each row of a band.
struct RowTable(MaybeUninit<[u32; BAND]>);

impl RowTable {
    /// # Safety
    /// `row` must be a multiple of the vector's length, and within the band.
    #[inline(always)]
    unsafe fn set<S: Simd>(&mut self, row: usize, numbers: S::u32s) {
        // SAFETY: the caller's promise.
        unsafe { store::<S>(self.0.as_mut_ptr().cast::<Pixel>().add(row), numbers) }
    }

    /// # Safety
    /// The row must have been set.
    #[inline(always)]
    unsafe fn get(&self, row: usize) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { self.0.as_ptr().cast::<u32>().add(row).read() }
    }
}

/// The centres of a vector of rows or columns, from the one that is `offset` after `first`.
#[inline(always)]
fn centers<S: Simd>(simd: S, first: f32, offset: usize) -> S::f32s {
    let numbers = lanes_of(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) + offset as u32;
    S::f32s::float_from(numbers.bitcast::<S::i32s>()) + first
}

impl Sampling<'_> {
    #[inline(always)]
    fn band_from(&self, top: usize) -> usize {
        (self.target.height - top).min(if self.target.width > 96 { 32 } else { BAND })
    }

    /// # Safety
    /// `x` and the rows of the band from `top` must be within the target, at least one, and safe to fetch.
    #[inline(always)]
    unsafe fn paint_strip<S: Simd>(&self, simd: S, x: usize, top: usize, rows: Range<usize>, source: impl Fetch<S>) {
        let Target { first, stride, width, .. } = self.target;
        let (to, mut row) = (first.wrapping_add((top + rows.start) * stride + x), rows.start);
        let Some(paint) = self.paint else {
            let mut to = to;
            loop {
                // SAFETY: the caller's promise.
                unsafe { Cutout.put(simd, source.fetch(simd, row), to) };
                (to, row) = (to.wrapping_add(stride), row + 1);
                if row == rows.end {
                    return;
                }
            }
        };
        let mut gathered = StripBuffer::new();
        let from = gathered.start();
        loop {
            // SAFETY: the caller's promise, and the row is within the band.
            unsafe { store::<S>(from.add(row * SLACK), source.fetch(simd, row)) };
            row += 1;
            if row == rows.end {
                break;
            }
        }
        paint(&Blit {
            to,
            to_stride: stride as isize,
            from: from.wrapping_add(rows.start * SLACK),
            from_stride: SLACK,
            width: (width - x).min(S::u32s::LEN),
            height: rows.end - rows.start,
            flip_x: false,
            corner: None,
        });
    }
}

/// The pixels of a strip.
trait Fetch<S: Simd> {
    /// # Safety
    /// The row must be set in the tables.
    unsafe fn fetch(&self, simd: S, row: usize) -> S::u32s;
}

/// # Safety
/// Every index must be within the buffer.
#[inline(always)]
unsafe fn look_up<S: Simd>(simd: S, buffer: &[Pixel], indices: S::u32s) -> S::u32s {
    // SAFETY: the caller's promise.
    unsafe { gather(simd, buffer.as_ptr(), (&raw const indices).cast()) }
}
