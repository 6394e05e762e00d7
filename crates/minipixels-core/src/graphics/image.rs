//! Pixels in memory.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::kernels::{Blend, Runs, SLACK};
use super::{Color, Pixel, Sprite};
use crate::math::IVec2;
use crate::{memory, simd};

/// A picture in memory. Draw it with [`Canvas::sprite`](super::Canvas::sprite).
#[derive(Clone)]
pub struct Image {
    /// The rows, with [`SLACK`] transparent pixels before and after.
    pub(super) buffer: Box<[Pixel]>,
    pub(super) width: u16,
    pub(super) height: u16,
    /// The cheapest blend that draws every pixel correctly.
    pub(super) blend: Blend,
    /// A bit for each pixel, column after column: clear if it and the seven to its right are all transparent. A spare
    /// word follows. None for a canvas, whose pixels change.
    pub(super) occupancy: Option<Box<[u8]>>,
    pub(super) runs: Option<Box<Runs>>,
}

impl Image {
    /// The largest width or height. Larger sizes are cut to it.
    pub const MAX_SIZE: i32 = i16::MAX as i32;

    /// A transparent image.
    pub(super) fn transparent(width: i32, height: i32) -> Self {
        simd::detect();
        let (width, height) = (limited(width), limited(height));
        let buffer = memory::zeroed(usize::from(width) * usize::from(height) + 2 * SLACK);
        Self { buffer, width, height, blend: Blend::Over, occupancy: None, runs: None }
    }

    /// An image whose pixel at `x, y` is `color(x, y)`, called row by row.
    pub fn from_fn(width: i32, height: i32, mut color: impl FnMut(i32, i32) -> Color) -> Self {
        let mut image = Self::transparent(width, height);
        for (y, row) in (0..).zip(image.rows_mut()) {
            for (x, pixel) in (0..).zip(row) {
                *pixel = color(x, y).into();
            }
        }
        image.survey();
        image.with_runs()
    }

    /// An image from rows of red, green, blue and straight alpha bytes. Missing pixels are transparent.
    pub fn from_rgba(width: i32, height: i32, rgba: &[u8]) -> Self {
        let colors = rgba.as_chunks().0;
        Self::from_fn(width, height, |x, y| {
            colors.get(y as usize * width as usize + x as usize).map_or(Color::TRANSPARENT, |&color| color.into())
        })
    }

    /// The width in pixels.
    #[inline]
    pub const fn width(&self) -> i32 {
        self.width as i32
    }

    /// The height in pixels.
    #[inline]
    pub const fn height(&self) -> i32 {
        self.height as i32
    }

    /// The width and height.
    #[inline]
    pub const fn size(&self) -> IVec2 {
        IVec2::new(self.width(), self.height())
    }

    /// The whole image as a sprite, to add modifiers or cut it into a sheet.
    pub const fn sprite(&self) -> Sprite<'_> {
        Sprite::from_image(self)
    }

    /// The colour at a position; transparent outside the image.
    #[inline]
    pub fn pixel(&self, position: impl Into<IVec2>) -> Color {
        let IVec2 { x, y } = position.into();
        self.row(y).get(x as usize).map_or(Color::TRANSPARENT, |pixel| pixel.to_color())
    }

    /// Every pixel, row after row without gaps.
    #[inline]
    pub fn pixels(&self) -> &[Pixel] {
        self.buffer.get(SLACK..self.buffer.len() - SLACK).unwrap_or_default()
    }

    /// One row; empty outside the image.
    #[inline]
    pub fn row(&self, y: i32) -> &[Pixel] {
        self.pixels().get(self.row_range(y)).unwrap_or_default()
    }

    #[inline]
    pub(super) fn row_range(&self, y: i32) -> core::ops::Range<usize> {
        let (y, width) = (y as u32, usize::from(self.width));
        if y < self.height.into() { y as usize * width..(y as usize + 1) * width } else { 0..0 }
    }

    /// Every pixel. The caller may write anything, so the image no longer counts as opaque.
    #[inline]
    pub(super) fn pixels_mut(&mut self) -> &mut [Pixel] {
        self.blend = Blend::Over;
        let end = self.buffer.len() - SLACK;
        self.buffer.get_mut(SLACK..end).unwrap_or_default()
    }

    #[inline]
    pub(super) fn rows_mut(&mut self) -> core::slice::ChunksExactMut<'_, Pixel> {
        let width = usize::from(self.width).max(1);
        self.pixels_mut().chunks_exact_mut(width)
    }

    /// Rows of red, green, blue and straight alpha bytes.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels().iter().flat_map(|pixel| pixel.to_color().to_array()).collect()
    }

    /// A hash of the [RGBA bytes](Self::to_rgba), the same on every platform and in every release.
    pub fn hash(&self) -> u64 {
        // FNV-1a over whole pixels. The rotation lets high bits reach low ones.
        self.pixels().iter().fold(0xCBF2_9CE4_8422_2325, |hash: u64, pixel| {
            let rgba = u32::from_le_bytes(pixel.to_color().to_array());
            (hash ^ u64::from(rgba)).wrapping_mul(0x0100_0000_01B3).rotate_left(23)
        })
    }
}

impl core::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}

/// A length or an offset within an image.
pub(super) const fn limited(value: i32) -> u16 {
    let at_least_zero = if value < 0 { 0 } else { value };
    (if at_least_zero > Image::MAX_SIZE { Image::MAX_SIZE } else { at_least_zero }) as u16
}
