//! Triangles.

use super::line::Line;
use crate::graphics::{Canvas, Color};
use crate::math::IVec2;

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
        let (edges, top, bottom) = edges(corners);
        self.fill_rows(top, bottom, color, &|band| {
            for edge in &edges {
                let bottom = edge.bottom().min(band.bounds.bottom);
                if bottom > band.bounds.top {
                    let mut spans = edge.spans_from(band.bounds.top);
                    while spans.y < bottom {
                        band.cover(spans.y, spans.advance());
                    }
                }
            }
        });
    }

    fn outline_corners(&mut self, corners: [IVec2; 3], color: Color) {
        self.count_call();
        let ((edges, top, bottom), pixel) = (edges(corners), color.into());
        let rows = self.visible_rows(top, bottom);
        let mut walks = edges.map(|edge| (edge.spans_from(rows.start), edge.bottom()));
        for y in rows {
            let mut spans = [(i64::MAX, i64::MIN); 3];
            for (span, (walk, bottom)) in spans.iter_mut().zip(&mut walks) {
                if walk.y == y && y < *bottom {
                    *span = walk.advance();
                }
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

/// The edges, the top row and the row below the last.
fn edges([a, b, c]: [IVec2; 3]) -> ([Line; 3], i64, i64) {
    let (top, last) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
    ([Line::new(a, b), Line::new(b, c), Line::new(c, a)], top.into(), i64::from(last) + 1)
}
