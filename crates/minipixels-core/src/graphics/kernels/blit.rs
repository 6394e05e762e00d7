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
            if self == Self::Over {
                strip.paint(simd, Over, Some(mask));
            } else if simd::is_fallback::<S>() || strip.flip_x {
                strip.paint(simd, Cutout { erases: self == Self::Copy }, Some(mask));
            } else if self == Self::Copy && lanes >= S::u32s::LEN {
                strip.paint(simd, Replace, None);
            } else {
                // Again, for a loop that does not ask about mirroring.
                strip.paint(simd, Cutout { erases: self == Self::Copy }, Some(mask));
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
                let above = if self.flip_x { mirrored::<S>(above) } else { above };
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

/// The lanes in reverse. SSE2's `reverse` is array code that compiles word by word; interleaving stays in registers.
#[inline(always)]
fn mirrored<S: Simd>(pixels: S::u32s) -> S::u32s {
    if !simd::is_fallback::<S>() {
        return pixels.reverse();
    }
    // From abcd to cadb, and from that to dcba.
    let shuffled = |lanes: S::u32s| lanes.rotate_elements_left::<2>().zip_low(lanes);
    shuffled(shuffled(pixels))
}

/// A source and where it goes.
pub struct Blit<'a> {
    pub target: Target<'a>,
    pub source: Source<'a>,
}

impl Blit<'_> {
    #[inline(never)]
    pub fn paint(&mut self, painter: impl Painter) {
        let (Target { width, height, .. }, Source { buffer, start, stride, flip_x, .. }) = (&self.target, &self.source);
        let fits = holds(buffer, *start, *stride, if *stride == 0 { 1 } else { *width }, *height);
        if self.target.is_valid() && fits && (!flip_x || (*start >= SLACK && *stride > 0)) {
            simd::run((self, painter));
        }
    }
}

impl<P: Painter> Kernel for (&mut Blit<'_>, P) {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let ((Blit { target, source }, painter), lanes) = (self, S::u32s::LEN);
        let (mut to, to_stride) = (target.buffer.as_mut_ptr().wrapping_add(target.start), target.stride);
        let (mut from, mut from_stride) = (source.buffer.as_ptr().wrapping_add(source.start), source.stride as isize);
        let mut from_step = if from_stride == 0 { 0 } else { lanes as isize };
        if source.flip_y {
            (from, from_stride) = (from.wrapping_add((target.height - 1) * source.stride), -from_stride);
        }
        if source.flip_x {
            (from, from_step) = (from.wrapping_add(target.width).wrapping_sub(lanes), -from_step);
        }
        let (mut x, mut y) = (0usize, 0);
        let first = (to, from);
        loop {
            let (mut top, mut rows) = (y, (target.height - y).min(BAND));
            let Occupancy { bits, pitch, shift } = source.occupancy;
            let at = x.wrapping_mul(pitch).wrapping_add(y / 8) as u32 as usize;
            if !simd::is_fallback::<S>()
                && let Some(&[a, b, c, d]) = bits.get(at..at.saturating_add(4))
            {
                let bits = u32::from_le_bytes([a, b, c, d]).wrapping_shr(shift) & ((1 << rows) - 1);
                top += bits.trailing_zeros() as usize;
                rows = (u32::BITS - bits.leading_zeros()).saturating_sub(bits.trailing_zeros()) as usize;
            }
            if rows > 0 {
                let mut strip = Strip { to, to_stride, from, from_stride, flip_x: source.flip_x, rows };
                strip.skip(top);
                // SAFETY: `paint` checked that both buffers hold every row, with slack where a vector overhangs.
                unsafe { painter.paint(simd, strip, target.width - x) };
            }
            (x, to, from) = (x + lanes, to.wrapping_add(lanes), from.wrapping_offset(from_step));
            if x >= target.width {
                (x, y, (to, from)) = (0, y + BAND, first);
                if y >= target.height {
                    return;
                }
            }
        }
    }
}
