//! Palette swaps, flashes, tints, fades and additive light.

use fearless_simd::prelude::*;

use super::mix::{Channels, Mix, Over, add};
use super::strips::{Painter, Strip, StripBuffer, paint_strips};
use super::{Blend, Blit, Pixel};
use crate::graphics::Swap;
use crate::simd::{self, held, is_fallback, select_by_top_bit};

/// Replaces the listed colours all at once, makes a silhouette white, multiplies by the factor, and then blends.
pub struct Recolor<'a> {
    swaps: &'a [Swap],
    silhouette: bool,
    factor: Pixel,
    way: Way,
}

/// White at half its opacity.
const HALF: u32 = 0x8080_8080;

/// Each names its [`Mix`].
#[derive(Clone, Copy)]
enum Way {
    Swapped,
    Tint,
    Added,
    Halved,
    Faded,
}

impl<'a> Recolor<'a> {
    /// `blend` is what the swapped pixels need, and `fading` is what the factor then needs. If neither is
    /// [`Blend::Over`], each pixel that was opaque replaces the old one.
    #[inline(always)]
    pub fn new(swaps: &'a [Swap], silhouette: bool, factor: Pixel, blend: Blend, fading: Blend) -> Self {
        let way = match factor.alpha() {
            _ if blend != Blend::Over && factor.0 == u32::MAX => Way::Swapped,
            _ if blend != Blend::Over && fading != Blend::Over => Way::Tint,
            0 => Way::Added,
            _ if blend != Blend::Over && factor.0 == HALF => Way::Halved,
            _ => Way::Faded,
        };
        Self { swaps, silhouette, factor, way }
    }
}

impl Blit<'_> {
    #[inline(always)]
    pub fn recolor(&self, recolor: &Recolor<'_>) {
        let blit = self;
        // SAFETY: the kernel is safe.
        unsafe { simd::dispatch!(kernel(blit: &Blit<'_>, recolor: &Recolor<'_>)) }
    }
}

#[inline(always)]
fn kernel<S: Simd>(simd: S, blit: &Blit<'_>, recolor: &Recolor<'_>) {
    // Adding 1 makes dividing by 256 exact at 0 and 255, and within one level between.
    let Channels { blue_red, green_alpha } = Channels::<S>::of(S::u32s::splat(simd, recolor.factor.0));
    let tint =
        Tint { over: Over::new(simd), factors: Channels { blue_red: blue_red + 1, green_alpha: green_alpha + 1 } };
    paint_strips(simd, blit, (recolor, tint));
}

impl<S: Simd> Painter<S> for (&Recolor<'_>, Tint<S>) {
    #[inline(always)]
    unsafe fn paint(self, simd: S, mut strip: Strip<S>) {
        let ((recolor, tint), mut buffer) = (self, StripBuffer::new());
        // SAFETY: the caller's promise.
        unsafe {
            let replaced = Replaced(simd, recolor, tint.over);
            if let (Way::Swapped, false) = (recolor.way, is_fallback::<S>()) {
                return strip.paint(simd, Swapped(replaced));
            }
            // A pass of its own keeps these choices out of the loops below.
            if strip.flip_x || !recolor.swaps.is_empty() || recolor.silhouette {
                strip = strip.through(simd, &mut buffer, replaced);
            }
            let strip = Strip { flip_x: false, ..strip };
            match recolor.way {
                Way::Swapped | Way::Tint => strip.paint(simd, tint),
                Way::Added if !is_fallback::<S>() => strip.paint(simd, Added(tint)),
                Way::Halved if !is_fallback::<S>() => strip.paint(simd, Halved::new(simd)),
                _ => strip.paint(simd, Faded(tint)),
            }
        }
    }
}

/// Swaps colours and makes silhouettes, whatever is below.
#[derive(Clone, Copy)]
struct Replaced<'a, S: Simd>(S, &'a Recolor<'a>, Over<S>);

impl<S: Simd> Mix<S> for Replaced<'_, S> {
    #[inline(always)]
    fn mix(self, source: S::u32s, _: S::u32s) -> S::u32s {
        let (Self(simd, recolor, over), mut pixels) = (self, source);
        let mut swaps = recolor.swaps;
        while let [swap, rest @ ..] = swaps {
            let matches = source.simd_eq(swap.from.0).select(S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, 0));
            (pixels, swaps) = (select_by_top_bit::<S>(matches, S::u32s::splat(simd, swap.to.0), pixels), rest);
        }
        let alphas = over.alphas(pixels);
        if recolor.silhouette { Channels::<S> { blue_red: alphas, green_alpha: alphas }.joined() } else { pixels }
    }
}

/// A cut-out that needs no more than that.
#[derive(Clone, Copy)]
struct Swapped<'a, S: Simd>(Replaced<'a, S>);

impl<S: Simd> Mix<S> for Swapped<'_, S> {
    #[inline(always)]
    fn mix(self, above: S::u32s, below: S::u32s) -> S::u32s {
        select_by_top_bit::<S>(above, self.0.mix(above, below), below)
    }
}

#[derive(Clone, Copy)]
struct Tint<S: Simd> {
    over: Over<S>,
    factors: Channels<S>,
}

impl<S: Simd> Mix<S> for Tint<S> {
    #[inline(always)]
    fn mix(self, above: S::u32s, below: S::u32s) -> S::u32s {
        select_by_top_bit::<S>(above, self.over.scaled(above, self.factors), below)
    }
}

#[derive(Clone, Copy)]
struct Added<S: Simd>(Tint<S>);

impl<S: Simd> Mix<S> for Added<S> {
    #[inline(always)]
    fn mix(self, above: S::u32s, below: S::u32s) -> S::u32s {
        add::<S>(self.0.over.scaled(above, self.0.factors), below)
    }
}

#[derive(Clone, Copy)]
struct Faded<S: Simd>(Tint<S>);

impl<S: Simd> Mix<S> for Faded<S> {
    #[inline(always)]
    fn mix(self, above: S::u32s, below: S::u32s) -> S::u32s {
        let Tint { over, factors } = self.0;
        over.mix(over.scaled(above, factors), below)
    }
}

/// A cut-out at half its opacity, the commonest fade, which needs no multiplication.
#[derive(Clone, Copy)]
struct Halved<S: Simd> {
    even_bits: S::u32s,
    end_bits: S::u8s,
}

impl<S: Simd> Halved<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let (even_bits, end_bits) = (S::u32s::splat(simd, 0xFEFE_FEFE), S::u32s::splat(simd, 0x8181_8181));
        Self { even_bits: held::<S>(even_bits), end_bits: held::<S>(end_bits).bitcast() }
    }
}

impl<S: Simd> Mix<S> for Halved<S> {
    /// The factor is 129 in 256, which rounds up what is odd and from 128.
    #[inline(always)]
    fn mix(self, above: S::u32s, below: S::u32s) -> S::u32s {
        let halves: S::u8s = (((above & self.even_bits) >> 1) + ((below & self.even_bits) >> 1)).bitcast();
        let rounds_up = (above.bitcast::<S::u8s>() & self.end_bits).simd_eq(self.end_bits);
        select_by_top_bit::<S>(above, rounds_up.select(halves + 1, halves).bitcast(), below)
    }
}
