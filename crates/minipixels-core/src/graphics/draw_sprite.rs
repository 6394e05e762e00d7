//! Draws sprites straight from their images.

use super::kernels::{Blend, Blit, Occupancy, Recolor, SLACK, Source};
use super::sprite::{ADDITIVE, FLIP_X, FLIP_Y, HAS_PIVOT, SILHOUETTE};
use super::view::Bounds;
use super::{Canvas, Pixel, Sprite};
use crate::math::IVec2;

/// Draws a turned, scaled or rotated sprite, and says whether any of its box was visible.
pub(super) type Transform = fn(&mut Canvas, &Sprite<'_>, IVec2) -> bool;
pub(super) type DrawRecolored = fn(&mut Blit<'_>, &Sprite<'_>, Blend, Blend);

impl Canvas {
    /// Draws a sprite, an image or another canvas.
    #[inline(always)]
    pub fn sprite<'a>(&mut self, sprite: impl Into<Sprite<'a>>, position: impl Into<IVec2>) {
        self.counted_sprite(&sprite.into(), position.into());
    }

    fn counted_sprite(&mut self, sprite: &Sprite<'_>, position: IVec2) {
        self.count_call();
        let visible = self.draw_sprite(sprite, position);
        self.counters.sprites = self.counters.sprites.wrapping_add(visible.into());
    }

    /// Draws a sprite that counts as a tile.
    #[inline]
    pub fn tile(&mut self, sprite: &Sprite<'_>, position: IVec2) {
        let visible = self.draw_sprite(sprite, position);
        self.counters.tiles = self.counters.tiles.wrapping_add(visible.into());
    }

    #[inline(never)]
    pub(super) fn draw_sprite(&mut self, sprite: &Sprite<'_>, position: IVec2) -> bool {
        if let Some(transform) = sprite.transform {
            return transform(self, sprite, position);
        }
        let (image, region) = (sprite.image(), sprite.region);
        let (flip_x, flip_y) = (sprite.flags & FLIP_X != 0, sprite.flags & FLIP_Y != 0);
        let (width, height) = (i64::from(region.width), i64::from(region.height));
        let (mut pivot_x, mut pivot_y) = (i64::from(sprite.pivot[0]), i64::from(sprite.pivot[1]));
        if sprite.flags & HAS_PIVOT != 0 {
            pivot_x = if flip_x { width - pivot_x } else { pivot_x };
            pivot_y = if flip_y { height - pivot_y } else { pivot_y };
        }
        let whole = Bounds::new(i64::from(position.x) - pivot_x, i64::from(position.y) - pivot_y, width, height);
        let visible = whole.within(self.window.clip);
        if visible.is_empty() {
            return false;
        }
        let column = if flip_x { whole.right - visible.right } else { visible.left - whole.left };
        let row = if flip_y { whole.bottom - visible.bottom } else { visible.top - whole.top };
        let (column, row) = (column as usize + usize::from(region.x), row as usize + usize::from(region.y));
        let (stride, blend) = (usize::from(image.width), sprite.blend.min(image.blend));
        let occupancy =
            if blend == Blend::Copy || flip_x || flip_y { Occupancy::default() } else { image.occupancy(column, row) };
        let source =
            Source { buffer: &image.buffer, start: SLACK + row * stride + column, stride, flip_x, flip_y, occupancy };
        if let Some(target) = self.window.target(&mut self.image, visible) {
            paint(&mut Blit { target, source }, sprite, blend, self.translucent);
        }
        true
    }
}

/// `blend` is what the pixels need as they are, and `translucent` is what a fade then needs.
#[inline(always)]
pub(super) fn paint(blit: &mut Blit<'_>, sprite: &Sprite<'_>, blend: Blend, translucent: Blend) {
    match sprite.palette {
        None => blit.paint(blend),
        Some(palette) => (palette.draw)(blit, sprite, blend, translucent),
    }
}

pub(super) fn draw_recolored(blit: &mut Blit<'_>, sprite: &Sprite<'_>, blend: Blend, translucent: Blend) {
    let Some(palette) = sprite.palette else { return };
    let factor = if sprite.flags & ADDITIVE == 0 { sprite.tint } else { Pixel(sprite.tint.0 & 0x00FF_FFFF) };
    let blend = blend.max(palette.blend).max(if factor.alpha() == 255 { Blend::Copy } else { translucent });
    blit.paint(&Recolor { swaps: palette.swaps, silhouette: sprite.flags & SILHOUETTE != 0, factor, blend });
}
