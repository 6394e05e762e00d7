//! The CPU presenter's scaling.

use alloc::vec::Vec;

use super::kernels::{self, Weights};
use super::{Image, Viewport};
use crate::math::IRect;

/// Scales a canvas into a window's buffer. It allocates only when the window grows.
#[derive(Default)]
pub struct Upscaler {
    /// The window column at which each canvas column ends.
    ends: Vec<u32>,
    /// For smoothing: how much each window column takes from the canvas column to its right.
    weights: Vec<u32>,
    /// For smoothing: the two canvas rows around a window row, widened, and the left and right pixels that make one.
    rows: [Vec<u32>; 4],
}

impl Upscaler {
    /// Writes all of `window`, which is rows of `window_width` pixels as `0x..RRGGBB`: the picture, and black around it.
    pub fn upscale(
        &mut self,
        image: &Image,
        viewport: &Viewport,
        smooth: bool,
        window: &mut [u32],
        window_width: usize,
    ) {
        let width = window_width.max(1);
        let whole = IRect::new(0, 0, width as i32, (window.len() / width) as i32);
        let rect = viewport.rect;
        if rect.is_empty() || rect.intersection(whole) != rect || image.pixels().is_empty() {
            return window.fill(0);
        }
        let (above, rest) = window.split_at_mut(rect.y as usize * width);
        let (beside, below) = rest.split_at_mut(rect.h as usize * width);
        above.fill(0);
        below.fill(0);
        let rows = beside.chunks_exact_mut(width).map(|row| {
            let (left, rest) = row.split_at_mut(rect.x as usize);
            let (picture, right) = rest.split_at_mut(rect.w as usize);
            left.fill(0);
            right.fill(0);
            picture
        });
        if smooth { self.smooth(image, rect, rows) } else { self.sharp(image, rect, rows) }
    }

    fn sharp<'a>(&mut self, image: &Image, rect: IRect, rows: impl Iterator<Item = &'a mut [u32]>) {
        let (from, to) = (i64::from(image.width()), i64::from(rect.w));
        self.ends.clear();
        // The first window column whose centre lies past each canvas column.
        self.ends.extend((1..from + 1).map(|end| ((2 * end * to + from - 1) / (2 * from)) as u32));
        let mut widened: Option<(i32, &[u32])> = None;
        for (y, row) in (0..).zip(rows) {
            let source = ((2 * y + 1) * i64::from(image.height()) / (2 * i64::from(rect.h))) as i32;
            match widened {
                Some((done, pixels)) if done == source => row.copy_from_slice(pixels),
                _ => {
                    kernels::repeat_pixels(row, image.row(source), &self.ends);
                    widened = Some((source, row));
                }
            }
        }
    }

    fn smooth<'a>(&mut self, image: &Image, rect: IRect, rows: impl Iterator<Item = &'a mut [u32]>) {
        self.ends.clear();
        self.ends.resize(image.width() as usize, 0);
        self.weights.clear();
        for x in 0..rect.w {
            let place = place(x, image.width(), rect.w);
            self.weights.push((place & 255) * 0x0001_0001);
            self.ends[place as usize >> 8] = x as u32 + 1;
        }
        // A column that is skipped ends where the one before it does.
        (1..self.ends.len()).for_each(|column| self.ends[column] = self.ends[column].max(self.ends[column - 1]));
        self.rows.iter_mut().for_each(|row| row.resize(rect.w as usize, 0));

        let [even, odd, left, right] = &mut self.rows;
        let (widened, mut held) = ([even, odd], [-1; 2]);
        for (y, row) in (0..).zip(rows) {
            let place = place(y, image.height(), rect.h);
            let upper = (place >> 8) as i32;
            let lower = (upper + 1).min(image.height() - 1);
            for source in [upper, lower] {
                let slot = source as usize % 2;
                if held[slot] != source {
                    held[slot] = source;
                    // Past the last column `right` is stale, but its weight there is 0.
                    kernels::repeat_pixels(left, image.row(source), &self.ends);
                    kernels::repeat_pixels(right, &image.row(source)[1..], &self.ends);
                    kernels::mix_rows(widened[slot], left, right, Weights::Each(&self.weights));
                }
            }
            let weights = Weights::Same((place & 255) as u16);
            kernels::mix_rows(row, widened[upper as usize % 2], widened[lower as usize % 2], weights);
        }
    }
}

/// Where the centre of pixel `index` of `to` lies among the centres of `from` pixels, in 256ths.
fn place(index: i32, from: i32, to: i32) -> u32 {
    let place = (2 * i64::from(index) + 1) * i64::from(from) * 128 / i64::from(to) - 128;
    place.clamp(0, i64::from(from - 1) * 256) as u32
}
