//! Draws sprites: straight from the image when they are plain, else in stages through the scratch buffer.

use super::kernels::{self, Blend, Rows, SLACK, Target, Walk};
use super::sprite::{ADDITIVE, DIAGONAL, FLIP_X, FLIP_Y, HAS_PIVOT, MODIFIED};
use super::view::Bounds;
use super::{Canvas, Sprite};
use crate::math::IVec2;

/// Draws a scaled or rotated sprite, and says whether any of its box was visible.
pub(super) type Transform = fn(&mut Canvas, &Sprite<'_>, IVec2) -> bool;
/// Writes changed colours to the target, from the source or else in place.
pub(super) type Recolor = fn(Target<'_>, Option<Rows<'_>>, &Sprite<'_>);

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
        if sprite.flags & !HAS_PIVOT != 0 {
            return sprite.transform.unwrap_or(Self::draw_unscaled)(self, sprite, position);
        }
        let (region, image) = (sprite.region, sprite.image());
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
        let stride = usize::from(image.width);
        let start = ((visible.top - y) as usize + usize::from(region.y)) * stride
            + ((visible.left - x) as usize + usize::from(region.x));
        if let Some(pixels) = image.buffer.get(start..) {
            self.blit(visible, Rows { pixels, stride }, sprite.blend.min(image.blend));
        }
        true
    }

    fn draw_unscaled(&mut self, sprite: &Sprite<'_>, position: IVec2) -> bool {
        let (mut walk, pivot) = sprite.oriented();
        let size = sprite.size();
        let (x, y) = (i64::from(position.x) - i64::from(pivot.x), i64::from(position.y) - i64::from(pivot.y));
        let visible = Bounds::new(x, y, size.x.into(), size.y.into()).within(self.window.clip);
        let Some(scratch) = self.scratch(visible) else { return false };
        walk.start += (visible.left - x) as i32 * walk.right + (visible.top - y) as i32 * walk.down;
        let mut source = None;
        if sprite.flags & (FLIP_X | FLIP_Y | DIAGONAL) == 0 {
            source = walk.pixels.get(walk.start as usize..).map(|pixels| Rows { pixels, stride: walk.down as usize });
        }
        if source.is_none() {
            kernels::copy_walking(scratch, walk);
        }
        self.finish_sprite(sprite, visible, source, Blend::Copy);
        true
    }

    /// Room for the pixels of `visible`, which must lie within the clip; none if it is empty.
    pub(super) fn scratch(&mut self, visible: Bounds) -> Option<Target<'_>> {
        (!visible.is_empty()).then(|| {
            let (width, height) = ((visible.right - visible.left) as usize, (visible.bottom - visible.top) as usize);
            Target { pixels: &mut self.scratch, stride: scratch_stride(width), width, height }
        })
    }

    /// Recolours pixels from `source`, or else from the scratch buffer, and blends them onto `visible`.
    pub(super) fn finish_sprite(
        &mut self,
        sprite: &Sprite<'_>,
        visible: Bounds,
        mut source: Option<Rows<'_>>,
        least: Blend,
    ) {
        let mut blend = sprite.blend.min(sprite.image().blend).max(least);
        if sprite.flags & MODIFIED != 0 {
            for stage in [sprite.palette.map(|palette| palette.recolor), sprite.recolor] {
                if let Some(recolor) = stage
                    && let Some(scratch) = self.scratch(visible)
                {
                    recolor(scratch, source.take(), sprite);
                }
            }
            blend = blend.max(sprite.palette.map_or(Blend::Copy, |palette| palette.blend));
            if sprite.tint.alpha() < 255 || sprite.flags & ADDITIVE != 0 {
                blend = blend.max(self.translucent);
            }
        }
        if let Some(target) = self.window.target(&mut self.image, visible) {
            let staged = Rows { pixels: &self.scratch, stride: scratch_stride(target.width) };
            kernels::blit(target, source.unwrap_or(staged), blend);
        }
    }
}

/// Whole vectors, so that no row spills into the next.
const fn scratch_stride(width: usize) -> usize {
    (width + SLACK - 1) & !(SLACK - 1)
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
