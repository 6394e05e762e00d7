//! Lines as the edges of shapes.

use fearless_simd::f64x2;
use fearless_simd::prelude::*;

use super::line::Line;
use crate::graphics::kernels::Spans;

/// A line's pixels on each of its rows.
pub(super) struct Edge {
    pub top: f64,
    pub last_row: f64,
    ends: [f64; 2],
    slopes: [f64; 2],
    limits: [f64; 2],
}

impl Edge {
    /// Counted from `left, top`.
    #[inline(always)]
    pub fn new(line: Line, left: i64, top: i64) -> Self {
        let Line { x, y, direction, across, down } = line;
        // A level line is one row of a line that is twice as long.
        let (run, rise) = if down == 0 { (2 * across + 2, 1) } else { (across, down) };
        // Whole numbers take the line as far as the top, and from there a double is exact.
        let skipped = (top - y).max(0).min(down as i64) as u64;
        let (whole, rest) = if skipped == 0 { (0, 0) } else { (skipped * run / rise, skipped * run % rise) };
        // A steep line has one pixel a row. A shallow one runs on until the next row's first.
        let (is_steep, per_row) = (rise >= run, 1.0 / rise as i64 as f64);
        let slope = run as i64 as f64 * per_row;
        let last = ((rest + if is_steep { rise / 2 } else { run - run / 2 - 1 }) as i64 as f64 + 0.5) * per_row;
        let first = if is_steep { last } else { last - slope + 1.0 };
        let (start, far) = ((x - left + direction * whole as i64) as f64, x + direction * across as i64);
        let (ends, slope) = if direction > 0 {
            ([start + first, -1.0 - start - last], slope)
        } else {
            ([start + 1.0 - last, first - 2.0 - start], -slope)
        };
        Self {
            top: (y + skipped as i64 - top) as f64,
            last_row: (y + down as i64 - top) as f64,
            ends,
            slopes: [slope, -slope],
            limits: [(x.min(far) - left) as f64 + 0.5, (left - x.max(far)) as f64 - 1.5],
        }
    }
}

impl Spans for Edge {
    /// For a row from `top` to `last_row`.
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, row: f64) -> f64x2<S> {
        let ends = f64x2::load_array(simd, self.slopes) * (row - self.top) + f64x2::load_array(simd, self.ends);
        ends.max(f64x2::load_array(simd, self.limits))
    }
}
