//! Draws sprites straight from their images.

use super::kernels::{Blend, Blit, Recolor};
use super::sprite::{ADDITIVE, FLIP_X, FLIP_Y, HAS_PIVOT, SILHOUETTE};
use super::view::Bounds;
use super::{Canvas, Pixel, Sprite};
use crate::math::IVec2;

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

    /// Most sprites are narrow, plain and wholly visible, and for them the general set-up would take half the time.
    #[inline(never)]
    pub(crate) fn draw_sprite(&mut self, sprite: &Sprite<'_>, position: IVec2) {
        self.count_call();
        let (clip, region) = (&self.window.clip, &sprite.region);
        // Each field is read where it is needed, so that few registers have to be saved.
        if Blit::is_narrow(region.width.into())
            && sprite.palette.is_none()
            && sprite.transform.is_none()
            && sprite.flags & (FLIP_X | FLIP_Y) == 0
            && let Some(image) = sprite.loaded_image()
            && let Some(left) = start_within(position.x, sprite.pivot[0], region.width, &clip.left, &clip.right)
            && let Some(top) = start_within(position.y, sprite.pivot[1], region.height, &clip.top, &clip.bottom)
        {
            self.count_sprite();
            let bounds = Bounds::new(left, top, region.width.into(), region.height.into());
            // SAFETY: the bounds have pixels, all within the clip.
            let target = unsafe { self.target_within_clip(bounds) };
            let Some(blit) = Blit::new(target, image, region.x.into(), region.y.into()) else { return };
            // SAFETY: it is narrow.
            return unsafe { blit.paint_narrow(sprite.blend.min(image.blend)) };
        }
        self.draw_any_sprite(sprite, position);
    }

    #[inline(never)]
    fn draw_any_sprite(&mut self, sprite: &Sprite<'_>, position: IVec2) {
        if let Some(transform) = sprite.transform {
            return transform(self, sprite, position);
        }
        let (image, region, translucent) = (sprite.image(), sprite.region, self.translucent);
        let (flip_x, flip_y) = (sprite.flags & FLIP_X != 0, sprite.flags & FLIP_Y != 0);
        let (width, height) = (i64::from(region.width), i64::from(region.height));
        let (mut pivot_x, mut pivot_y) = (i64::from(sprite.pivot[0]), i64::from(sprite.pivot[1]));
        if sprite.flags & HAS_PIVOT != 0 {
            pivot_x = if flip_x { width - pivot_x } else { pivot_x };
            pivot_y = if flip_y { height - pivot_y } else { pivot_y };
        }
        let whole = Bounds::new(i64::from(position.x) - pivot_x, i64::from(position.y) - pivot_y, width, height);
        let Some((target, visible)) = self.target(whole) else { return };
        let column = if flip_x { whole.right - visible.right } else { visible.left - whole.left };
        let row = if flip_y { whole.bottom - visible.bottom } else { visible.top - whole.top };
        if let Some(blit) =
            Blit::new(target, image, column as u32 + u32::from(region.x), row as u32 + u32::from(region.y))
        {
            paint(&blit.flipped(flip_x, flip_y), sprite, sprite.blend.min(image.blend), translucent);
        }
        self.count_sprite();
    }
}

/// Where a sprite starts along one axis, if it has pixels and all lie within `low..high`.
#[inline(always)]
fn start_within(position: i32, pivot: i16, length: u16, low: &i64, high: &i64) -> Option<i64> {
    let start = i64::from(position) - i64::from(pivot);
    if start >= *low && start + i64::from(length) <= *high && length > 0 { Some(start) } else { None }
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
    let fading = if factor.alpha() == 255 { Blend::Copy } else { translucent };
    blit.recolor(&Recolor::new(
        palette.swaps,
        sprite.flags & SILHOUETTE != 0,
        factor,
        blend.max(palette.blend),
        fading,
    ));
}
