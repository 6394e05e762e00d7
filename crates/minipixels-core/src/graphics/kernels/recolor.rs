//! Tints and palette swaps.

use fearless_simd::prelude::*;

use super::blit::{Cutout, Mix, Over, Painter, Row, alpha_pairs, blit_by};
use super::{Blend, Pixel, Rows, Target, holds, join_high_bytes, load, spread, store};
use crate::graphics::Swap;
use crate::simd::{self, Kernel};

/// Multiplies each channel by the factor's. A silhouette is first made white.
#[derive(Clone, Copy)]
pub struct Tint {
    pub factor: Pixel,
    pub silhouette: bool,
    /// [`Blend::Copy`] counts as [`Blend::Cutout`].
    pub blend: Blend,
}

/// Draws `source` onto `target`, tinted on the way.
#[inline(always)]
pub fn blit_tinted(target: Target<'_>, source: Rows<'_>, tint: Tint) {
    blit_by(target, source, tint);
}

impl Painter for Tint {
    #[inline(always)]
    unsafe fn paint<S: Simd>(self, simd: S, row: Row) {
        // SAFETY: the caller's promise.
        unsafe { row.paint(simd, self) }
    }
}

impl Mix for Tint {
    /// Adding 1 to the factors makes dividing by 256 exact at 0 and 255, and within one level between.
    #[inline(always)]
    fn mix<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s) -> S::u32s {
        let (blue_red, green_alpha) =
            if self.silhouette { (alpha_pairs::<S>(above), alpha_pairs::<S>(above)) } else { spread::<S>(above) };
        let factors = spread::<S>(S::u32s::splat(simd, self.factor.0));
        let tinted = join_high_bytes::<S>(blue_red * (factors.0 + 1), green_alpha * (factors.1 + 1));
        if self.blend == Blend::Over { Over.mix(simd, tinted, below) } else { Cutout.mix(simd, tinted, below) }
    }
}

/// Replaces the listed colours, all at once, on the way into a scratch buffer. Without a source, works in place.
pub fn swap_colors(target: Target<'_>, source: Option<Rows<'_>>, swaps: &[Swap]) {
    let Target { stride: to_stride, width, height, .. } = target;
    if target.is_valid() && source.is_none_or(|rows| holds(rows.pixels, rows.stride, width, height)) {
        let to = target.pixels.as_mut_ptr();
        let (from, from_stride) =
            source.map_or((to.cast_const(), to_stride), |rows| (rows.pixels.as_ptr(), rows.stride));
        simd::run(&mut SwapColors { to, to_stride, from, from_stride, width, height, swaps });
    }
}

struct SwapColors<'a> {
    to: *mut Pixel,
    to_stride: usize,
    from: *const Pixel,
    from_stride: usize,
    width: usize,
    height: usize,
    swaps: &'a [Swap],
}

impl Kernel for SwapColors<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let Self { mut to, to_stride, mut from, from_stride, width, height, swaps } = *self;
        for _ in 0..height {
            let mut x = 0;
            while x < width {
                // SAFETY: `swap_colors` checked that both buffers hold every row with a vector's slack.
                unsafe {
                    let pixels = load(simd, from.add(x));
                    let mut swapped = pixels;
                    for swap in swaps {
                        swapped = pixels.simd_eq(swap.from.0).select(S::u32s::splat(simd, swap.to.0), swapped);
                    }
                    store::<S>(to.add(x), swapped);
                }
                x += S::u32s::LEN;
            }
            (to, from) = (to.wrapping_add(to_stride), from.wrapping_add(from_stride));
        }
    }
}
