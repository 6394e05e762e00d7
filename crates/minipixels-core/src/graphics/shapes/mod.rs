//! Lines and shapes. Each puts every pixel down once, so translucent colours come out even.

mod edge;
mod ellipse;
mod line;
mod triangle;

use super::view::Bounds;
use super::{Canvas, Color, Pixel};
use crate::math::IRect;

/// Columns from the first up to, but not including, the second.
type Span = (i64, i64);

impl Canvas {
    /// Draws the outermost pixels of a rectangle.
    #[inline]
    pub fn rect(&mut self, rect: impl Into<IRect>, color: Color) {
        self.outline_rect(rect.into().into(), color.into());
    }

    fn outline_rect(&mut self, outer: Bounds, pixel: Pixel) {
        self.count_call();
        let Bounds { left, top, right, bottom } = outer;
        if right - left <= 2 || bottom - top <= 2 {
            return self.fill(outer, pixel);
        }
        let sides = Bounds { top: top + 1, bottom: bottom - 1, ..outer };
        self.fill(Bounds { bottom: top + 1, ..outer }, pixel);
        self.fill(Bounds { right: left + 1, ..sides }, pixel);
        self.fill(Bounds { left: right - 1, ..sides }, pixel);
        self.fill(Bounds { top: bottom - 1, ..outer }, pixel);
    }

    #[inline(always)]
    fn fill_span(&mut self, y: i64, (left, right): Span, pixel: Pixel) {
        self.fill(Bounds { left, top: y, right, bottom: y + 1 }, pixel);
    }
}
