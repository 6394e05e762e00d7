//! Triangles.

use fearless_simd::f64x2;
use fearless_simd::prelude::*;

use super::edge::Edge;
use super::line::{Line, downward};
use crate::graphics::kernels::Spans;
use crate::graphics::view::Bounds;
use crate::graphics::{Canvas, Color};
use crate::math::IVec2;
use crate::simd;

impl Canvas {
    /// Draws the three [lines](Self::line) between the corners.
    #[inline]
    pub fn triangle(&mut self, a: impl Into<IVec2>, b: impl Into<IVec2>, c: impl Into<IVec2>, color: Color) {
        self.outline_corners([a.into(), b.into(), c.into()], color);
    }

    /// Fills a triangle, its [outline](Self::triangle) included.
    #[inline]
    pub fn fill_triangle(&mut self, a: impl Into<IVec2>, b: impl Into<IVec2>, c: impl Into<IVec2>, color: Color) {
        self.fill_corners([a.into(), b.into(), c.into()], color);
    }

    fn fill_corners(&mut self, corners: [IVec2; 3], color: Color) {
        self.count_call();
        if let Some((target, visible)) = self.target(bounds(corners)) {
            Triangle::new(corners, &visible).fill(target, color.to_pixel());
        }
    }

    fn outline_corners(&mut self, corners: [IVec2; 3], color: Color) {
        self.count_call();
        let (visible, pixel) = (bounds(corners).within(self.window.clip), color.into());
        let Triangle { long, upper, lower } = Triangle::new(corners, &visible);
        for y in visible.top..visible.bottom {
            let row = (y - visible.top) as f64;
            let mut spans = [&long, &upper, &lower].map(|edge| {
                let span = edge.span(simd::baseline(), row);
                let crosses = edge.top <= row && row <= edge.last_row;
                if crosses {
                    (visible.left + span[0] as i64, visible.left + -span[1] as i64)
                } else {
                    (i64::MAX, i64::MIN)
                }
            });
            // From left to right, skipping what an earlier edge has covered.
            for (first, second) in [(0, 1), (1, 2), (0, 1)] {
                if spans[first].0 > spans[second].0 {
                    spans.swap(first, second);
                }
            }
            let mut covered = i64::MIN;
            for (left, right) in spans {
                self.fill_span(y, (left.max(covered), right), pixel);
                covered = covered.max(right);
            }
        }
    }
}

#[inline(always)]
fn bounds([a, b, c]: [IVec2; 3]) -> Bounds {
    Bounds {
        left: a.x.min(b.x).min(c.x).into(),
        top: a.y.min(b.y).min(c.y).into(),
        right: i64::from(a.x.max(b.x).max(c.x)) + 1,
        bottom: i64::from(a.y.max(b.y).max(c.y)) + 1,
    }
}

struct Triangle {
    /// From the top corner to the bottom one.
    long: Edge,
    upper: Edge,
    lower: Edge,
}

impl Triangle {
    fn new([a, b, c]: [IVec2; 3], visible: &Bounds) -> Self {
        let (a, b) = downward(a, b);
        let (b, c) = downward(b, c);
        let (a, b) = downward(a, b);
        let edge = |from, to| Edge::new(Line::new(from, to), visible.left, visible.top);
        Self { long: edge(a, c), upper: edge(a, b), lower: edge(b, c) }
    }
}

impl Spans for Triangle {
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, row: f64) -> f64x2<S> {
        let mut span = self.long.span(simd, row);
        if row <= self.upper.last_row {
            span = span.min(self.upper.span(simd, row));
        }
        if row >= self.upper.last_row {
            span = span.min(self.lower.span(simd, row));
        }
        span
    }
}
