//! Half-open rectangles: the left and top edges are inside, the right and bottom ones are not.

use core::ops::{Add, Sub};

use super::{IVec2, Vec2};

macro_rules! rectangle {
    ($(#[$meta:meta])* $rect:ident, $vector:ty, $scalar:ty, $wide:ty, $add:expr, $sub:expr) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $rect {
            /// The left edge.
            pub x: $scalar,
            /// The top edge.
            pub y: $scalar,
            /// The width.
            pub w: $scalar,
            /// The height.
            pub h: $scalar,
        }

        impl $rect {
            /// A rectangle from its top-left corner, width and height.
            pub const fn new(x: $scalar, y: $scalar, w: $scalar, h: $scalar) -> Self {
                Self { x, y, w, h }
            }

            /// A rectangle from its top-left corner and its size.
            #[inline]
            pub fn at(position: impl Into<$vector>, size: impl Into<$vector>) -> Self {
                let (position, size) = (position.into(), size.into());
                Self::new(position.x, position.y, size.x, size.y)
            }

            /// A rectangle from its centre and its size.
            #[inline]
            pub fn around(center: impl Into<$vector>, size: impl Into<$vector>) -> Self {
                let size = size.into();
                Self::at(center.into() - size / 2 as $scalar, size)
            }

            /// The top-left corner.
            pub const fn position(self) -> $vector {
                <$vector>::new(self.x, self.y)
            }

            /// The width and height.
            pub const fn size(self) -> $vector {
                <$vector>::new(self.w, self.h)
            }

            /// The right edge, which is outside.
            #[inline]
            pub fn right(self) -> $scalar {
                $add(self.x, self.w)
            }

            /// The bottom edge, which is outside.
            #[inline]
            pub fn bottom(self) -> $scalar {
                $add(self.y, self.h)
            }

            /// The middle.
            #[inline]
            pub fn center(self) -> $vector {
                self.position() + self.size() / 2 as $scalar
            }

            /// Whether it has no area.
            #[inline]
            pub const fn is_empty(self) -> bool {
                !(self.w > 0 as $scalar && self.h > 0 as $scalar)
            }

            /// Whether the point is inside.
            #[inline]
            pub fn contains(self, point: impl Into<$vector>) -> bool {
                let point = point.into();
                (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
            }

            /// Whether the two share any area. Touching edges do not count.
            #[inline]
            pub fn overlaps(self, other: Self) -> bool {
                let meet = |start: $scalar, length: $scalar, other_start: $scalar, other_length: $scalar| {
                    let (start, other_start) = (<$wide>::from(start), <$wide>::from(other_start));
                    let (end, other_end) = (start + <$wide>::from(length), other_start + <$wide>::from(other_length));
                    start < other_end && other_start < end && length > 0 as $scalar && other_length > 0 as $scalar
                };
                meet(self.x, self.w, other.x, other.w) && meet(self.y, self.h, other.y, other.h)
            }

            /// The shared area; [empty](Self::is_empty) when there is none.
            pub fn intersection(self, other: Self) -> Self {
                let (x, y) = (self.x.max(other.x), self.y.max(other.y));
                let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
                Self::new(x, y, $sub(right.max(x), x), $sub(bottom.max(y), y))
            }

            /// The smallest rectangle around both.
            pub fn union(self, other: Self) -> Self {
                let (x, y) = (self.x.min(other.x), self.y.min(other.y));
                let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
                Self::new(x, y, $sub(right, x), $sub(bottom, y))
            }

            /// The rectangle moved by an offset.
            #[inline]
            pub fn moved(self, offset: impl Into<$vector>) -> Self {
                Self::at(self.position() + offset.into(), self.size())
            }

            /// The rectangle with each edge pushed out by `margin`, or in when that is negative.
            #[inline]
            pub fn grown(self, margin: $scalar) -> Self {
                Self::at(self.position() - margin, self.size() + margin + margin)
            }
        }

        impl From<($scalar, $scalar, $scalar, $scalar)> for $rect {
            #[inline]
            fn from((x, y, w, h): ($scalar, $scalar, $scalar, $scalar)) -> Self {
                Self::new(x, y, w, h)
            }
        }
    };
}

rectangle!(
    /// A rectangle with fractions. Its left and top edges are inside, its right and bottom edges are not.
    Rect, Vec2, f32, f32, f32::add, f32::sub
);
rectangle!(
    /// A rectangle of whole pixels or tiles. Its left and top edges are inside, its right and bottom edges are not.
    #[derive(Eq, Hash)]
    IRect, IVec2, i32, i64, i32::saturating_add, i32::saturating_sub
);

impl From<IRect> for Rect {
    #[inline]
    fn from(rect: IRect) -> Self {
        Self::at(rect.position(), rect.size())
    }
}

/// Floors the corner and the size apart, so that a moving box keeps its size on screen.
impl From<Rect> for IRect {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::at(rect.position(), rect.size())
    }
}

impl From<(f32, f32, f32, f32)> for IRect {
    #[inline]
    fn from(parts: (f32, f32, f32, f32)) -> Self {
        Rect::from(parts).into()
    }
}
