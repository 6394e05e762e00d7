//! Seeded pictures to draw.

use minipixels_core::graphics::{Color, Image};
use minipixels_core::math::{IVec2, Rng, Vec2};

use crate::scene::Alpha;

pub fn color(rng: &mut Rng) -> Color {
    Color::rgb(rng.range(70..=255), rng.range(70..=255), rng.range(70..=255))
}

/// A shaded block, a lumpy creature that covers about 60% of its box, or a glow that fades out from its middle.
pub fn picture(rng: &mut Rng, size: IVec2, alpha: Alpha) -> Image {
    let (top, bottom, phase) = (color(rng), color(rng), rng.angle());
    Image::from_fn(size.x, size.y, |x, y| {
        let from_middle = (Vec2::from((x, y)) + 0.5) / size.to_vec2() * 2.0 - 1.0;
        let shade = top.lerp(bottom, (from_middle.x + from_middle.y + 2.0) / 4.0);
        let outline = 0.87 + 0.13 * (from_middle.angle() * 5.0 + phase).sin();
        match alpha {
            Alpha::Opaque => shade,
            Alpha::Cutout if from_middle.length() < outline => shade,
            Alpha::Cutout => Color::TRANSPARENT,
            Alpha::Soft => shade.opacity(1.5 * (1.0 - from_middle.length())),
        }
    })
}
