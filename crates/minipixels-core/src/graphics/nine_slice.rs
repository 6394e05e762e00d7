//! Panels that grow without stretching their borders.

use super::sprite::{DIAGONAL, FLIP_X, FLIP_Y, HAS_PIVOT};
use super::{Canvas, Color, Sprite};
use crate::math::{IRect, IVec2};

/// A picture whose corners stay as they are while its edges and middle repeat. Made by [`Sprite::nine_slice`].
///
/// It keeps the sprite's colour modifiers, and ignores its pivot, flips, scale and rotation.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct NineSlice<'a> {
    sprite: Sprite<'a>,
    /// Left, top, right and bottom.
    borders: [i32; 4],
}

impl<'a> NineSlice<'a> {
    pub(super) const fn new(sprite: Sprite<'a>, borders: [i32; 4]) -> Self {
        let flags = sprite.flags & !(FLIP_X | FLIP_Y | DIAGONAL | HAS_PIVOT);
        Self { sprite: Sprite { flags, pivot: [0; 2], transform: None, ..sprite }, borders }
    }

    /// Multiplies every colour, and its alpha, by this one.
    pub const fn tint(self, color: Color) -> Self {
        Self { sprite: self.sprite.tint(color), ..self }
    }
}

/// A border or the middle, along one axis.
#[derive(Clone, Copy)]
struct Band {
    source: i32,
    source_length: i32,
    start: i64,
    end: i64,
}

impl Band {
    fn three(source_length: i32, [first, last]: [i32; 2], start: i32, length: i32) -> [Self; 3] {
        let first = first.clamp(0, source_length);
        let last = last.clamp(0, source_length - first);
        let middle = source_length - first - last;
        // Borders that do not fit share the length, each keeping its outer side.
        let length = length.max(0);
        let head = if length < first + last { length * first / (first + last) } else { first };
        let tail = last.min(length - head);
        let band = |source, source_length, from: i32, to: i32| Self {
            source,
            source_length,
            start: i64::from(start) + i64::from(from),
            end: i64::from(start) + i64::from(to),
        };
        [
            band(0, head, 0, head),
            band(first, middle, head, length - tail),
            band(source_length - tail, tail, length - tail, length),
        ]
    }

    /// The position and length of each copy that reaches into `low..high`.
    fn copies(self, low: i64, high: i64) -> impl Iterator<Item = (i32, i32)> {
        let step = i64::from(self.source_length);
        let end = if step > 0 { self.end.min(high).min(i32::MAX.into()) } else { self.start };
        let first = self.start + (low - self.start).max(0) / step.max(1) * step;
        (first..end).step_by(step.max(1) as usize).map(move |at| (at as i32, step.min(self.end - at) as i32))
    }
}

impl Canvas {
    /// Fills a rectangle with a panel.
    pub fn panel(&mut self, panel: NineSlice<'_>, rect: impl Into<IRect>) {
        self.draw_panel(&panel, rect.into());
    }

    fn draw_panel(&mut self, panel: &NineSlice<'_>, rect: IRect) {
        self.count_call();
        let (sprite, clip) = (panel.sprite, self.window.clip);
        let [left, top, right, bottom] = panel.borders;
        for row in Band::three(sprite.height(), [top, bottom], rect.y, rect.h) {
            for column in Band::three(sprite.width(), [left, right], rect.x, rect.w) {
                for (y, height) in row.copies(clip.top, clip.bottom) {
                    for (x, width) in column.copies(clip.left, clip.right) {
                        self.draw_uncounted(&sprite.region(column.source, row.source, width, height), IVec2::new(x, y));
                    }
                }
            }
        }
    }
}
