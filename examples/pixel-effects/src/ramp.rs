use minipixels::prelude::*;

/// The order in which the pixels of each 4x4 block turn to the next colour.
const DITHER: [[usize; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Up to 16 colours from dark to light, as `0xRRGGBB`.
pub struct Ramp(pub &'static [u32]);

impl Ramp {
    /// Fills the canvas from the brightness at each x and y, and dithers what lies between two colours.
    pub fn paint(&self, canvas: &mut Canvas, brightness: impl Fn(usize, usize) -> u8) {
        let steps = self.0.len() - 1;
        let pixels: [Pixel; 16] = core::array::from_fn(|index| Color::hex(self.0[index.min(steps)]).into());
        for (y, row) in canvas.rows_mut().enumerate() {
            let thresholds = DITHER[y % 4];
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = pixels[(brightness(x, y) as usize * steps + thresholds[x % 4] * 16 + 8) / 256];
            }
        }
    }
}
