//! How a picture is cut into frames.

use minipixels_core::math::IRect;

use super::json::{Fields, Node};
use crate::pictures::MAX_SIDE;

/// A `sheet` object, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetLayout {
    /// Above 0.
    pub frame_width: u32,
    /// Above 0.
    pub frame_height: u32,
    /// Between frames.
    pub spacing: u32,
    /// Around all frames, on each side.
    pub margin: u32,
}

impl SheetLayout {
    /// Reads the key `sheet` of an asset.
    pub(crate) fn read(asset: &mut Fields) -> Option<Self> {
        asset.get("sheet")?.object(asset.files, |fields| {
            let pixels = |least: u32| move |node: Node| node.integer(least..=MAX_SIDE as u32);
            let frame_width = fields.required("frameWidth", "16", pixels(1));
            let frame_height = fields.required("frameHeight", "16", pixels(1));
            let spacing = fields.optional("spacing", pixels(0)).unwrap_or(0);
            let margin = fields.optional("margin", pixels(0)).unwrap_or(0);
            Some(Self { frame_width: frame_width?, frame_height: frame_height?, spacing, margin })
        })
    }

    /// The columns and rows in a picture of that size, each at least 1.
    pub fn grid(self, width: u32, height: u32) -> (u32, u32) {
        let count = |side: u32, frame| (side + self.spacing).saturating_sub(2 * self.margin) / (frame + self.spacing);
        (count(width, self.frame_width).max(1), count(height, self.frame_height).max(1))
    }

    /// Every frame in a picture of that size, row by row.
    pub fn frames(self, width: u32, height: u32) -> impl ExactSizeIterator<Item = IRect> {
        let (columns, rows) = self.grid(width, height);
        (0..columns * rows).map(move |index| {
            let start = |count: u32, frame: u32| (self.margin + count * (frame + self.spacing)) as i32;
            let (x, y) = (start(index % columns, self.frame_width), start(index / columns, self.frame_height));
            IRect::new(x, y, self.frame_width as i32, self.frame_height as i32)
        })
    }

    /// The size that a picture would need for its frames to fill it exactly.
    pub(crate) fn exact_size(self, width: u32, height: u32) -> (u32, u32) {
        let (columns, rows) = self.grid(width, height);
        let side = |count, frame| count * (frame + self.spacing) - self.spacing + 2 * self.margin;
        (side(columns, self.frame_width), side(rows, self.frame_height))
    }
}
