//! Turned, scaled and rotated sprites. Each canvas pixel takes the sprite's pixel under its centre.

use super::kernels::{self, Blend, Blit, Mapping, Sampling, Walk};
use super::sprite::{DIAGONAL, FLIP_X, FLIP_Y, HAS_PIVOT, Region};
use super::view::Bounds;
use super::{Canvas, Sprite, draw_sprite};
use crate::math::{Angle, IRect, IVec2, Vec2};

pub(super) fn draw_scaled(canvas: &mut Canvas, sprite: &Sprite<'_>, position: IVec2) {
    let (size, scale, anchor) = (sprite.size().to_vec2(), sprite.scale, oriented_pivot(sprite));
    let (right, down) = (Vec2::new(1.0 / scale.x, 0.0), Vec2::new(0.0, 1.0 / scale.y));
    let mapping = Mapping { first: Vec2::splat(0.5), shift: Vec2::ZERO, right, down, anchor };
    let mut placed = Placed { corners: [-anchor * scale + 0.5, (size - anchor) * scale + 0.5], mapping };
    placed.draw(canvas, sprite, position, kernels::scale);
}

pub(super) fn draw_rotated(canvas: &mut Canvas, sprite: &Sprite<'_>, position: IVec2) {
    let (size, scale, pivot) = (sprite.size().to_vec2(), sprite.scale, oriented_pivot(sprite));
    let half = size * 0.5 * scale;
    // `anchor` is a point of the sprite, and lands `shift` from the position.
    let (anchor, shift) = if sprite.flags & HAS_PIVOT == 0 { (size * 0.5, half) } else { (pivot, Vec2::ZERO) };
    let Vec2 { x: cos, y: sin } = Angle::from_turns(f32::from(sprite.angle) / 65536.0).direction();
    let middle = half - anchor * scale;
    let center = shift + Vec2::new(middle.x * cos - middle.y * sin, middle.x * sin + middle.y * cos);
    let reach = Vec2::new(half.x * cos.abs() + half.y * sin.abs(), half.x * sin.abs() + half.y * cos.abs());
    let (right, down) = (Vec2::new(cos, -sin) / scale, Vec2::new(sin, cos) / scale);
    let mapping = Mapping { first: Vec2::splat(0.5), shift, right, down, anchor };
    // A quarter more than the pixels whose centres are in reach, against rounding.
    let mut placed = Placed { corners: [center - reach + 0.25, center + reach + 0.75], mapping };
    placed.draw(canvas, sprite, position, kernels::rotate);
}

/// A sprite whose place has been worked out, counted from its position.
struct Placed {
    /// Floored, these are the edges of the pixels to draw.
    corners: [Vec2; 2],
    mapping: Mapping,
}

impl Placed {
    fn draw(&mut self, canvas: &mut Canvas, sprite: &Sprite<'_>, position: IVec2, sample: fn(&Sampling<'_>)) {
        let (low, high) = (self.corners[0].floor(), self.corners[1].floor());
        let (x, y) = (i64::from(position.x), i64::from(position.y));
        let whole = Bounds {
            left: x + i64::from(low.x),
            top: y + i64::from(low.y),
            right: x + i64::from(high.x),
            bottom: y + i64::from(high.y),
        };
        let (image, translucent, Region { x: left, y: top, width, height }) =
            (sprite.image(), canvas.translucent, sprite.region);
        let region = IRect { x: left.into(), y: top.into(), w: width.into(), h: height.into() };
        let has = |flag| sprite.flags & flag != 0;
        let Some(walk) = &Walk::new(image, region, has(DIAGONAL), has(FLIP_X), has(FLIP_Y)) else { return };
        let Some((target, visible)) = canvas.target(whole) else { return };
        self.mapping.first += Vec2::new((visible.left - x) as f32, (visible.top - y) as f32);
        let blend = sprite.blend.min(image.blend).max(Blend::Cutout);
        let paint = |blit: &Blit<'_>| draw_sprite::paint(blit, sprite, blend, translucent);
        let is_plain = blend == Blend::Cutout && sprite.palette.is_none();
        sample(&Sampling { target, walk, mapping: &self.mapping, paint: if is_plain { None } else { Some(&paint) } });
        canvas.count_sprite();
    }
}

/// The pivot within the flipped and turned picture; without one, its corner.
fn oriented_pivot(sprite: &Sprite<'_>) -> Vec2 {
    if sprite.flags & HAS_PIVOT == 0 {
        return Vec2::ZERO;
    }
    let ([x, y], size) = (sprite.pivot.map(i32::from), sprite.size());
    let (x, y) = if sprite.flags & DIAGONAL == 0 { (x, y) } else { (y, x) };
    let flipped = |flag, at: i32, length: i32| (if sprite.flags & flag == 0 { at } else { length - at }) as f32;
    Vec2::new(flipped(FLIP_X, x, size.x), flipped(FLIP_Y, y, size.y))
}
