//! The backdrop, drawn pixel by pixel.

use minipixels::prelude::*;

/// From the top down.
const SKY: [Color; 4] = [Color::hex(0x14122B), Color::hex(0x221C44), Color::hex(0x3A2A5E), Color::hex(0x5E3B72)];
const MOON: Color = Color::hex(0xF0E8D8);
const HILLS: Color = Color::hex(0x1B2238);
const GRASS: Color = Color::hex(0x2A5448);
const SOIL: Color = Color::hex(0x161E28);
const STARS: usize = 30;
/// Thresholds in quarters, which blend two colours into a pattern.
const DITHER: [[usize; 2]; 2] = [[0, 2], [3, 1]];

pub fn draw(canvas: &mut Canvas, ground: i32) {
    let width = canvas.width();
    for (y, row) in canvas.rows_mut().enumerate() {
        let quarters = y * 4 * SKY.len() / ground as usize;
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = SKY[((quarters + DITHER[y % 2][x % 2]) / 4).min(SKY.len() - 1)].into();
        }
    }
    // The same seed gives the same stars in every frame.
    let mut rng = Rng::new(7);
    for _ in 0..STARS {
        canvas.point((rng.range(0..width), rng.range(0..ground / 2)), MOON.opacity(rng.float()));
    }
    canvas.fill_circle((width - 28, 20), 8, MOON);
    for x in 0..width {
        let height = (16.0 + 6.0 * math::sin(x as f32 / 17.0) + 3.0 * math::sin(x as f32 / 7.0)) as i32;
        canvas.fill_rect((x, ground - height, 1, height), HILLS);
    }
    canvas.fill_rect((0, ground, width, canvas.height() - ground), SOIL);
    canvas.fill_rect((0, ground, width, 2), GRASS);
}
