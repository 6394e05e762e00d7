//! Circles and ellipses.

use fearless_simd::f64x2;
use fearless_simd::prelude::*;

use super::Span;
use crate::graphics::kernels::Spans;
use crate::graphics::view::Bounds;
use crate::graphics::{Canvas, Color};
use crate::math::{IRect, IVec2};
use crate::simd;

impl Canvas {
    /// Draws the outermost pixels of [`fill_circle`](Self::fill_circle).
    #[inline]
    pub fn circle(&mut self, center: impl Into<IVec2>, radius: i32, color: Color) {
        self.outline_oval(circle_bounds(center.into(), radius), color);
    }

    /// Fills a circle that is `2 * radius + 1` pixels across.
    #[inline]
    pub fn fill_circle(&mut self, center: impl Into<IVec2>, radius: i32, color: Color) {
        self.fill_oval(circle_bounds(center.into(), radius), color);
    }

    /// Draws the outermost pixels of [`fill_ellipse`](Self::fill_ellipse).
    #[inline]
    pub fn ellipse(&mut self, rect: impl Into<IRect>, color: Color) {
        self.outline_oval(rect.into().into(), color);
    }

    /// Fills the ellipse that fits a rectangle.
    #[inline]
    pub fn fill_ellipse(&mut self, rect: impl Into<IRect>, color: Color) {
        self.fill_oval(rect.into().into(), color);
    }

    fn fill_oval(&mut self, bounds: Bounds, color: Color) {
        self.count_call();
        if let Some((target, visible)) = self.target(bounds) {
            Oval::new(&bounds, visible.left, visible.top).fill(target, color.to_pixel());
        }
    }

    fn outline_oval(&mut self, bounds: Bounds, color: Color) {
        self.count_call();
        let pixel = color.into();
        let visible = bounds.within(self.window.clip);
        for y in visible.top..visible.bottom {
            let (left, right) = span(&bounds, y);
            // Of the rows above and below, the one further from the middle is the narrower.
            let narrower = span(&bounds, if 2 * y < bounds.top + bounds.bottom - 1 { y - 1 } else { y + 1 });
            let (hole_left, hole_right) = (narrower.0.max(left + 1), narrower.1.min(right - 1));
            if hole_left < hole_right {
                self.fill_span(y, (left, hole_left), pixel);
                self.fill_span(y, (hole_right, right), pixel);
            } else {
                self.fill_span(y, (left, right), pixel);
            }
        }
    }
}

fn circle_bounds(center: IVec2, radius: i32) -> Bounds {
    let radius = i64::from(radius);
    Bounds::new(i64::from(center.x) - radius, i64::from(center.y) - radius, 2 * radius + 1, 2 * radius + 1)
}

/// The pixels whose centres are inside. The axes are a quarter of a pixel shorter than the box, which rounds off the
/// smallest circles.
struct Oval {
    /// From the corner that spans count from.
    middle: [f64; 2],
    half_width: f64,
    per_half_height: f64,
}

impl Oval {
    #[inline(always)]
    fn new(bounds: &Bounds, left: i64, top: i64) -> Self {
        let Bounds { left: x, top: y, right, bottom } = *bounds;
        Self {
            middle: [(x + right + 1 - 2 * left) as f64 * 0.5, (y + bottom - 1 - 2 * top) as f64 * 0.5],
            half_width: ((right - x) as f64 - 0.25) * 0.5,
            per_half_height: 2.0 / ((bottom - y) as f64 - 0.25),
        }
    }
}

impl Spans for Oval {
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, row: f64) -> f64x2<S> {
        let ([x, y], down) = (self.middle, self.per_half_height);
        let down = (row - y) * down;
        f64x2::load_array(simd, [x, -x]) - f64x2::splat(simd, 1.0 - down * down).sqrt() * self.half_width
    }
}

/// The pixels of row `y`.
fn span(bounds: &Bounds, y: i64) -> Span {
    if bounds.right <= bounds.left || y < bounds.top || y >= bounds.bottom {
        return (0, 0);
    }
    let span = Oval::new(bounds, bounds.left, y).span(simd::baseline(), 0.0);
    (bounds.left + span[0] as i64, bounds.left + -span[1] as i64)
}
