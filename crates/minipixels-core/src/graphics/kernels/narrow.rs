//! Sprites of up to 16 pixels a row, which most are. Here setting up counts for more than skipping what is transparent.

use fearless_simd::prelude::*;

use super::mix::{Cutout, Mix, Over, Replace};
use super::rows::QUAD;
use super::{Blend, Blit, Pixel, SLACK, last_lanes_of, load};
use crate::simd;

const NARROW: usize = 16;

impl Blit<'_> {
    /// Whether there is a narrow kernel for this width.
    #[inline(always)]
    pub fn is_narrow(width: usize) -> bool {
        width <= NARROW && !simd::uses_fallback()
    }

    /// As [`paint`](Self::paint), but never mirrored.
    ///
    /// # Safety
    /// The width must [be narrow](Self::is_narrow).
    #[inline(always)]
    pub unsafe fn paint_narrow(&self, blend: Blend) {
        let Self { to, to_stride, from, from_stride, width, height, .. } = *self;
        macro_rules! run {
            (|$simd:ident| $mix:expr, $overlaps:literal) => {{
                #[inline(always)]
                unsafe fn kernel<S: Simd>(
                    $simd: S,
                    to: *mut Pixel, to_stride: isize, from: *const Pixel, from_stride: usize,
                    width: usize, height: usize
                ) {
                    let blit = Blit { to, to_stride, from, from_stride, width, height, flip_x: false, corner: None };
                    // SAFETY: the caller's promise.
                    unsafe { blit.put_rows($simd, $mix, $overlaps) }
                }
                simd::dispatch!(best kernel(
                    to: *mut Pixel, to_stride: isize, from: *const Pixel, from_stride: usize,
                    width: usize, height: usize
                ))
            }};
        }
        // SAFETY: the caller's promise, and these are a blit's.
        unsafe {
            if blend == Blend::Over {
                run!(|simd| Over::new(simd), false)
            } else if blend == Blend::Cutout || width < SLACK {
                run!(|simd| Cutout, false)
            } else {
                run!(|simd| Replace, true)
            }
        }
    }

    /// A row's last vector is masked, or else overlaps the one before, for which the row must hold a whole one.
    #[inline(always)]
    unsafe fn put_rows<S: Simd>(mut self, simd: S, mix: impl Mix<S>, overlaps: bool) {
        let lanes = S::u32s::LEN;
        let last = if overlaps { self.width - lanes } else { (self.width - 1) & !(lanes - 1) };
        let mask = if overlaps { S::u32s::splat(simd, u32::MAX) } else { last_lanes_of(simd, self.width) };
        loop {
            // SAFETY: every vector starts within its row, and either ends there or is masked.
            unsafe {
                if last > 0 {
                    mix.put(simd, load(simd, self.from), self.to);
                }
                if lanes == QUAD && last > QUAD {
                    mix.put(simd, load(simd, self.from.add(QUAD)), self.to.add(QUAD));
                }
                if lanes == QUAD && last > 2 * QUAD {
                    mix.put(simd, load(simd, self.from.add(2 * QUAD)), self.to.add(2 * QUAD));
                }
                mix.put(simd, load(simd, self.from.add(last)) & mask, self.to.add(last));
            }
            (self.to, self.from) = (self.to.wrapping_offset(self.to_stride), self.from.wrapping_add(self.from_stride));
            self.height -= 1;
            if self.height == 0 {
                return;
            }
        }
    }
}
