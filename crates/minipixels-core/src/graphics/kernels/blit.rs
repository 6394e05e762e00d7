//! Puts a rectangle of pixels onto another.

use fearless_simd::prelude::*;

use super::mix::{Cutout, Over};
use super::rows::{QUAD, copy_rows};
use super::strips::{Painter, Strip, paint_strips};
use super::{Pixel, Runs, SLACK, Target};
use crate::graphics::Image;
use crate::simd::{self, is_fallback};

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

/// A source and where it goes. The source is always read from its top-left corner.
#[derive(Clone, Copy)]
pub struct Blit<'a> {
    /// The left end of the row that the source's first row goes to.
    pub(super) to: *mut Pixel,
    pub(super) to_stride: isize,
    pub(super) from: *const Pixel,
    pub(super) from_stride: usize,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) flip_x: bool,
    /// None if the source is no image.
    pub(super) corner: Option<Corner<'a>>,
}

/// Where in an image a source starts.
#[derive(Clone, Copy)]
pub(super) struct Corner<'a> {
    pub image: &'a Image,
    pub x: u32,
    pub y: u32,
}

impl<'a> Blit<'a> {
    /// Draws as much of an image, from `x, y`, as fills the target; none if it has less.
    #[inline(always)]
    pub fn new(target: Target<'a>, image: &'a Image, x: u32, y: u32) -> Option<Self> {
        let Target { first: to, stride, width, height, .. } = target;
        let (left, top, from_stride) = (x as usize, y as usize, usize::from(image.width));
        if u64::from(x) + width as u64 > from_stride as u64 || u64::from(y) + height as u64 > image.height.into() {
            return None;
        }
        let from = image.buffer.as_ptr().wrapping_add(SLACK + top * from_stride + left);
        Some(Self {
            to,
            to_stride: stride as isize,
            from,
            from_stride,
            width,
            height,
            flip_x: false,
            corner: Some(Corner { image, x, y }),
        })
    }

    /// Draws a target's pixels at `start` of a buffer with the same stride; none if that has no room.
    #[inline(always)]
    pub fn onto_twin(source: Target<'a>, twin: &'a mut [Pixel], start: usize) -> Option<Self> {
        let Target { first: from, stride, width, height, .. } = source;
        let to = twin.get_mut(start..)?.get_mut(..(height - 1) * stride + width + SLACK)?.as_mut_ptr();
        Some(Self {
            to,
            to_stride: stride as isize,
            from,
            from_stride: stride,
            width,
            height,
            flip_x: false,
            corner: None,
        })
    }

    #[inline(always)]
    pub fn flipped(mut self, flip_x: bool, flip_y: bool) -> Self {
        if flip_y {
            (self.to, self.to_stride) =
                (self.to.wrapping_offset((self.height - 1) as isize * self.to_stride), -self.to_stride);
        }
        Self { flip_x, ..self }
    }

    /// `blend` must be enough for the source's pixels.
    #[inline(never)]
    pub fn paint(&self, blend: Blend) {
        let blit = self;
        if Self::is_narrow(self.width) && !self.flip_x {
            // SAFETY: it is narrow.
            return unsafe { self.paint_narrow(blend) };
        }
        if let (Runs::WIDE.., false, Some(Corner { image: Image { runs: Some(runs), .. }, .. })) =
            (self.width, self.flip_x, self.corner)
        {
            return (runs.paint)(blit);
        }
        // SAFETY: each kernel has the width and the level that it needs.
        unsafe {
            if blend == Blend::Copy && self.width >= QUAD && !self.flip_x && !simd::uses_fallback() {
                simd::dispatch!(best copy_rows(blit: &Blit<'_>));
            } else {
                simd::dispatch!(kernel(blit: &Blit<'_>, blend: Blend));
            }
        }
    }
}

#[inline(always)]
fn kernel<S: Simd>(simd: S, blit: &Blit<'_>, blend: Blend) {
    paint_strips(simd, blit, (blend, Over::new(simd)));
}

impl<S: Simd> Painter<S> for (Blend, Over<S>) {
    #[inline(always)]
    unsafe fn paint(self, simd: S, strip: Strip<S>) {
        let (blend, over) = self;
        // SAFETY: the caller's promise.
        unsafe {
            // Each arm is a loop of its own, with no choice left to make in it.
            match (blend, strip.flip_x) {
                (Blend::Over, _) if is_fallback::<S>() => strip.paint(simd, over),
                _ if is_fallback::<S>() => strip.paint(simd, Cutout),
                (Blend::Over, true) => Strip { flip_x: true, ..strip }.paint(simd, over),
                (Blend::Over, false) => Strip { flip_x: false, ..strip }.paint(simd, over),
                (_, true) => Strip { flip_x: true, ..strip }.paint(simd, Cutout),
                (_, false) => Strip { flip_x: false, ..strip }.paint(simd, Cutout),
            }
        }
    }
}
