//! Lines and shapes. Each puts every pixel down once, so translucent colours come out even.

mod ellipse;
mod line;
mod triangle;

use core::ops::Range;

use super::kernels;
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

    /// The rows from `top` up to `bottom` that are within the clip.
    fn visible_rows(&self, top: i64, bottom: i64) -> Range<i64> {
        top.max(self.window.clip.top)..bottom.min(self.window.clip.bottom)
    }

    /// Fills a shape with one span a row, a band at a time.
    fn fill_rows(&mut self, top: i64, bottom: i64, color: Color, trace: &dyn Fn(&mut Band)) {
        self.count_call();
        let (clip, mut rows) = (self.window.clip, self.visible_rows(top, bottom));
        while !rows.is_empty() {
            let bounds = Bounds { top: rows.start, bottom: rows.end.min(rows.start + BAND as i64), ..clip };
            let mut band = Band { bounds, spans: [[i32::MAX, 0]; BAND] };
            trace(&mut band);
            if let Some(target) = self.target(bounds) {
                kernels::fill_spans(target, &band.spans, color.into());
            }
            rows.start = bounds.bottom;
        }
    }
}

const BAND: usize = 32;

/// Some rows of a filled shape.
struct Band {
    bounds: Bounds,
    /// Counted from the left of the bounds.
    spans: [[i32; 2]; BAND],
}

impl Band {
    /// Widens the span of one of the band's rows to cover another.
    #[inline(always)]
    fn cover(&mut self, y: i64, (left, right): Span) {
        let span = &mut self.spans[(y - self.bounds.top) as usize % BAND];
        span[0] = i64::from(span[0]).min(left - self.bounds.left).max(0) as i32;
        span[1] = i64::from(span[1]).max(right - self.bounds.left).min(i32::MAX.into()) as i32;
    }
}
