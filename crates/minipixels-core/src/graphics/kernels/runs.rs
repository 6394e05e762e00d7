//! Draws wide cut-outs by skipping or copying whatever is alike for a vector or more.

use alloc::boxed::Box;

use fearless_simd::prelude::*;

use super::blit::Corner;
use super::mix::{Cutout, Mix};
use super::rows::{ImageRow, QUAD, first_aligned, overwrite};
use super::{Blit, Pixel, first_lanes, load};
use crate::{memory, simd};

/// The runs of a cut-out image.
#[derive(Clone)]
pub struct Runs {
    /// For each pixel, how many from there on are transparent or opaque as it is, up to 255.
    lengths: Box<[u8]>,
    /// A pointer, so that a game without runs does not link their kernel.
    pub(super) paint: fn(&Blit<'_>),
}

impl Runs {
    /// Narrower sprites are quicker in strips.
    pub const WIDE: usize = 128;

    pub fn of(pixels: &[Pixel]) -> Self {
        let (mut lengths, mut length, mut was_opaque) = (memory::zeroed::<u8>(pixels.len()), 0u8, false);
        for (entry, pixel) in lengths.iter_mut().zip(pixels).rev() {
            let is_opaque = *pixel != Pixel::TRANSPARENT;
            length = if is_opaque == was_opaque { length.saturating_add(1) } else { 1 };
            (*entry, was_opaque) = (length, is_opaque);
        }
        // SAFETY: the kernel is safe.
        Self { lengths, paint: |blit| unsafe { simd::dispatch!(kernel(blit: &Blit<'_>)) } }
    }
}

/// The blit must not be mirrored.
#[inline(always)]
fn kernel<S: Simd>(simd: S, blit: &Blit<'_>) {
    let Blit { mut to, to_stride, mut from, from_stride, width, height: mut rows, corner, .. } = *blit;
    let (Some(Corner { image, x, y }), lanes) = (corner, S::u32s::LEN) else { return };
    let Some(Runs { lengths, .. }) = image.runs.as_deref() else { return };
    let mut runs = lengths.as_ptr().wrapping_add(y as usize * from_stride + x as usize);
    loop {
        let mut x = 0;
        // SAFETY: `x` is within the row, and so is the run. A masked vector may overhang.
        unsafe {
            while x < width {
                let end = width.min(x + usize::from(runs.add(x).read()));
                if *from.add(x) == Pixel::TRANSPARENT {
                    x = end;
                } else if end < x + lanes {
                    Cutout.put(simd, load(simd, from.add(x)) & first_lanes(simd, width - x), to.add(x));
                    x += lanes;
                } else {
                    let (to, source) = (to.add(x), ImageRow { from: from.add(x), from_stride, to_stride });
                    overwrite(simd, to, end - x, first_aligned(to, QUAD), source);
                    x = end;
                }
            }
        }
        (to, from) = (to.wrapping_offset(to_stride), from.wrapping_add(from_stride));
        (runs, rows) = (runs.wrapping_add(from_stride), rows - 1);
        if rows == 0 {
            return;
        }
    }
}
