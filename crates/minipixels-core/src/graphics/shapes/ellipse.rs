//! Circles and ellipses.

use super::Span;
use crate::graphics::view::Bounds;
use crate::graphics::{Canvas, Color};
use crate::math::{IRect, IVec2};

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
        self.fill_rows(bounds.top, bounds.bottom, color, &|band| {
            for y in band.bounds.top..band.bounds.bottom {
                band.cover(y, span(&bounds, y));
            }
        });
    }

    fn outline_oval(&mut self, bounds: Bounds, color: Color) {
        self.count_call();
        let pixel = color.into();
        for y in self.visible_rows(bounds.top, bounds.bottom) {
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

/// The pixels of row `y` whose centres are inside. The axes are a quarter of a pixel shorter than the box, which
/// rounds off the smallest circles.
#[inline(always)]
fn span(bounds: &Bounds, y: i64) -> Span {
    let (width, height) = (bounds.right - bounds.left, bounds.bottom - bounds.top);
    if width <= 0 || y < bounds.top || y >= bounds.bottom {
        return (0, 0);
    }
    // In half pixels from the middle.
    let down = (2 * (y - bounds.top) + 1 - height) as f64 / (height as f64 - 0.25);
    let reach = ((width as f64 - 0.25) * libm::sqrt(1.0 - down * down)) as i64;
    let inset = (width - reach) / 2;
    (bounds.left + inset, bounds.right - inset)
}
