//! What drawing means, one pixel and one channel at a time.

use minipixels_core::graphics::{Color, Image};
use minipixels_core::math::IVec2;

/// Premultiplied red, green, blue and alpha.
pub type Premultiplied = [u8; 4];

pub fn multiply(a: u8, b: u8) -> u8 {
    (f64::from(a) * f64::from(b) / 255.0).round() as u8
}

pub fn premultiply(color: Color) -> Premultiplied {
    [multiply(color.r, color.a), multiply(color.g, color.a), multiply(color.b, color.a), color.a]
}

pub fn over(above: Premultiplied, below: Premultiplied) -> Premultiplied {
    let kept = 256 - u32::from(above[3]);
    std::array::from_fn(|channel| above[channel].saturating_add((u32::from(below[channel]) * kept / 256) as u8))
}

pub fn stored(image: &Image) -> Vec<Premultiplied> {
    image.pixels().iter().map(|pixel| pixel.bits().to_le_bytes()).map(|[b, g, r, a]| [r, g, b, a]).collect()
}

/// Whether a line has a pixel at `x, y`: the nearest one for each step along its longer axis, from its upper end.
pub fn on_line(a: IVec2, b: IVec2, x: i64, y: i64) -> bool {
    let (from, to) = if a.y <= b.y { (a, b) } else { (b, a) };
    let sign = if to.x < from.x { -1 } else { 1 };
    let along = ((i128::from(x) - i128::from(from.x)) * sign, i128::from(y) - i128::from(from.y));
    let size = (i128::from(from.x.abs_diff(to.x)), i128::from(from.y.abs_diff(to.y)));
    let ((step, side), (long, short)) =
        if size.0 > size.1 { (along, size) } else { ((along.1, along.0), (size.1, size.0)) };
    (0..=long).contains(&step) && side == (step * short + long / 2) / long.max(1)
}

/// Whether a pixel's centre is inside the ellipse whose axes are a quarter of a pixel shorter than the box.
pub fn in_ellipse([left, top, width, height]: [i64; 4], x: i64, y: i64) -> bool {
    if !(left..left + width).contains(&x) || !(top..top + height).contains(&y) {
        return false;
    }
    let from_middle = |at: i64, length: i64| (2 * at + 1 - length) as f64 / (length as f64 - 0.25);
    from_middle(x - left, width).powi(2) + from_middle(y - top, height).powi(2) <= 1.0
}

/// Whether a pixel is inside and has a neighbour that is not.
pub fn on_edge(inside: impl Fn(i64, i64) -> bool, x: i64, y: i64) -> bool {
    inside(x, y) && !(inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1))
}
