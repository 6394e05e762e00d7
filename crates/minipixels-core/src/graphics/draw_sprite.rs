//! Draws sprites straight from their images.

use super::kernels::{Blend, Blit, NARROW, Recolor};
use super::sprite::{ADDITIVE, FLIP_X, FLIP_Y, HAS_PIVOT, SILHOUETTE};
use super::view::Bounds;
use super::{Canvas, Image, Pixel, Sprite};
use crate::math::IVec2;
use crate::simd;

/// Draws a turned, scaled or rotated sprite.
pub(super) type Transform = fn(&mut Canvas, &Sprite<'_>, IVec2);
pub(super) type DrawRecolored = fn(&Blit<'_>, &Sprite<'_>, Blend, Blend);

impl Canvas {
    /// Draws a sprite, an image or another canvas.
    #[inline(always)]
    pub fn sprite<'a>(&mut self, sprite: impl Into<Sprite<'a>>, position: impl Into<IVec2>) {
        self.draw_sprite(&sprite.into(), position.into());
    }

    /// Draws a glyph or a piece of a panel.
    pub(super) fn draw_uncounted(&mut self, sprite: &Sprite<'_>, position: IVec2) {
        let counters = self.counters;
        self.draw_sprite(sprite, position);
        self.counters = counters;
    }

    /// Most sprites are narrow and plain. The general way would nearly double their time.
    #[inline(never)]
    pub(crate) fn draw_sprite(&mut self, sprite: &Sprite<'_>, position: IVec2) {
        self.count_call();
        if let Some(transform) = sprite.transform {
            return transform(self, sprite, position);
        }
        // In this order, no register has to be saved.
        if sprite.palette.is_none()
            && sprite.flags & (FLIP_X | FLIP_Y) == 0
            && usize::from(sprite.region.width).wrapping_sub(1) < NARROW
            && !simd::uses_fallback()
            && let Some(image) = sprite.loaded_image()
            && let Some(left) = start_within(
                position.x,
                sprite.pivot[0],
                sprite.region.width,
                &self.window.clip.left,
                &self.window.clip.right,
            )
            && let Some(top) = start_within(
                position.y,
                sprite.pivot[1],
                sprite.region.height,
                &self.window.clip.top,
                &self.window.clip.bottom,
            )
            && sprite.region.height > 0
        {
            self.count_sprite();
            let bounds = Bounds::new(left, top, sprite.region.width.into(), sprite.region.height.into());
            // SAFETY: the bounds have pixels, all within the clip. The blit is narrow, and this is not the fallback.
            unsafe {
                if let Some(blit) =
                    Blit::new(self.target_within_clip(bounds), image, sprite.region.x.into(), sprite.region.y.into())
                {
                    blit.paint_narrow(sprite.blend.min(image.blend));
                }
            }
            return;
        }
        self.draw_any_sprite(sprite, position);
    }

    #[inline(never)]
    fn draw_any_sprite(&mut self, sprite: &Sprite<'_>, position: IVec2) {
        let (image, translucent) = (sprite.image(), self.translucent);
        if let Some(blit) = self.place(sprite, image, position, sprite.flags & FLIP_X != 0, sprite.flags & FLIP_Y != 0)
        {
            paint(&blit, sprite, sprite.blend.min(image.blend), translucent);
        }
    }

    /// The visible part of a sprite, which is counted.
    #[inline(always)]
    fn place<'a>(
        &'a mut self,
        sprite: &Sprite<'_>,
        image: &'a Image,
        position: IVec2,
        flip_x: bool,
        flip_y: bool,
    ) -> Option<Blit<'a>> {
        let (clip, region, has_pivot) = (&self.window.clip, &sprite.region, sprite.flags & HAS_PIVOT != 0);
        let across = Axis { start: region.x, length: region.width, pivot: sprite.pivot[0], has_pivot, flip: flip_x };
        let (column, left, right) = across.visible(position.x, clip.left, clip.right)?;
        let down = Axis { start: region.y, length: region.height, pivot: sprite.pivot[1], has_pivot, flip: flip_y };
        let (row, top, bottom) = down.visible(position.y, clip.top, clip.bottom)?;
        self.count_sprite();
        // SAFETY: both axes have pixels, all within the clip.
        let target = unsafe { self.target_within_clip(Bounds { left, top, right, bottom }) };
        Some(Blit::new(target, image, column, row)?.flipped(flip_x, flip_y))
    }
}

/// Where a sprite starts along one axis, if all of it lies within `low..high`.
#[inline(always)]
fn start_within(position: i32, pivot: i16, length: u16, low: &i64, high: &i64) -> Option<i64> {
    let start = i64::from(position) - i64::from(pivot);
    if start >= *low && start + i64::from(length) <= *high { Some(start) } else { None }
}

/// A sprite's columns, or its rows.
struct Axis {
    start: u16,
    length: u16,
    pivot: i16,
    has_pivot: bool,
    flip: bool,
}

impl Axis {
    /// The image's first pixel that lands within `low..high`, and from where to where they land.
    #[inline(always)]
    fn visible(self, position: i32, low: i64, high: i64) -> Option<(u32, i64, i64)> {
        let (length, pivot) = (i64::from(self.length), i64::from(self.pivot));
        let start = i64::from(position) - if self.flip && self.has_pivot { length - pivot } else { pivot };
        let (first, end) = (start.max(low), (start + length).min(high));
        let hidden = if self.flip { start + length - end } else { first - start };
        if first < end { Some((u32::from(self.start) + hidden as u32, first, end)) } else { None }
    }
}

/// `blend` is what the pixels need as they are, and `translucent` is what a fade then needs.
#[inline(always)]
pub(super) fn paint(blit: &Blit<'_>, sprite: &Sprite<'_>, blend: Blend, translucent: Blend) {
    match sprite.palette {
        None => blit.paint(blend),
        Some(palette) => (palette.draw)(blit, sprite, blend, translucent),
    }
}

pub(super) fn draw_recolored(blit: &Blit<'_>, sprite: &Sprite<'_>, blend: Blend, translucent: Blend) {
    let Some(palette) = sprite.palette else { return };
    let factor = if sprite.flags & ADDITIVE == 0 { sprite.tint } else { Pixel(sprite.tint.0 & 0x00FF_FFFF) };
    let is_cutout = blend.max(palette.blend) < Blend::Over;
    let blend = blend.max(palette.blend).max(if factor.alpha() == 255 { Blend::Copy } else { translucent });
    blit.recolor(&Recolor {
        swaps: palette.swaps,
        silhouette: sprite.flags & SILHOUETTE != 0,
        is_cutout,
        factor,
        blend,
    });
}
