//! Offsets and clip rectangles.

use core::ops::{Deref, DerefMut};

use super::kernels::{SLACK, Target};
use super::{Canvas, Image};
use crate::math::{IRect, IVec2, Vec2};

/// The edges of a half-open rectangle, wide enough that no sum of coordinates overflows.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Bounds {
    #[inline(always)]
    pub const fn new(left: i64, top: i64, width: i64, height: i64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    #[inline(always)]
    pub const fn contains(self, x: i64, y: i64) -> bool {
        x >= self.left && x < self.right && y >= self.top && y < self.bottom
    }
}

impl From<IRect> for Bounds {
    #[inline(always)]
    fn from(rect: IRect) -> Self {
        Self::new(rect.x.into(), rect.y.into(), rect.w.into(), rect.h.into())
    }
}

/// The part of a canvas that drawing reaches, in the coordinates that drawing uses.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub clip: Bounds,
    /// The index that the point 0,0 would have, wrapping.
    origin: usize,
}

impl Window {
    pub fn whole(size: IVec2) -> Self {
        Self { clip: Bounds::new(0, 0, size.x.into(), size.y.into()), origin: SLACK }
    }

    #[inline(always)]
    pub fn index(&self, stride: u16, x: i64, y: i64) -> usize {
        self.origin.wrapping_add((y as usize).wrapping_mul(stride.into())).wrapping_add(x as usize)
    }

    /// The pixels of `visible`, which must lie within the clip; none if it is empty.
    #[inline(always)]
    pub fn target<'a>(&self, image: &'a mut Image, visible: Bounds) -> Option<Target<'a>> {
        if visible.is_empty() {
            return None;
        }
        Some(Target {
            start: self.index(image.width, visible.left, visible.top),
            stride: image.width.into(),
            width: (visible.right - visible.left) as usize,
            height: (visible.bottom - visible.top) as usize,
            buffer: &mut image.buffer,
        })
    }
}

/// The point of the world that a view shows at the canvas's top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewpoint(pub IVec2);

impl From<IVec2> for Viewpoint {
    fn from(corner: IVec2) -> Self {
        Self(corner)
    }
}

impl From<Vec2> for Viewpoint {
    fn from(corner: Vec2) -> Self {
        Self(corner.floor())
    }
}

impl From<(i32, i32)> for Viewpoint {
    fn from(corner: (i32, i32)) -> Self {
        Self(corner.into())
    }
}

/// A canvas with another offset or clip, until this is dropped. It has every method of [`Canvas`].
#[must_use = "the offset and clip last only as long as the view"]
pub struct View<'a> {
    canvas: &'a mut Canvas,
    outer: Window,
}

impl Canvas {
    /// Draws in world coordinates: `viewpoint`, such as `&camera`, appears where 0,0 was.
    #[inline]
    pub fn view(&mut self, viewpoint: impl Into<Viewpoint>) -> View<'_> {
        self.scrolled(viewpoint.into().0)
    }

    /// Draws only inside a rectangle, with coordinates unchanged.
    #[inline]
    pub fn clip(&mut self, rect: impl Into<IRect>) -> View<'_> {
        let outer = self.window;
        self.window.clip = outer.clip.within(rect.into().into());
        View { canvas: self, outer }
    }

    /// Draws only inside a rectangle, whose top-left corner becomes 0,0: a panel, or one half of a split screen.
    pub fn area(&mut self, rect: impl Into<IRect>) -> View<'_> {
        let rect = rect.into();
        let view = self.clip(rect);
        view.canvas.scroll(-i64::from(rect.x), -i64::from(rect.y));
        view
    }

    /// The rectangle that drawing reaches, in the current coordinates.
    pub fn visible(&self) -> IRect {
        let Bounds { left, top, right, bottom } = self.window.clip;
        IRect::new(left as i32, top as i32, (right - left).max(0) as i32, (bottom - top).max(0) as i32)
    }

    fn scrolled(&mut self, corner: IVec2) -> View<'_> {
        let outer = self.window;
        self.scroll(corner.x.into(), corner.y.into());
        View { canvas: self, outer }
    }

    fn scroll(&mut self, x: i64, y: i64) {
        let Bounds { left, top, right, bottom } = self.window.clip;
        let clip = Bounds { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
        self.window = Window { clip, origin: self.index(-x, -y) };
    }
}

impl Deref for View<'_> {
    type Target = Canvas;

    #[inline]
    fn deref(&self) -> &Canvas {
        self.canvas
    }
}

impl DerefMut for View<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Canvas {
        self.canvas
    }
}

impl Drop for View<'_> {
    #[inline]
    fn drop(&mut self) {
        self.canvas.window = self.outer;
    }
}
