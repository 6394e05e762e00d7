//! Puts a rectangle of pixels, or of one colour, onto another. All drawing ends here.

use fearless_simd::prelude::*;

use super::{Pixel, Rows, SLACK, Target, holds, join_high_bytes, load, spread, store};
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

/// For each row, the columns outside which nothing needs drawing. Column `origin` is the target's first.
#[derive(Clone, Copy)]
pub struct Spans<'a> {
    pub starts: &'a [u16],
    pub ends: &'a [u16],
    pub origin: usize,
}

/// Draws `source` onto `target`. A source with a stride of 0 is one vector, repeated all over it.
#[inline(always)]
pub fn blit(target: Target<'_>, source: Rows<'_>, blend: Blend) {
    blit_by(target, source, blend);
}

#[inline(always)]
pub(super) fn blit_by(target: Target<'_>, source: Rows<'_>, painter: impl Painter) {
    let Target { stride, width, height, .. } = target;
    let source_fits = if source.stride == 0 {
        source.pixels.len() >= SLACK
    } else {
        holds(source.pixels, source.stride, width, height)
    };
    if target.is_valid() && source_fits {
        let spans = source.spans.filter(|spans| spans.starts.len() >= height && spans.ends.len() >= height);
        let (to, from) = (target.pixels.as_mut_ptr(), source.pixels.as_ptr());
        simd::run(&mut Blit { to, to_stride: stride, from, from_stride: source.stride, width, height, spans, painter });
    }
}

/// A way to put pixels down.
pub(super) trait Painter: Copy {
    /// # Safety
    /// As for [`Row::paint`].
    unsafe fn paint<S: Simd>(self, simd: S, row: Row);
}

impl Painter for Blend {
    /// Choosing anew for each row costs less than the memory traffic hides, and the loops around stay single.
    #[inline(always)]
    unsafe fn paint<S: Simd>(self, simd: S, row: Row) {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Cutout => row.paint(simd, Cutout),
                Self::Copy => row.paint(simd, Replace),
                Self::Over => row.paint(simd, Over),
            }
        }
    }
}

/// What a vector of new pixels makes of the old ones.
pub(super) trait Mix: Copy {
    fn mix<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s) -> S::u32s;

    /// Only in the lanes of `mask`.
    #[inline(always)]
    fn mix_masked<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s, mask: S::u32s) -> S::u32s {
        self.mix(simd, above & mask, below)
    }
}

#[derive(Clone, Copy)]
struct Replace;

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
pub(super) struct Cutout;

impl Mix for Cutout {
    #[inline(always)]
    fn mix<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s) -> S::u32s {
        above | above.simd_eq(0).select(below, S::u32s::splat(simd, 0))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Over;

impl Mix for Over {
    /// Dividing by 256 is exact at alpha 0 and 255 and within one level between. The sum saturates because additive
    /// pixels have colour without alpha.
    #[inline(always)]
    fn mix<S: Simd>(self, simd: S, above: S::u32s, below: S::u32s) -> S::u32s {
        let kept = S::u16s::splat(simd, 256) - alpha_pairs::<S>(above);
        let (blue_red, green_alpha) = spread::<S>(below);
        let dimmed = join_high_bytes::<S>(blue_red * kept, green_alpha * kept);
        above.bitcast::<S::u8s>().saturating_add(dimmed.bitcast::<S::u8s>()).bitcast()
    }
}

/// Each pixel's alpha, in both its halves.
#[inline(always)]
pub(super) fn alpha_pairs<S: Simd>(pixels: S::u32s) -> S::u16s {
    let green_alpha = (pixels.bitcast::<S::u16s>() >> 8).bitcast::<S::u32s>();
    ((pixels >> 24) | (green_alpha & 0xFFFF_0000)).bitcast()
}

/// The columns from `start` up to `end` of one row.
#[derive(Clone, Copy)]
pub(super) struct Row {
    to: *mut Pixel,
    from: *const Pixel,
    /// Turns a column into the source's column.
    from_mask: usize,
    start: usize,
    end: usize,
}

/// A window into this is the mask of the first few lanes. One made by comparing would turn into a masked store, which
/// is very slow on AMD.
static FIRST_LANES: [i32; 2 * SLACK] = [-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0];

impl Row {
    /// # Safety
    /// `start` must be below `end`, and both buffers must hold the columns with a vector's slack.
    #[inline(always)]
    pub(super) unsafe fn paint<S: Simd>(self, simd: S, mix: impl Mix) {
        let Self { to, from, from_mask, start: mut x, end } = self;
        let last = end as isize - S::u32s::LEN as isize;
        // SAFETY: the caller's promise. At the end from 1 to a vector's lanes are left, so the mask is in its table.
        unsafe {
            // Tested at the bottom, as a build for size leaves loops the way they are written.
            if (x as isize) < last {
                loop {
                    store::<S>(to.add(x), mix.mix(simd, load(simd, from.add(x & from_mask)), load(simd, to.add(x))));
                    x += S::u32s::LEN;
                    if x as isize >= last {
                        break;
                    }
                }
            }
            let mask = load(simd, FIRST_LANES.as_ptr().add(SLACK + x - end).cast());
            let (above, below) = (load(simd, from.add(x & from_mask)), load(simd, to.add(x)));
            store::<S>(to.add(x), mix.mix_masked(simd, above, below, mask));
        }
    }
}

struct Blit<'a, P> {
    to: *mut Pixel,
    to_stride: usize,
    from: *const Pixel,
    from_stride: usize,
    width: usize,
    height: usize,
    spans: Option<&'a Spans<'a>>,
    painter: P,
}

impl<P: Painter> Kernel for Blit<'_, P> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let Self { to, to_stride, from, from_stride, width, height, spans, painter } = *self;
        let mut row = Row { to, from, from_mask: if from_stride == 0 { 0 } else { usize::MAX }, start: 0, end: width };
        let mut y = 0;
        loop {
            // SAFETY: `blit_by` checked that there is a span for every row, and that both buffers hold every row with
            // a vector's slack.
            unsafe {
                let mut is_empty = false;
                if let Some(spans) = spans {
                    row.start = usize::from(*spans.starts.get_unchecked(y)).saturating_sub(spans.origin);
                    row.end = usize::from(*spans.ends.get_unchecked(y)).saturating_sub(spans.origin).min(width);
                    is_empty = row.start >= row.end;
                }
                if !is_empty {
                    painter.paint(simd, row);
                }
            }
            y += 1;
            if y == height {
                return;
            }
            (row.to, row.from) = (row.to.wrapping_add(to_stride), row.from.wrapping_add(from_stride));
        }
    }
}
