//! The arithmetic of blending, a vector at a time.

use fearless_simd::prelude::*;

use super::{Pixel, lanes_of, load, shuffled, store};
use crate::simd::{held, is_avx2, scale_high_bytes, select_by_top_bit};

/// What a vector of new pixels makes of the old ones. A transparent pixel changes nothing.
pub trait Mix<S: Simd>: Copy {
    fn mix(self, above: S::u32s, below: S::u32s) -> S::u32s;

    /// # Safety
    /// A whole vector must be readable and writable at `to`.
    #[inline(always)]
    unsafe fn put(self, simd: S, above: S::u32s, to: *mut Pixel) {
        // SAFETY: the caller's promise.
        unsafe { store::<S>(to, self.mix(above, load(simd, to))) }
    }
}

/// For opaque pixels, and no mask.
#[derive(Clone, Copy)]
pub struct Replace;

impl<S: Simd> Mix<S> for Replace {
    #[inline(always)]
    fn mix(self, above: S::u32s, _: S::u32s) -> S::u32s {
        above
    }
}

/// For pixels that are opaque or transparent.
#[derive(Clone, Copy)]
pub struct Cutout;

impl<S: Simd> Mix<S> for Cutout {
    #[inline(always)]
    fn mix(self, above: S::u32s, below: S::u32s) -> S::u32s {
        select_by_top_bit::<S>(above, above, below)
    }
}

/// Blends by alpha. It holds the constants that this needs.
#[derive(Clone, Copy)]
pub struct Over<S: Simd> {
    high_bytes: S::u16s,
    full: S::u16s,
    alpha_picks: S::u32s,
}

impl<S: Simd> Over<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        // The alpha byte, and a zero, in both halves of its pixel.
        const PICKS: [u32; 8] =
            [0x8003_8003, 0x8007_8007, 0x800B_800B, 0x800F_800F, 0x8003_8003, 0x8007_8007, 0x800B_800B, 0x800F_800F];
        Self {
            high_bytes: held::<S>(S::u32s::splat(simd, 0xFF00_FF00)).bitcast(),
            full: held::<S>(S::u32s::splat(simd, 0x0100_0100)).bitcast(),
            alpha_picks: held::<S>(lanes_of(simd, &PICKS)),
        }
    }

    /// Each channel times its factor, in 256ths.
    #[inline(always)]
    pub fn scaled(self, pixels: S::u32s, factors: Channels<S>) -> S::u32s {
        let pairs: S::u16s = pixels.bitcast();
        let green_alpha = if is_avx2::<S>() { pairs & self.high_bytes } else { pairs };
        Channels::<S> {
            blue_red: scale_high_bytes::<S>(pairs << 8, factors.blue_red),
            green_alpha: scale_high_bytes::<S>(green_alpha, factors.green_alpha),
        }
        .joined()
    }

    /// Each pixel's alpha, in both its halves.
    #[inline(always)]
    pub fn alphas(self, pixels: S::u32s) -> S::u16s {
        if is_avx2::<S>() {
            return shuffled::<S>(pixels, self.alpha_picks).bitcast();
        }
        let green_alpha: S::u32s = Channels::<S>::of(pixels).green_alpha.bitcast();
        ((pixels >> 24) | (green_alpha & 0xFFFF_0000)).bitcast()
    }

    /// What shows through these pixels. Dividing by 256 is exact at alpha 0 and 255, and within one level between.
    #[inline(always)]
    fn behind(self, above: S::u32s, below: S::u32s) -> S::u32s {
        let kept = self.full - self.alphas(above);
        self.scaled(below, Channels { blue_red: kept, green_alpha: kept })
    }
}

impl<S: Simd> Mix<S> for Over<S> {
    #[inline(always)]
    fn mix(self, above: S::u32s, below: S::u32s) -> S::u32s {
        add::<S>(above, self.behind(above, below))
    }
}

/// Pixels with each channel in 16 bits, so that it can be multiplied.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd> {
    pub blue_red: S::u16s,
    pub green_alpha: S::u16s,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self { blue_red: pairs & 0x00FF, green_alpha: pairs >> 8 }
    }

    #[inline(always)]
    pub fn joined(self) -> S::u32s {
        (self.blue_red | (self.green_alpha << 8)).bitcast()
    }
}

/// Byte by byte. The sum saturates because additive pixels have colour without alpha.
#[inline(always)]
pub fn add<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    a.bitcast::<S::u8s>().saturating_add(b.bitcast::<S::u8s>()).bitcast()
}

/// The way from some pixels to others.
#[derive(Clone, Copy)]
pub struct Slope<S: Simd> {
    from: S::u32s,
    differences: Channels<S>,
}

impl<S: Simd> Slope<S> {
    #[inline(always)]
    pub fn new(from: S::u32s, to: S::u32s) -> Self {
        let (a, b) = (Channels::<S>::of(from), Channels::<S>::of(to));
        Self {
            from,
            differences: Channels { blue_red: b.blue_red - a.blue_red, green_alpha: b.green_alpha - a.green_alpha },
        }
    }

    /// So many 256ths of the way, rounded down.
    #[inline(always)]
    pub fn at(self, weights: S::u16s) -> S::u32s {
        let Channels { blue_red, green_alpha } = self.differences;
        let steps = ((blue_red * weights) >> 8) | ((green_alpha * weights) & 0xFF00);
        (self.from.bitcast::<S::u8s>() + steps.bitcast::<S::u8s>()).bitcast()
    }
}
