//! Turned, scaled and rotated sprites. Each canvas pixel takes the sprite's pixel under its centre, by way of the
//! scratch buffer.

use super::kernels::{self, Blend, Blit, Mapping, SLACK, Source, Target, Walk};
use super::sprite::{DIAGONAL, FLIP_X, FLIP_Y, HAS_PIVOT};
use super::view::Bounds;
use super::{Canvas, Sprite, draw_sprite};
use crate::math::{Angle, IVec2, Vec2};

pub(super) fn draw_scaled(canvas: &mut Canvas, sprite: &Sprite<'_>, position: IVec2) -> bool {
    let (walk, anchor) = oriented(sprite);
    let (size, scale) = (sprite.size().to_vec2(), sprite.scale);
    let (right, down) = (Vec2::new(1.0 / scale.x, 0.0), Vec2::new(0.0, 1.0 / scale.y));
    let mapping = Mapping { first: Vec2::splat(0.5), shift: Vec2::ZERO, right, down, anchor, size };
    let mut placed = Placed { corners: [-anchor * scale + 0.5, (size - anchor) * scale + 0.5], mapping, walk };
    placed.draw(canvas, sprite, position, kernels::scale, Blend::Copy)
}

pub(super) fn draw_rotated(canvas: &mut Canvas, sprite: &Sprite<'_>, position: IVec2) -> bool {
    let (walk, pivot) = oriented(sprite);
    let (size, scale) = (sprite.size().to_vec2(), sprite.scale);
    let half = size * 0.5 * scale;
    // `anchor` is a point of the sprite, and lands `shift` from the position.
    let (anchor, shift) = if sprite.flags & HAS_PIVOT == 0 { (size * 0.5, half) } else { (pivot, Vec2::ZERO) };
    let Vec2 { x: cos, y: sin } = Angle::from_turns(f32::from(sprite.angle) / 65536.0).direction();
    let middle = half - anchor * scale;
    let center = shift + Vec2::new(middle.x * cos - middle.y * sin, middle.x * sin + middle.y * cos);
    let reach = Vec2::new(half.x * cos.abs() + half.y * sin.abs(), half.x * sin.abs() + half.y * cos.abs());
    let (right, down) = (Vec2::new(cos, -sin) / scale, Vec2::new(sin, cos) / scale);
    let mapping = Mapping { first: Vec2::splat(0.5), shift, right, down, anchor, size };
    // A quarter more than the pixels whose centres are in reach, against rounding.
    let mut placed = Placed { corners: [center - reach + 0.25, center + reach + 0.75], mapping, walk };
    placed.draw(canvas, sprite, position, kernels::rotate, Blend::Cutout)
}

/// A sprite whose place has been worked out, counted from its position.
struct Placed<'a> {
    /// Floored, these are the edges of the pixels to draw.
    corners: [Vec2; 2],
    mapping: Mapping,
    walk: Walk<'a>,
}

impl Placed<'_> {
    fn draw(
        &mut self,
        canvas: &mut Canvas,
        sprite: &Sprite<'_>,
        position: IVec2,
        sample: fn(Target<'_>, &Walk<'_>, &Mapping),
        least: Blend,
    ) -> bool {
        let (low, high) = (self.corners[0].floor(), self.corners[1].floor());
        let (x, y) = (i64::from(position.x), i64::from(position.y));
        let whole = Bounds {
            left: x + i64::from(low.x),
            top: y + i64::from(low.y),
            right: x + i64::from(high.x),
            bottom: y + i64::from(high.y),
        };
        let visible = whole.within(canvas.window.clip);
        let Some(target) = canvas.window.target(&mut canvas.image, visible) else { return false };
        self.mapping.first += Vec2::new((visible.left - x) as f32, (visible.top - y) as f32);
        // Whole vectors, so that no row spills into the next.
        let (width, height, stride) = (target.width, target.height, (target.width + SLACK - 1) & !(SLACK - 1));
        sample(Target { buffer: &mut canvas.scratch, start: 0, stride, width, height }, &self.walk, &self.mapping);
        let (source, blend) =
            (Source::new(&canvas.scratch, 0, stride), sprite.blend.min(sprite.image().blend).max(least));
        draw_sprite::paint(&mut Blit { target, source }, sprite, blend, canvas.translucent);
        true
    }
}

/// The way through the image that reads the flipped and turned picture, and the pivot within that picture.
fn oriented<'a>(sprite: &Sprite<'a>) -> (Walk<'a>, Vec2) {
    let (image, size) = (sprite.image(), sprite.size());
    let start = SLACK as i32 + i32::from(sprite.region.y) * image.width() + i32::from(sprite.region.x);
    let mut walk = Walk { buffer: &image.buffer, start, right: 1, down: image.width() };
    let mut pivot = IVec2::new(sprite.pivot[0].into(), sprite.pivot[1].into());
    if sprite.flags & DIAGONAL != 0 {
        (walk.right, walk.down, pivot) = (walk.down, walk.right, IVec2::new(pivot.y, pivot.x));
    }
    if sprite.flags & FLIP_X != 0 {
        (walk.start, walk.right, pivot.x) = (walk.start + (size.x - 1) * walk.right, -walk.right, size.x - pivot.x);
    }
    if sprite.flags & FLIP_Y != 0 {
        (walk.start, walk.down, pivot.y) = (walk.start + (size.y - 1) * walk.down, -walk.down, size.y - pivot.y);
    }
    (walk, if sprite.flags & HAS_PIVOT == 0 { Vec2::ZERO } else { pivot.to_vec2() })
}
