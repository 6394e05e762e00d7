//! Changes colours on the way into a scratch buffer, whose pixels beside the rectangle do not matter.

use fearless_simd::prelude::*;

use super::{Pixel, Rows, Target, holds, join_high_bytes, load, spread, store};
use crate::graphics::Swap;
use crate::simd::{self, Kernel};

/// Multiplies each channel by the factor's. A silhouette is first made white. Without a source, works in place.
pub fn tint(target: Target<'_>, source: Option<Rows<'_>>, factor: Pixel, silhouette: bool) {
    if let Some(mut kernel) = Recolor::new(target, source, Tint { factor, silhouette }) {
        simd::run(&mut kernel);
    }
}

/// Replaces the listed colours, all at once. Without a source, works in place.
pub fn swap_colors(target: Target<'_>, source: Option<Rows<'_>>, swaps: &[Swap]) {
    if let Some(mut kernel) = Recolor::new(target, source, swaps) {
        simd::run(&mut kernel);
    }
}

trait Change: Copy {
    fn apply<S: Simd>(self, simd: S, pixels: S::u32s) -> S::u32s;
}

#[derive(Clone, Copy)]
struct Tint {
    factor: Pixel,
    silhouette: bool,
}

impl Change for Tint {
    #[inline(always)]
    fn apply<S: Simd>(self, simd: S, pixels: S::u32s) -> S::u32s {
        let (mut blue_red, mut green_alpha) = spread::<S>(pixels);
        if self.silhouette {
            let alpha = pixels >> 24;
            blue_red = (alpha | (alpha << 16)).bitcast();
            green_alpha = blue_red;
        }
        let factors = spread::<S>(S::u32s::splat(simd, self.factor.0));
        let (blue_red, green_alpha) = (blue_red * factors.0 + 128, green_alpha * factors.1 + 128);
        join_high_bytes::<S>(blue_red + (blue_red >> 8), green_alpha + (green_alpha >> 8))
    }
}

impl Change for &[Swap] {
    #[inline(always)]
    fn apply<S: Simd>(self, simd: S, pixels: S::u32s) -> S::u32s {
        let mut swapped = pixels;
        for swap in self {
            swapped = pixels.simd_eq(swap.from.0).select(S::u32s::splat(simd, swap.to.0), swapped);
        }
        swapped
    }
}

struct Recolor<C> {
    to: *mut Pixel,
    to_stride: usize,
    from: *const Pixel,
    from_stride: usize,
    width: usize,
    height: usize,
    change: C,
}

impl<C> Recolor<C> {
    #[inline(always)]
    fn new(target: Target<'_>, source: Option<Rows<'_>>, change: C) -> Option<Self> {
        let Target { stride: to_stride, width, height, .. } = target;
        let fits = target.is_valid() && source.is_none_or(|rows| holds(rows.pixels, rows.stride, width, height));
        let to = target.pixels.as_mut_ptr();
        let (from, from_stride) =
            source.map_or((to.cast_const(), to_stride), |rows| (rows.pixels.as_ptr(), rows.stride));
        fits.then_some(Self { to, to_stride, from, from_stride, width, height, change })
    }
}

impl<C: Change> Kernel for Recolor<C> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let Self { mut to, to_stride, mut from, from_stride, width, height, change } = *self;
        for _ in 0..height {
            let mut x = 0;
            while x < width {
                // SAFETY: `new` checked that both buffers hold every row with a vector's slack.
                unsafe { store::<S>(to.add(x), change.apply(simd, load(simd, from.add(x)))) };
                x += S::u32s::LEN;
            }
            (to, from) = (to.wrapping_add(to_stride), from.wrapping_add(from_stride));
        }
    }
}
