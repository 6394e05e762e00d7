//! Triangles.

use super::line::Line;
use crate::graphics::{Canvas, Color};
use crate::math::IVec2;

impl Canvas {
    /// Draws the three [lines](Self::line) between the corners.
    #[inline]
    pub fn triangle(&mut self, a: impl Into<IVec2>, b: impl Into<IVec2>, c: impl Into<IVec2>, color: Color) {
        self.draw_triangle([a.into(), b.into(), c.into()], color, false);
    }

    /// Fills a triangle, its [outline](Self::triangle) included.
    #[inline]
    pub fn fill_triangle(&mut self, a: impl Into<IVec2>, b: impl Into<IVec2>, c: impl Into<IVec2>, color: Color) {
        self.draw_triangle([a.into(), b.into(), c.into()], color, true);
    }

    fn draw_triangle(&mut self, [a, b, c]: [IVec2; 3], color: Color, filled: bool) {
        self.count_call();
        let (edges, pixel) = ([Line::new(a, b), Line::new(b, c), Line::new(c, a)], color.into());
        for y in self.visible_rows(a.y.min(b.y).min(c.y).into(), i64::from(a.y.max(b.y).max(c.y)) + 1) {
            let mut spans = [(i64::MAX, i64::MIN); 3];
            for (span, edge) in spans.iter_mut().zip(&edges) {
                *span = edge.span(y).unwrap_or(*span);
            }
            if filled {
                let [p, q, r] = spans;
                self.fill_span(y, (p.0.min(q.0).min(r.0), p.1.max(q.1).max(r.1)), pixel);
                continue;
            }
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
