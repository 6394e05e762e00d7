//! Draws sprites: straight from the image when they are plain, else in stages through the scratch buffer.

use super::kernels::{self, Blend, Rows, SLACK, Target, Tint, Walk};
use super::sprite::{ADDITIVE, DIAGONAL, FLIP_X, FLIP_Y, HAS_PIVOT, SILHOUETTE, TINTED};
use super::view::Bounds;
use super::{Canvas, Pixel, Sprite};
use crate::math::IVec2;

/// Draws a scaled or rotated sprite, and says whether any of its box was visible.
pub(super) type Transform = fn(&mut Canvas, &Sprite<'_>, IVec2) -> bool;
/// Draws pixels in other colours onto the visible rectangle, from the source or else the scratch buffer.
pub(super) type Recolor = fn(&mut Canvas, &Sprite<'_>, Bounds, Option<Rows<'_>>, Blend);

/// Below this width, skipping the ends of rows saves less than the mispredicted branches cost.
const NARROWEST_WITH_SPANS: usize = 25;

impl Canvas {
    /// Draws a sprite, an image or another canvas.
    #[inline(always)]
    pub fn sprite<'a>(&mut self, sprite: impl Into<Sprite<'a>>, position: impl Into<IVec2>) {
        self.counted_sprite(&sprite.into(), position.into());
    }

    #[inline]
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
        if sprite.flags & (FLIP_X | FLIP_Y | DIAGONAL) != 0 {
            return self.draw_flipped(sprite, position);
        }
        let (image, region) = (sprite.image(), sprite.region);
        let x = i64::from(position.x) - i64::from(sprite.pivot[0]);
        let y = i64::from(position.y) - i64::from(sprite.pivot[1]);
        let [left, top, right, bottom] = sprite.trim;
        let trimmed = Bounds {
            left: x + i64::from(left),
            top: y + i64::from(top),
            right: x + i64::from(region.width) - i64::from(right),
            bottom: y + i64::from(region.height) - i64::from(bottom),
        };
        let visible = trimmed.within(self.window.clip);
        if visible.is_empty() {
            return false;
        }
        let column = (visible.left - x) as usize + usize::from(region.x);
        let row = (visible.top - y) as usize + usize::from(region.y);
        let (stride, width) = (usize::from(image.width), (visible.right - visible.left) as usize);
        let Some(pixels) = image.buffer.get(row * stride + column..) else { return false };
        let blend = sprite.blend.min(image.blend);
        let spans =
            if width >= NARROWEST_WITH_SPANS && blend != Blend::Copy { image.spans(column, row, width) } else { None };
        let source = Rows { pixels, stride, spans: spans.as_ref() };
        if let Some(palette) = sprite.palette {
            (palette.recolor)(self, sprite, visible, Some(source), blend);
        } else if let Some(target) = self.target(visible) {
            kernels::blit(target, source, blend);
        }
        true
    }

    #[inline(never)]
    fn draw_flipped(&mut self, sprite: &Sprite<'_>, position: IVec2) -> bool {
        let (mut walk, pivot) = sprite.oriented();
        let size = sprite.size();
        let (x, y) = (i64::from(position.x) - i64::from(pivot.x), i64::from(position.y) - i64::from(pivot.y));
        let visible = Bounds::new(x, y, size.x.into(), size.y.into()).within(self.window.clip);
        let Some(scratch) = self.scratch(visible) else { return false };
        walk.start += (visible.left - x) as i32 * walk.right + (visible.top - y) as i32 * walk.down;
        kernels::copy_walking(scratch, walk);
        self.finish_sprite(sprite, visible, Blend::Copy);
        true
    }

    /// Room for the pixels of `visible`, which must lie within the clip; none if it is empty.
    #[inline(always)]
    pub(super) fn scratch(&mut self, visible: Bounds) -> Option<Target<'_>> {
        if visible.is_empty() {
            return None;
        }
        let (width, height) = ((visible.right - visible.left) as usize, (visible.bottom - visible.top) as usize);
        Some(Target { pixels: &mut self.scratch, stride: scratch_stride(width), width, height })
    }

    /// Recolours what is in the scratch buffer, and puts it onto `visible` with at least this blend.
    pub(super) fn finish_sprite(&mut self, sprite: &Sprite<'_>, visible: Bounds, least: Blend) {
        let blend = sprite.blend.min(sprite.image().blend).max(least);
        match sprite.palette {
            Some(palette) => (palette.recolor)(self, sprite, visible, None, blend),
            None => self.draw_scratch(visible, blend),
        }
    }

    fn draw_scratch(&mut self, visible: Bounds, blend: Blend) {
        if let Some(target) = self.window.target(&mut self.image, visible) {
            let source = Rows::new(&self.scratch, scratch_stride(target.width));
            kernels::blit(target, source, blend);
        }
    }
}

pub(super) fn draw_swapped(
    canvas: &mut Canvas,
    sprite: &Sprite<'_>,
    visible: Bounds,
    source: Option<Rows<'_>>,
    blend: Blend,
) {
    let (Some(palette), Some(scratch)) = (sprite.palette, canvas.scratch(visible)) else { return };
    kernels::swap_colors(scratch, source, palette.swaps);
    let blend = blend.max(palette.blend);
    if sprite.flags & TINTED == 0 {
        canvas.draw_scratch(visible, blend);
    } else {
        draw_tinted(canvas, sprite, visible, None, blend);
    }
}

pub(super) fn draw_tinted(
    canvas: &mut Canvas,
    sprite: &Sprite<'_>,
    visible: Bounds,
    source: Option<Rows<'_>>,
    blend: Blend,
) {
    let factor = if sprite.flags & ADDITIVE == 0 { sprite.tint } else { Pixel(sprite.tint.0 & 0x00FF_FFFF) };
    let tint = Tint { factor, silhouette: sprite.flags & SILHOUETTE != 0, blend: blend.max(canvas.blend_for(factor)) };
    if let Some(target) = canvas.window.target(&mut canvas.image, visible) {
        let source = source.unwrap_or(Rows::new(&canvas.scratch, scratch_stride(target.width)));
        kernels::blit_tinted(target, source, tint);
    }
}

/// Whole vectors, and room for one that starts at the last pixel, so that no row spills into the next.
#[inline(always)]
const fn scratch_stride(width: usize) -> usize {
    (width + 2 * SLACK - 1) & !(SLACK - 1)
}

impl<'a> Sprite<'a> {
    /// The way through the image that reads the flipped and turned picture, and the pivot within that picture.
    pub(super) fn oriented(&self) -> (Walk<'a>, IVec2) {
        let (image, size) = (self.image(), self.size());
        let start = i32::from(self.region.y) * image.width() + i32::from(self.region.x);
        let mut walk = Walk { pixels: &image.buffer, start, right: 1, down: image.width() };
        let mut pivot = IVec2::new(self.pivot[0].into(), self.pivot[1].into());
        if self.flags & DIAGONAL != 0 {
            (walk.right, walk.down, pivot) = (walk.down, walk.right, IVec2::new(pivot.y, pivot.x));
        }
        if self.flags & FLIP_X != 0 {
            (walk.start, walk.right, pivot.x) = (walk.start + (size.x - 1) * walk.right, -walk.right, size.x - pivot.x);
        }
        if self.flags & FLIP_Y != 0 {
            (walk.start, walk.down, pivot.y) = (walk.start + (size.y - 1) * walk.down, -walk.down, size.y - pivot.y);
        }
        (walk, if self.flags & HAS_PIVOT == 0 { IVec2::ZERO } else { pivot })
    }
}
