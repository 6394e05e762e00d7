//! The surface that a game draws on.

use alloc::boxed::Box;

use super::debug_boxes::DebugBoxes;
use super::kernels::{self, Blend};
use super::view::{Bounds, Window};
use super::{Color, Image, Pixel};
use crate::math::{IRect, IVec2};
use crate::memory;

/// A framebuffer with a fixed size. The engine hands one to `draw`; make your own to draw off screen.
///
/// Positions are whole pixels; floats are floored. Every call clips, whatever the coordinates, and none allocates.
pub struct Canvas {
    /// What has been drawn since the counters were last reset. The engine resets them before each frame.
    pub counters: Counters,
    pub(super) image: Image,
    pub(super) window: Window,
    /// Where translucent text is put together. Transparent between calls.
    pub(super) layer: Box<[Pixel]>,
    /// How translucent colours are put down: blended, or on the layer replacing what is there.
    pub(super) translucent: Blend,
    pub(super) debug_boxes: DebugBoxes,
}

/// How much a frame has drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Sprites that were at least partly visible.
    pub sprites: u32,
    /// Map tiles that were at least partly visible.
    pub tiles: u32,
    /// Calls that draw: clears, shapes, texts, panels and sprites, visible or not.
    pub draw_calls: u32,
}

impl Canvas {
    /// A transparent canvas, at most [`Image::MAX_SIZE`] each way.
    #[inline(never)]
    pub fn new(width: i32, height: i32) -> Self {
        let image = Image::transparent(width, height);
        Self {
            counters: Counters::default(),
            window: Window::whole(image.size()),
            layer: memory::zeroed(image.buffer.len()),
            translucent: Blend::Over,
            debug_boxes: DebugBoxes::default(),
            image,
        }
    }

    /// The width in pixels.
    #[inline]
    pub const fn width(&self) -> i32 {
        self.image.width()
    }

    /// The height in pixels.
    #[inline]
    pub const fn height(&self) -> i32 {
        self.image.height()
    }

    /// The width and height.
    #[inline]
    pub const fn size(&self) -> IVec2 {
        self.image.size()
    }

    /// What has been drawn. It draws onto another canvas like any image.
    #[inline]
    pub const fn image(&self) -> &Image {
        &self.image
    }

    /// Keeps what has been drawn, and drops the rest.
    pub fn into_image(mut self) -> Image {
        self.image.survey();
        self.image.with_runs()
    }

    /// The [hash](Image::hash) of what has been drawn.
    pub fn hash(&self) -> u64 {
        self.image.hash()
    }

    /// Sets every pixel within the clip to a colour, without blending.
    pub fn clear(&mut self, color: Color) {
        self.count_call();
        let (clip, pixel) = (self.window.clip, color.to_pixel());
        self.fill_by(clip, pixel, Blend::Copy);
        if (clip.right - clip.left, clip.bottom - clip.top) == (self.image.width.into(), self.image.height.into()) {
            // Blending keeps it opaque, so it can be copied when it is drawn elsewhere.
            self.image.blend = Blend::Copy;
        }
        if color.a < 255 {
            self.image.blend = Blend::Over;
        }
    }

    /// The colour at a position; transparent outside the clip.
    #[inline]
    pub fn pixel(&self, position: impl Into<IVec2>) -> Color {
        let Some(index) = self.index_if_visible(position.into()) else { return Color::TRANSPARENT };
        if let Some(pixel) = self.image.buffer.get(index) { pixel.to_color() } else { Color::TRANSPARENT }
    }

    /// Sets one pixel, without blending. To blend, use [`point`](Self::point).
    #[inline]
    pub fn set_pixel(&mut self, position: impl Into<IVec2>, color: Color) {
        if let Some(pixel) = self.pixel_mut(position.into()) {
            *pixel = if color.a == 255 { Pixel::rgb(color.r, color.g, color.b) } else { color.into() };
        }
        if color.a < 255 {
            self.image.blend = Blend::Over;
        }
    }

    /// Blends a colour onto one pixel.
    #[inline]
    pub fn point(&mut self, position: impl Into<IVec2>, color: Color) {
        self.count_call();
        if let Some(pixel) = self.pixel_mut(position.into()) {
            *pixel = color.to_pixel().over(*pixel);
        }
    }

    /// One row of the whole canvas, whatever the view and clip; empty outside it.
    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [Pixel] {
        let range = self.image.row_range(y);
        self.image.pixels_mut().get_mut(range).unwrap_or_default()
    }

    /// The rows of the whole canvas from the top, whatever the view and clip: the fastest way to set every pixel.
    #[inline]
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [Pixel]> + ExactSizeIterator {
        self.image.rows_mut()
    }

    /// Fills a rectangle.
    #[inline]
    pub fn fill_rect(&mut self, rect: impl Into<IRect>, color: Color) {
        self.fill_rect_with(rect.into(), color);
    }

    fn fill_rect_with(&mut self, rect: IRect, color: Color) {
        self.count_call();
        self.fill(rect.into(), color.into());
    }

    #[inline(always)]
    pub(super) fn count_call(&mut self) {
        self.counters.draw_calls = self.counters.draw_calls.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn count_sprite(&mut self) {
        self.counters.sprites = self.counters.sprites.wrapping_add(1);
    }

    /// Blends a colour onto the visible part of `bounds`.
    pub(super) fn fill(&mut self, bounds: Bounds, pixel: Pixel) {
        self.fill_by(bounds, pixel, self.blend_for(pixel));
    }

    #[inline(never)]
    pub(super) fn fill_by(&mut self, bounds: Bounds, pixel: Pixel, blend: Blend) {
        if let Some((target, _)) = self.target(bounds) {
            kernels::fill(target, pixel, blend);
        }
    }

    #[inline(always)]
    pub(super) fn blend_for(&self, pixel: Pixel) -> Blend {
        if pixel.alpha() == 255 { Blend::Copy } else { self.translucent }
    }

    #[inline(always)]
    pub(super) fn index(&self, x: i64, y: i64) -> usize {
        self.window.index(x, y)
    }

    #[inline(always)]
    fn index_if_visible(&self, position: IVec2) -> Option<usize> {
        let (x, y) = (position.x.into(), position.y.into());
        if self.window.clip.contains(x, y) { Some(self.index(x, y)) } else { None }
    }

    #[inline(always)]
    fn pixel_mut(&mut self, position: IVec2) -> Option<&mut Pixel> {
        let index = self.index_if_visible(position)?;
        self.image.buffer.get_mut(index)
    }
}
