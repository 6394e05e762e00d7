//! Places scaled and rotated sprites. Each canvas pixel takes the sprite's pixel under its centre.

use super::kernels::{self, Blend, Mapping, Target, Walk};
use super::sprite::HAS_PIVOT;
use super::view::Bounds;
use super::{Canvas, Sprite};
use crate::math::{Angle, IVec2, Vec2};

pub(super) fn draw_scaled(canvas: &mut Canvas, sprite: &Sprite<'_>, position: IVec2) -> bool {
    draw(canvas, sprite, position, Vec2::new(1.0, 0.0), kernels::scale)
}

pub(super) fn draw_rotated(canvas: &mut Canvas, sprite: &Sprite<'_>, position: IVec2) -> bool {
    let direction = Angle::from_turns(f32::from(sprite.angle) / 65536.0).direction();
    draw(canvas, sprite, position, direction, kernels::rotate)
}

/// `direction` is where the sprite's x axis points.
fn draw(
    canvas: &mut Canvas,
    sprite: &Sprite<'_>,
    position: IVec2,
    direction: Vec2,
    sample: fn(Target<'_>, Walk<'_>, &Mapping),
) -> bool {
    let (walk, pivot) = sprite.oriented();
    let (size, scale) = (sprite.size().to_vec2(), sprite.scale);
    // `anchor` is a point of the sprite, and lands `shift` from the position.
    let (mut anchor, mut shift) = (pivot.to_vec2(), Vec2::ZERO);
    if sprite.flags & HAS_PIVOT == 0 && sprite.angle != 0 {
        anchor = size * 0.5;
        shift = anchor * scale;
    }
    let Vec2 { x: cos, y: sin } = direction;
    let (half, middle) = (size * 0.5 * scale, (size * 0.5 - anchor) * scale);
    let center = shift + Vec2::new(middle.x * cos - middle.y * sin, middle.x * sin + middle.y * cos);
    let reach = Vec2::new(half.x * cos.abs() + half.y * sin.abs(), half.x * sin.abs() + half.y * cos.abs());
    // A quarter more than the pixels whose centres are in reach, against rounding.
    let (low, high) = ((center - reach + 0.25).floor(), (center + reach + 0.75).floor());
    let (x, y) = (i64::from(position.x), i64::from(position.y));
    let bounds = Bounds {
        left: x + i64::from(low.x),
        top: y + i64::from(low.y),
        right: x + i64::from(high.x),
        bottom: y + i64::from(high.y),
    };
    let visible = bounds.within(canvas.window.clip);
    let Some(scratch) = canvas.scratch(visible) else { return false };
    let first = Vec2::new((visible.left - x) as f32, (visible.top - y) as f32) + 0.5 - shift;
    let mapping =
        Mapping { first, right: Vec2::new(cos, -sin) / scale, down: Vec2::new(sin, cos) / scale, anchor, size };
    sample(scratch, walk, &mapping);
    canvas.finish_sprite(sprite, visible, Blend::Cutout);
    true
}
