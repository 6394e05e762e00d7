//! Offsets and clip rectangles.

use core::ops::{Deref, DerefMut};

use super::Canvas;
use super::kernels::{SLACK, Target};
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
    pub const fn encloses(&self, inner: Self) -> bool {
        inner.left >= self.left && inner.top >= self.top && inner.right <= self.right && inner.bottom <= self.bottom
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
    /// Never beyond the canvas.
    pub clip: Bounds,
    /// The index that the point 0,0 would have, wrapping.
    origin: usize,
    canvas_size: IVec2,
}

impl Window {
    pub fn whole(size: IVec2) -> Self {
        Self { clip: Bounds::new(0, 0, size.x.into(), size.y.into()), origin: SLACK, canvas_size: size }
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.canvas_size.x as u32 as usize
    }

    /// Where a point within the clip is in the canvas's buffer.
    #[inline(always)]
    pub fn index(&self, x: i64, y: i64) -> usize {
        self.origin.wrapping_add((y as usize).wrapping_mul(self.stride())).wrapping_add(x as usize)
    }
}

impl Canvas {
    /// The pixels of `bounds` that are within the clip, and their edges; none if there are none.
    #[inline(always)]
    pub(super) fn target(&mut self, bounds: Bounds) -> Option<(Target<'_>, Bounds)> {
        let visible = bounds.within(self.window.clip);
        // SAFETY: it has pixels, all within the clip.
        if visible.is_empty() { None } else { Some((unsafe { self.target_within_clip(visible) }, visible)) }
    }

    /// # Safety
    /// `visible` must have pixels, all within the clip.
    #[inline(always)]
    pub(super) unsafe fn target_within_clip(&mut self, visible: Bounds) -> Target<'_> {
        let (start, stride) = (self.index(visible.left, visible.top), self.window.stride());
        let (width, height) = ((visible.right - visible.left) as usize, (visible.bottom - visible.top) as usize);
        // SAFETY: the clip lies within the image, which has slack.
        unsafe { Target::new(&mut self.image.buffer, start, stride, width, height) }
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
        let clip = outer.clip.within(rect.into().into());
        self.window.clip = Bounds { right: clip.right.max(clip.left), bottom: clip.bottom.max(clip.top), ..clip };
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
        IRect::new(left as i32, top as i32, (right - left) as i32, (bottom - top) as i32)
    }

    fn scrolled(&mut self, corner: IVec2) -> View<'_> {
        let outer = self.window;
        self.scroll(corner.x.into(), corner.y.into());
        View { canvas: self, outer }
    }

    fn scroll(&mut self, x: i64, y: i64) {
        let Bounds { left, top, right, bottom } = self.window.clip;
        let clip = Bounds { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
        (self.window.clip, self.window.origin) = (clip, self.index(-x, -y));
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
    fn drop(&mut self) {
        // Another canvas may have been put in its place through the view.
        if self.canvas.size() == self.outer.canvas_size {
            self.canvas.window = self.outer;
        }
    }
}
