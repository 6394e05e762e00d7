//! Puts a rectangle of pixels, or of one colour, onto another.
//!
//! It goes down strips that are one vector wide, so the inner loop has no tail and no choice to make, and in bands of
//! rows, so the cache still holds a line when the next strip needs it.

use fearless_simd::prelude::*;

use super::mix::{Cutout, Mix, Over, Replace};
use super::{Pixel, SLACK, Target, first_lanes, holds, load, store};
use crate::simd::{self, Kernel};

const BAND: usize = 16;

/// How pixels are put onto others, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blend {
    /// Replaces them.
    Copy,
    /// Replaces them unless the new pixel is transparent.
    Cutout,
    /// Blends by alpha.
    Over,
}

impl Blend {
    /// The cheapest blend that draws this pixel as [`Blend::Over`] would.
    #[inline(always)]
    pub fn needed_by(pixel: Pixel) -> Self {
        match pixel.0 {
            0xFF00_0000.. => Self::Copy,
            0 => Self::Cutout,
            _ => Self::Over,
        }
    }
}

/// Pixels to draw. The rectangle has the target's size.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub buffer: &'a [Pixel],
    /// The index of the top-left pixel. A mirrored source needs [`SLACK`] before it.
    pub start: usize,
    /// With 0, one vector is repeated all over the target.
    pub stride: usize,
    pub flip_x: bool,
    pub flip_y: bool,
    /// Must be empty when the source is flipped.
    pub occupancy: Occupancy<'a>,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub fn new(buffer: &'a [Pixel], start: usize, stride: usize) -> Self {
        Self { buffer, start, stride, flip_x: false, flip_y: false, occupancy: Occupancy::default() }
    }

    /// One colour everywhere.
    #[inline(always)]
    pub fn repeating(vector: &'a [Pixel; SLACK]) -> Self {
        Self::new(vector, 0, 0)
    }
}

/// For each column, a bit for each row: clear if a vector from there is wholly transparent. Missing bits are set.
#[derive(Clone, Copy, Default)]
pub struct Occupancy<'a> {
    /// From the byte of the top-left pixel.
    pub bits: &'a [u8],
    /// Bytes for each column.
    pub pitch: usize,
    /// The top row's place in its byte.
    pub shift: u32,
}

/// A way to put pixels down.
pub trait Painter: Copy {
    /// Paints the first `lanes` columns of a strip, or all if there are more.
    ///
    /// # Safety
    /// As for [`Strip::paint`].
    unsafe fn paint<S: Simd>(self, simd: S, strip: Strip, lanes: usize);
}

impl Painter for Blend {
    #[inline(always)]
    unsafe fn paint<S: Simd>(self, simd: S, strip: Strip, lanes: usize) {
        let mask = first_lanes(simd, lanes);
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Over => strip.paint(simd, Over, Some(mask)),
                Self::Copy if !strip.flip_x && lanes >= S::u32s::LEN => strip.paint(simd, Replace, None),
                Self::Copy if !strip.flip_x => strip.paint(simd, Replace, Some(mask)),
                // Twice, so that neither loop asks about mirroring. What is mirrored and copied is opaque.
                _ if !strip.flip_x => strip.paint(simd, Cutout, Some(mask)),
                _ => strip.paint(simd, Cutout, Some(mask)),
            }
        }
    }
}

/// A column of vectors.
#[derive(Clone, Copy)]
pub struct Strip {
    to: *mut Pixel,
    to_stride: usize,
    from: *const Pixel,
    from_stride: isize,
    flip_x: bool,
    rows: usize,
}

impl Strip {
    /// # Safety
    /// There must be at least one row, and both buffers must hold a vector in each.
    #[inline(always)]
    pub unsafe fn paint<S: Simd>(mut self, simd: S, mix: impl Mix, mask: Option<S::u32s>) {
        // Tested at the bottom, as a build for size leaves loops the way they are written.
        loop {
            // SAFETY: the caller's promise.
            unsafe {
                let (above, below) = (load(simd, self.from), load(simd, self.to));
                let above = if self.flip_x { above.reverse() } else { above };
                match mask {
                    Some(mask) => store::<S>(self.to, mix.mix_masked(simd, above, below, mask)),
                    None => store::<S>(self.to, mix.mix(simd, above, below)),
                }
            }
            self.skip(1);
            self.rows -= 1;
            if self.rows == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn skip(&mut self, rows: usize) {
        self.to = self.to.wrapping_add(rows * self.to_stride);
        self.from = self.from.wrapping_offset(rows as isize * self.from_stride);
    }
}

/// A source and a target that have been checked against their buffers.
pub struct Blit<'a> {
    /// Has all the rows.
    first: Strip,
    width: usize,
    occupancy: Occupancy<'a>,
}

impl<'a> Blit<'a> {
    #[inline(always)]
    pub fn new(target: Target<'a>, source: Source<'a>) -> Option<Self> {
        let Target { width, height, .. } = target;
        let Source { buffer, start, stride, flip_x, flip_y, occupancy } = source;
        let fits = holds(buffer, start, stride, if stride == 0 { 1 } else { width }, height);
        if !(target.is_valid() && fits && (!flip_x || (start >= SLACK && stride > 0))) {
            return None;
        }
        let (mut from, mut from_stride) = (buffer.as_ptr().wrapping_add(start), stride as isize);
        if flip_y {
            (from, from_stride) = (from.wrapping_add((height - 1) * stride), -from_stride);
        }
        let (to, to_stride) = (target.buffer.as_mut_ptr().wrapping_add(target.start), target.stride);
        Some(Self { first: Strip { to, to_stride, from, from_stride, flip_x, rows: height }, width, occupancy })
    }

    #[inline(always)]
    pub fn paint(&self, painter: impl Painter) {
        simd::run((self, painter));
    }
}

impl<P: Painter> Kernel for (&Blit<'_>, P) {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (blit, painter, lanes) = (self.0, self.1, S::u32s::LEN);
        let (mut x, mut y) = (0, 0);
        // Each strip is worked out afresh, which leaves the registers to the inner loop.
        loop {
            let mut strip = Strip { rows: (blit.first.rows - y).min(BAND), ..blit.first };
            let Occupancy { bits, pitch, shift } = blit.occupancy;
            let mut top = y;
            if let Some(&bits) = bits.get(x.wrapping_mul(pitch).wrapping_add(y / 8)..).and_then(<[u8]>::first_chunk) {
                let bits = u32::from_le_bytes(bits).wrapping_shr(shift) & ((1 << strip.rows) - 1);
                top += bits.trailing_zeros() as usize;
                strip.rows = if bits == 0 { 0 } else { (bits.ilog2() + 1 - bits.trailing_zeros()) as usize };
            }
            if strip.rows > 0 {
                strip.skip(top);
                strip.to = strip.to.wrapping_add(x);
                if strip.flip_x {
                    strip.from = strip.from.wrapping_add(blit.width - x).wrapping_sub(lanes);
                } else if strip.from_stride != 0 {
                    strip.from = strip.from.wrapping_add(x);
                }
                // SAFETY: `new` checked that both buffers hold every row, with slack where a vector overhangs.
                unsafe { painter.paint(simd, strip, blit.width - x) };
            }
            x += lanes;
            if x >= blit.width {
                (x, y) = (0, y + BAND);
                if y >= blit.first.rows {
                    return;
                }
            }
        }
    }
}
