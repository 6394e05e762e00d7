//! The arithmetic of blending and tinting, a vector at a time.

use fearless_simd::prelude::*;

use super::blit::{Painter, Strip};
use super::{Blend, Pixel, first_lanes, join_high_bytes, spread};
use crate::graphics::Swap;

/// What a vector of new pixels makes of the old ones.
pub trait Mix: Copy {
    fn mix<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s) -> S::u32s;

    /// Only in the lanes of `mask`.
    #[inline(always)]
    fn mix_masked<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s, mask: S::u32s) -> S::u32s {
        self.mix(simd, above & mask, below)
    }
}

#[derive(Clone, Copy)]
pub struct Replace;

impl Mix for Replace {
    #[inline(always)]
    fn mix<S: Simd>(self, _: S, above: S::u32s, _: S::u32s) -> S::u32s {
        above
    }

    #[inline(always)]
    fn mix_masked<S: Simd>(self, _: S, above: S::u32s, below: S::u32s, mask: S::u32s) -> S::u32s {
        (above & mask) | (below & !mask)
    }
}

#[derive(Clone, Copy)]
pub struct Cutout {
    /// Whether a transparent pixel within the mask replaces the old one too.
    pub erases: bool,
}

impl Mix for Cutout {
    #[inline(always)]
    fn mix<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s) -> S::u32s {
        above | above.simd_eq(0).select(below, S::u32s::splat(simd, 0))
    }

    #[inline(always)]
    fn mix_masked<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s, mask: S::u32s) -> S::u32s {
        // A colour is never 1, blue without alpha, so when erasing nothing within the mask counts as transparent.
        let transparent = mask & u32::from(self.erases);
        let above = above & mask;
        above | above.simd_eq(transparent).select(below, S::u32s::splat(simd, 0))
    }
}

#[derive(Clone, Copy)]
pub struct Over;

impl Mix for Over {
    /// Dividing by 256 is exact at alpha 0 and 255 and within one level between. The sum saturates because additive
    /// pixels have colour without alpha.
    #[inline(always)]
    fn mix<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s) -> S::u32s {
        let kept = S::u16s::splat(simd, 256) - alpha_pairs::<S>(above);
        let (blue_red, green_alpha) = spread::<S>(below);
        add::<S>(above, join_high_bytes::<S>(blue_red * kept, green_alpha * kept))
    }
}

/// Replaces the listed colours all at once, makes a silhouette white, multiplies by the factor, and then blends.
#[derive(Clone, Copy)]
pub struct Recolor<'a> {
    pub swaps: &'a [Swap],
    pub factor: Pixel,
    pub silhouette: bool,
    /// [`Blend::Copy`] counts as [`Blend::Cutout`].
    pub blend: Blend,
}

impl Mix for Recolor<'_> {
    /// Adding 1 to the factors makes dividing by 256 exact at 0 and 255, and within one level between.
    #[inline(always)]
    fn mix<S: Simd>(self, simd: S, source: S::u32s, below: S::u32s) -> S::u32s {
        let mut above = source;
        for swap in self.swaps {
            above = source.simd_eq(swap.from.0).select(S::u32s::splat(simd, swap.to.0), above);
        }
        let (blue_red, green_alpha) =
            if self.silhouette { (alpha_pairs::<S>(above), alpha_pairs::<S>(above)) } else { spread::<S>(above) };
        let factors = spread::<S>(S::u32s::splat(simd, self.factor.0));
        let tinted = join_high_bytes::<S>(blue_red * (factors.0 + 1), green_alpha * (factors.1 + 1));
        if self.blend != Blend::Over {
            Cutout { erases: false }.mix(simd, tinted, below)
        } else if self.factor.alpha() == 0 {
            add::<S>(tinted, below)
        } else {
            Over.mix(simd, tinted, below)
        }
    }
}

impl Painter for &Recolor<'_> {
    #[inline(always)]
    unsafe fn paint<S: Simd>(self, simd: S, strip: Strip, lanes: usize) {
        // SAFETY: the caller's promise.
        unsafe { strip.paint(simd, *self, Some(first_lanes(simd, lanes))) }
    }
}

#[inline(always)]
fn add<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    a.bitcast::<S::u8s>().saturating_add(b.bitcast::<S::u8s>()).bitcast()
}

/// Each pixel's alpha, in both its halves.
#[inline(always)]
fn alpha_pairs<S: Simd>(pixels: S::u32s) -> S::u16s {
    let green_alpha = (pixels.bitcast::<S::u16s>() >> 8).bitcast::<S::u32s>();
    ((pixels >> 24) | (green_alpha & 0xFFFF_0000)).bitcast()
}
