//! Tests between points, rectangles, circles and segments.
//!
//! They work in `f64`, where the products of pixel coordinates have no rounding error.

use crate::math::{IRect, Rect, Vec2, clamp};

/// A disc. Its rim is outside, so circles that only touch do not collide.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// Half of the width.
    pub radius: f32,
}

impl Circle {
    /// A circle from its middle and radius.
    pub fn new(center: impl Into<Vec2>, radius: f32) -> Self {
        Self { center: center.into(), radius }
    }
}

/// A straight line between two points, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
}

impl Segment {
    /// A segment from its ends.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// The point on it that is nearest to `point`.
    pub fn closest_point(self, point: impl Into<Vec2>) -> Vec2 {
        let line = self.to - self.from;
        self.from.lerp(self.to, clamp((point.into() - self.from).dot(line) / line.length_squared(), 0.0, 1.0))
    }

    /// The point where two segments cross. Parallel ones have none, even where they overlap.
    pub fn crossing(self, other: Self) -> Option<Vec2> {
        let (start, end) = (other.side(self.from), other.side(self.to));
        (start != end && self.collides(other)).then(|| self.from.lerp(self.to, (start / (start - end)) as f32))
    }

    /// Twice the area of the triangle with `point`; its sign tells the side of the line.
    fn side(self, point: Vec2) -> f64 {
        let (line, offset) = (between(self.from, self.to), between(self.from, point));
        line[0] * offset[1] - line[1] * offset[0]
    }

    /// For each axis, the part of the way (0 at the start, 1 at the end) over which the line is between the edges
    /// of `rect`. `None` if it runs beside the rectangle.
    pub(super) fn spans(self, rect: Rect) -> Option<[(f64, f64); 2]> {
        let (line, near) = (between(self.from, self.to), between(self.from, rect.position()));
        let span = |line: f64, near: f64, size: f32| {
            let far = near + f64::from(size);
            if line == 0.0 {
                return (near <= 0.0 && far > 0.0).then_some((f64::NEG_INFINITY, f64::INFINITY));
            }
            (size > 0.0).then(|| if line > 0.0 { (near / line, far / line) } else { (far / line, near / line) })
        };
        Some([span(line[0], near[0], rect.w)?, span(line[1], near[1], rect.h)?])
    }
}

/// Whether two shapes share a point. Every pair of [`Vec2`], [`Rect`], [`IRect`], [`Circle`] and [`Segment`] has it,
/// apart from two points.
///
/// ```
/// # use minipixels_core::{math::IRect, world::{Circle, Collide, Segment}};
/// let enemy = IRect::new(10, 10, 8, 8);
/// assert!(Circle::new((8, 14), 3.0).collides(enemy));
/// assert!(!Segment::new((0, 15), (15, 0)).collides(enemy));
/// ```
pub trait Collide<Other> {
    /// Whether the two share a point.
    fn collides(self, other: Other) -> bool;
}

impl Collide<Rect> for Rect {
    fn collides(self, other: Rect) -> bool {
        self.overlaps(other)
    }
}

impl Collide<Vec2> for Rect {
    fn collides(self, point: Vec2) -> bool {
        self.contains(point)
    }
}

impl Collide<Vec2> for Circle {
    fn collides(self, point: Vec2) -> bool {
        closer_than(self.center, point, self.radius.into())
    }
}

impl Collide<Circle> for Circle {
    fn collides(self, other: Circle) -> bool {
        closer_than(self.center, other.center, f64::from(self.radius) + f64::from(other.radius))
    }
}

impl Collide<Rect> for Circle {
    fn collides(self, rect: Rect) -> bool {
        !rect.is_empty() && self.collides(self.center.clamp(rect.position(), rect.position() + rect.size()))
    }
}

impl Collide<Vec2> for Segment {
    fn collides(self, point: Vec2) -> bool {
        self.side(point) == 0.0 && dot(between(point, self.from), between(point, self.to)) <= 0.0
    }
}

impl Collide<Segment> for Segment {
    fn collides(self, other: Segment) -> bool {
        let straddles = |line: Self, ends: Self| line.side(ends.from) * line.side(ends.to) < 0.0;
        let holds_an_end = |line: Self, ends: Self| line.collides(ends.from) || line.collides(ends.to);
        (straddles(self, other) && straddles(other, self)) || holds_an_end(self, other) || holds_an_end(other, self)
    }
}

impl Collide<Circle> for Segment {
    fn collides(self, circle: Circle) -> bool {
        let line = between(self.from, self.to);
        let (length_squared, progress) = (dot(line, line), dot(line, between(self.from, circle.center)));
        if progress <= 0.0 || progress >= length_squared {
            return circle.collides(self.from) || circle.collides(self.to);
        }
        let (area, radius) = (self.side(circle.center), f64::from(circle.radius.max(0.0)));
        area * area < radius * radius * length_squared
    }
}

impl Collide<Rect> for Segment {
    fn collides(self, rect: Rect) -> bool {
        let Some([x, y]) = self.spans(rect) else { return false };
        let (enter, leave) = (x.0.max(y.0).max(0.0), x.1.min(y.1).min(1.0));
        // A segment that meets the rectangle in one point does so at an end of its own or at a corner.
        enter < leave || rect.contains(self.from) || rect.contains(self.to) || self.collides(rect.position())
    }
}

macro_rules! either_way_round {
    ($($first:ty, $second:ty;)*) => {$(
        impl Collide<$first> for $second {
            fn collides(self, other: $first) -> bool {
                other.collides(self)
            }
        }
    )*};
}

macro_rules! whole_pixels_too {
    ($($shape:ty),*) => {$(
        impl Collide<$shape> for IRect {
            fn collides(self, other: $shape) -> bool {
                Rect::from(self).collides(other)
            }
        }
    )*};
}

whole_pixels_too!(Vec2, Rect, IRect, Circle, Segment);
either_way_round! {
    Rect, Vec2; Circle, Vec2; Circle, Rect; Segment, Vec2; Segment, Circle; Segment, Rect;
    IRect, Vec2; IRect, Rect; IRect, Circle; IRect, Segment;
}

fn between(from: Vec2, to: Vec2) -> [f64; 2] {
    [f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y)]
}

fn dot(first: [f64; 2], second: [f64; 2]) -> f64 {
    first[0] * second[0] + first[1] * second[1]
}

fn closer_than(first: Vec2, second: Vec2, distance: f64) -> bool {
    let offset = between(first, second);
    distance > 0.0 && dot(offset, offset) < distance * distance
}
