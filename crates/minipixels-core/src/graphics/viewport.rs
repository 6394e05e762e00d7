//! Where the canvas goes in a window.

use crate::math::{IRect, IVec2};

/// How the canvas grows to fill a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScaleMode {
    /// The largest whole multiple that fits, so that every pixel has one size. A smaller window is as [`Fit`](Self::Fit).
    #[default]
    Integer,
    /// The largest size that fits and keeps the shape.
    Fit,
    /// The whole window, whatever its shape.
    Stretch,
}

/// The part of a window that shows the canvas. Presenters draw through it and the mouse is read through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    /// In the window's physical pixels, from its top-left corner. Empty when the window is.
    pub rect: IRect,
    canvas: IVec2,
}

impl Viewport {
    /// Centres a canvas in a window. Any sizes will do, zero too.
    pub fn new(canvas: IVec2, window: IVec2, mode: ScaleMode) -> Self {
        let window = window.max(IVec2::ZERO);
        let multiple = proportion(window.x, 1, canvas.x).min(proportion(window.y, 1, canvas.y));
        let size = match mode {
            ScaleMode::Stretch => window,
            ScaleMode::Integer if multiple > 0 => canvas * multiple,
            _ => window
                .min(IVec2::new(proportion(window.y, canvas.x, canvas.y), proportion(window.x, canvas.y, canvas.x))),
        };
        let spare = window - size;
        Self { rect: IRect::new(spare.x >> 1, spare.y >> 1, size.x, size.y), canvas }
    }

    /// The canvas pixel that is shown at a window pixel. Beside the picture it lies outside the canvas.
    pub fn to_canvas(&self, position: IVec2) -> IVec2 {
        // From the window pixel's centre, as the presenters sample.
        let center = (position - self.rect.position()) * 2 + 1;
        let span = self.rect.size() * 2;
        IVec2::new(proportion(center.x, self.canvas.x, span.x), proportion(center.y, self.canvas.y, span.y))
    }
}

/// `value * times / over`, rounded down. An `over` below 1 counts as 1.
#[inline(never)]
fn proportion(value: i32, times: i32, over: i32) -> i32 {
    (i64::from(value) * i64::from(times)).div_euclid(over.max(1).into()) as i32
}
