//! Scaled sprites, and those that are turned by quarters.

use core::mem::{MaybeUninit, transmute_copy};

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::{Fetch, Mapping, RowTable, Sampling, Walk, centers, look_up};
use crate::graphics::Pixel;
use crate::graphics::kernels::rows::QUAD;
use crate::graphics::kernels::{first_lanes, shuffled};
use crate::simd::{self, is_avx2, is_fallback};

/// Draws by a mapping that keeps rows level and has no shift. Beyond the source, its edge repeats.
pub fn scale(sampling: &Sampling<'_>) {
    // SAFETY: the kernel is safe.
    unsafe { simd::dispatch!(scale_with(sampling: &Sampling<'_>)) }
}

#[inline(always)]
fn scale_with<S: Simd>(simd: S, sampling: &Sampling<'_>) {
    let (Mapping { first, right, down, anchor, .. }, Walk { buffer, start, step, size }) =
        (*sampling.mapping, *sampling.walk);
    let (mut starts, mut top) = (RowTable(MaybeUninit::uninit()), 0);
    while top < sampling.target.height {
        let (rows, mut row, mut x) = (sampling.band_from(top), 0, 0);
        while row < rows {
            let offsets = offsets(simd, centers(simd, first.y, top + row) * down.y + anchor.y, size.y, step.y);
            // SAFETY: the row is within the band.
            unsafe { starts.set::<S>(row, (offsets + start).bitcast()) };
            row += S::u32s::LEN;
        }
        while x < sampling.target.width {
            let columns = offsets(simd, centers(simd, first.x, x) * right.x + anchor.x, size.x, step.x);
            let (starts, mask) = (&starts, first_lanes(simd, sampling.target.width - x));
            // SAFETY: the rows are set, and every row's start plus every column's offset is a pixel of the walk.
            unsafe {
                match Neighbors::new(simd, buffer.as_ptr(), starts, columns, mask) {
                    Some(neighbors) => sampling.paint_strip(simd, x, top, 0..rows, neighbors),
                    None => sampling.paint_strip(simd, x, top, 0..rows, Scattered { buffer, starts, columns, mask }),
                }
            }
            x += S::u32s::LEN;
        }
        top += rows;
    }
}

/// What each place along one axis adds to the index. Whatever the floats are, it stays within the walk.
#[inline(always)]
fn offsets<S: Simd>(simd: S, places: S::f32s, length: i32, step: i32) -> S::i32s {
    S::i32s::truncate_from(places).min(S::i32s::splat(simd, length - 1)).max(S::i32s::splat(simd, 0)) * step
}

/// A strip in which each four pixels come from four neighbours, as when a sprite is enlarged.
struct Neighbors<'a, S: Simd> {
    starts: &'a RowTable,
    /// The first neighbour of each four, for a row that starts at 0.
    quads: [*const Pixel; 2],
    picks: S::u32s,
    mask: S::u32s,
}

impl<'a, S: Simd> Neighbors<'a, S> {
    #[inline(always)]
    fn new(simd: S, buffer: *const Pixel, starts: &'a RowTable, columns: S::i32s, mask: S::u32s) -> Option<Self> {
        if is_fallback::<S>() {
            return None;
        }
        let first = shuffled::<S>(columns.bitcast(), S::u32s::splat(simd, 0x0302_0100)).bitcast::<S::i32s>();
        let last = shuffled::<S>(columns.bitcast(), S::u32s::splat(simd, 0x0F0E_0D0C)).bitcast::<S::i32s>();
        let lowest = first.min(last);
        let places: S::u32s = (columns - lowest).bitcast();
        if (places & !3).simd_eq(0).any_false() {
            return None;
        }
        let quads =
            [buffer.wrapping_offset(lowest[0] as isize), buffer.wrapping_offset(lowest[S::u32s::LEN - 1] as isize)];
        Some(Self { starts, quads, picks: (places * 0x0404_0404 + 0x0302_0100) | (!mask & 0x8080_8080), mask })
    }
}

impl<S: Simd> Fetch<S> for Neighbors<'_, S> {
    #[inline(always)]
    unsafe fn fetch(&self, simd: S, row: usize) -> S::u32s {
        // SAFETY: each four start at a pixel of the walk, and slack follows. No vector is wider than the pair.
        let pair: S::u32s = unsafe {
            let start = self.starts.get(row) as usize;
            let low = u32x4::load_array(simd, self.quads[0].wrapping_add(start).cast::<[u32; QUAD]>().read());
            let high = u32x4::load_array(simd, self.quads[1].wrapping_add(start).cast::<[u32; QUAD]>().read());
            transmute_copy(&low.combine(high))
        };
        // Only with AVX2 is a pick with its top bit set sure to give 0.
        if is_avx2::<S>() { shuffled::<S>(pair, self.picks) } else { shuffled::<S>(pair, self.picks) & self.mask }
    }
}

/// A strip of a sprite that is shrunk or turned.
struct Scattered<'a, S: Simd> {
    buffer: &'a [Pixel],
    starts: &'a RowTable,
    columns: S::i32s,
    mask: S::u32s,
}

impl<S: Simd> Fetch<S> for Scattered<'_, S> {
    #[inline(always)]
    unsafe fn fetch(&self, simd: S, row: usize) -> S::u32s {
        // SAFETY: these are pixels of the walk.
        unsafe { look_up(simd, self.buffer, self.columns.bitcast::<S::u32s>() + self.starts.get(row)) & self.mask }
    }
}
