//! Rotated sprites.

use core::mem::MaybeUninit;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::{Fetch, Mapping, RowTable, Sampling, Walk, centers, look_up};
use crate::graphics::kernels::first_lanes;
use crate::math::clamp;
use crate::simd;

/// Draws by any mapping. Beyond the source it is transparent.
pub fn rotate(sampling: &Sampling<'_>) {
    // SAFETY: the kernel is safe.
    unsafe { simd::dispatch!(rotate_with(sampling: &Sampling<'_>)) }
}

#[inline(always)]
fn rotate_with<S: Simd>(simd: S, sampling: &Sampling<'_>) {
    let (Mapping { first, shift, right, down, anchor }, walk) = (*sampling.mapping, *sampling.walk);
    let (width, height) = (walk.size.x as f32, walk.size.y as f32);
    let (across, downward) =
        (Crossing::new::<S>(right.x, down.x, anchor.x, width), Crossing::new::<S>(right.y, down.y, anchor.y, height));
    let (mut row_u, mut row_v, mut top) = (RowTable(MaybeUninit::uninit()), RowTable(MaybeUninit::uninit()), 0);
    while top < sampling.target.height {
        let (rows, mut row, mut x) = (sampling.band_from(top), 0, 0);
        while row < rows {
            let y = centers(simd, first.y, top + row) - shift.y;
            // SAFETY: the row is within the band.
            unsafe {
                row_u.set::<S>(row, (y * down.x + anchor.x).bitcast());
                row_v.set::<S>(row, (y * down.y + anchor.y).bitcast());
            }
            row += S::u32s::LEN;
        }
        let top_center = first.y + top as i32 as f32 - shift.y;
        while x < sampling.target.width {
            let columns = centers(simd, first.x, x) - shift.x;
            let (a, b) = (across.rows(columns[0]), downward.rows(columns[0]));
            let limited =
                |low: f32, y: f32, high: f32| clamp(clamp(y, low, high) - top_center + 1.0, 0.0, rows as i32 as f32);
            let (start, end) = (limited(b.start, a.start, f32::MAX), limited(f32::MIN, a.end, b.end));
            // SAFETY: both have been limited to the band.
            let crossed = unsafe { start.to_int_unchecked::<i32>() as usize..end.to_int_unchecked::<i32>() as usize };
            if crossed.start < crossed.end {
                let mask = first_lanes(simd, sampling.target.width - x);
                let limits = [mask & width.to_bits(), mask & height.to_bits()];
                let rotated =
                    Rotated { walk, rows: [&row_u, &row_v], columns: [columns * right.x, columns * right.y], limits };
                // SAFETY: the rows are set.
                unsafe { sampling.paint_strip(simd, x, top, crossed, rotated) };
            }
            x += S::u32s::LEN;
        }
        top += rows;
    }
}

/// Where strips cross the space between two opposite edges of a rotated sprite.
struct Crossing {
    slope: f32,
    middle: f32,
    reach: f32,
}

impl Crossing {
    /// In the sprite's pixels, and far more than rounding moves anything.
    const MARGIN: f32 = 0.125;

    #[inline(always)]
    fn new<S: Simd>(right: f32, down: f32, anchor: f32, length: f32) -> Self {
        let per_row = 1.0 / if down == 0.0 { 1e-12 } else { down };
        let half_strip = right * ((S::u32s::LEN - 1) as f32 * 0.5);
        Self {
            slope: -right * per_row,
            middle: (length * 0.5 - anchor - half_strip) * per_row,
            reach: (length * 0.5 + half_strip.abs() + Self::MARGIN) * per_row.abs(),
        }
    }

    /// The centres of the rows, for the strip whose first column has this centre.
    #[inline(always)]
    fn rows(&self, x: f32) -> Range<f32> {
        let middle = self.middle + self.slope * x;
        middle - self.reach..middle + self.reach
    }
}

struct Rotated<'a, S: Simd> {
    walk: Walk<'a>,
    rows: [&'a RowTable; 2],
    columns: [S::f32s; 2],
    /// The bits of the sprite's size; 0 in lanes beyond the target.
    limits: [S::u32s; 2],
}

impl<S: Simd> Fetch<S> for Rotated<'_, S> {
    #[inline(always)]
    unsafe fn fetch(&self, simd: S, row: usize) -> S::u32s {
        // SAFETY: the caller's promise.
        let (u, v) = unsafe { (self.rows[0].get(row), self.rows[1].get(row)) };
        let (u, v) = (self.columns[0] + f32::from_bits(u), self.columns[1] + f32::from_bits(v));
        // As whole numbers, floats that are negative or NaN are larger than any size.
        let outside = u.bitcast::<S::u32s>().simd_ge(self.limits[0]) | v.bitcast::<S::u32s>().simd_ge(self.limits[1]);
        let places = S::i32s::truncate_from(u) | (S::i32s::truncate_from(v) << 16);
        let steps = S::i32s::splat(simd, self.walk.step.x & 0xFFFF | self.walk.step.y << 16);
        let indices = places.bitcast::<S::i16s>().pairwise_dot_product(steps.bitcast::<S::i16s>()) + self.walk.start;
        // SAFETY: each index is a pixel of the walk, or 0.
        unsafe { look_up(simd, self.walk.buffer, outside.select(S::u32s::splat(simd, 0), indices.bitcast())) }
    }
}
