//! Puts a rectangle of pixels, or of one colour, onto another. All drawing ends here.

use fearless_simd::prelude::*;

use super::{Pixel, Rows, SLACK, Target, holds, join_high_bytes, lane_numbers, load, spread, store};
use crate::simd::{self, Kernel};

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
    /// The cheapest blend that gives the same result as [`Blend::Over`].
    pub fn needed_by(pixels: &[Pixel]) -> Self {
        let (mut any_clear, mut any_soft) = (false, false);
        for pixel in pixels {
            any_clear |= pixel.0 == 0;
            any_soft |= pixel.0.wrapping_sub(1) < 0xFEFF_FFFF;
        }
        match (any_soft, any_clear) {
            (true, _) => Self::Over,
            (false, true) => Self::Cutout,
            (false, false) => Self::Copy,
        }
    }
}

/// Draws `source` onto `target`. A source of just one vector, with a stride of 0, is repeated all over it.
#[inline(always)]
pub fn blit(target: Target<'_>, source: Rows<'_>, blend: Blend) {
    let repeats = source.stride == 0 && source.pixels.len() == SLACK;
    if target.is_valid() && (repeats || holds(source.pixels, source.stride, target.width, target.height)) {
        simd::run(&mut Blit {
            to: target.pixels.as_mut_ptr(),
            to_stride: target.stride,
            from: source.pixels.as_ptr(),
            from_stride: source.stride,
            from_mask: if repeats { 0 } else { usize::MAX },
            width: target.width,
            height: target.height,
            blend,
        });
    }
}

struct Blit {
    to: *mut Pixel,
    to_stride: usize,
    from: *const Pixel,
    from_stride: usize,
    /// Turns a column into the source's column.
    from_mask: usize,
    width: usize,
    height: usize,
    blend: Blend,
}

impl Kernel for Blit {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        match self.blend {
            Blend::Copy => self.rows::<S, { Blend::Copy as u8 }>(simd),
            Blend::Cutout => self.rows::<S, { Blend::Cutout as u8 }>(simd),
            Blend::Over => self.rows::<S, { Blend::Over as u8 }>(simd),
        }
    }
}

impl Blit {
    #[inline(always)]
    fn rows<S: Simd, const BLEND: u8>(&self, simd: S) {
        let Self { mut to, to_stride, mut from, from_stride, from_mask, width, height, .. } = *self;
        let last = (width - 1) & !(S::u32s::LEN - 1);
        let in_row = lane_numbers(simd).simd_lt((width - last) as i32);
        let tail = in_row.select(S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, 0));
        for _ in 0..height {
            let mut x = 0;
            // SAFETY: `blit` checked that both buffers hold every row with a vector's slack.
            unsafe {
                while x != last {
                    let blended = blend::<S, BLEND>(simd, load(simd, from.add(x & from_mask)), load(simd, to.add(x)));
                    store::<S>(to.add(x), blended);
                    x += S::u32s::LEN;
                }
                let (above, below) = (load(simd, from.add(x & from_mask)) & tail, load(simd, to.add(x)));
                let copies = BLEND == Blend::Copy as u8;
                store::<S>(
                    to.add(x),
                    if copies { above | (below & !tail) } else { blend::<S, BLEND>(simd, above, below) },
                );
            }
            (to, from) = (to.wrapping_add(to_stride), from.wrapping_add(from_stride));
        }
    }
}

#[inline(always)]
fn blend<S: Simd, const BLEND: u8>(simd: S, above: S::u32s, below: S::u32s) -> S::u32s {
    if BLEND == Blend::Copy as u8 {
        above
    } else if BLEND == Blend::Cutout as u8 {
        above.simd_eq(0).select(below, above)
    } else {
        // Dividing by 256 is exact at alpha 0 and 255 and within one level between. The sum saturates because
        // additive pixels have colour without alpha.
        let alpha = above >> 24;
        let kept = S::u16s::splat(simd, 256) - (alpha | (alpha << 16)).bitcast::<S::u16s>();
        let (blue_red, green_alpha) = spread::<S>(below);
        let dimmed = join_high_bytes::<S>(blue_red * kept, green_alpha * kept);
        above.bitcast::<S::u8s>().saturating_add(dimmed.bitcast::<S::u8s>()).bitcast()
    }
}
