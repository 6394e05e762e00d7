//! The CPU presenter's scaling.

use alloc::vec::Vec;

use super::{Image, Pixel, Viewport, kernels};
use crate::math::IRect;

/// Scales a canvas into a window's buffer. It allocates only when the window grows.
#[derive(Default)]
pub struct Upscaler {
    /// For sharp scaling, where each canvas column ends; for smooth, each window column's place in 256ths.
    columns: Vec<u32>,
    /// The two canvas rows around a window row, already widened.
    rows: [Vec<Pixel>; 2],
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
        self.columns.clear();
        // The first window column whose centre lies past each canvas column.
        self.columns.extend((1..=from).map(|end| ((2 * end * to + from - 1) / (2 * from)) as u32));
        let mut widened: Option<(i32, &[u32])> = None;
        for (y, row) in (0..).zip(rows) {
            let source = ((2 * y + 1) * i64::from(image.height()) / (2 * i64::from(rect.h))) as i32;
            match widened {
                Some((done, pixels)) if done == source => row.copy_from_slice(pixels),
                _ => {
                    kernels::repeat_pixels(row, image.row(source), &self.columns);
                    widened = Some((source, row));
                }
            }
        }
    }

    fn smooth<'a>(&mut self, image: &Image, rect: IRect, rows: impl Iterator<Item = &'a mut [u32]>) {
        self.columns.clear();
        self.columns.extend((0..rect.w).map(|x| place(x, image.width(), rect.w)));
        let mut held = [-1; 2];
        for (y, row) in (0..).zip(rows) {
            let place = place(y, image.height(), rect.h);
            let upper = (place >> 8) as i32;
            // Even rows go in one buffer and odd rows in the other, so each is widened once.
            let sources = [upper, (upper + 1).min(image.height() - 1)];
            for source in sources {
                let slot = source as usize % 2;
                if held[slot] != source {
                    held[slot] = source;
                    widen(&mut self.rows[slot], image.row(source), &self.columns);
                }
            }
            let [upper, lower] = sources.map(|source| &self.rows[source as usize % 2]);
            kernels::mix_rows(row, upper, lower, (place & 255) as u16);
        }
    }
}

/// Where the centre of pixel `index` of `to` lies among the centres of `from` pixels, in 256ths.
fn place(index: i32, from: i32, to: i32) -> u32 {
    let place = (2 * i64::from(index) + 1) * i64::from(from) * 128 / i64::from(to) - 128;
    place.clamp(0, i64::from(from - 1) * 256) as u32
}

fn widen(to: &mut Vec<Pixel>, from: &[Pixel], places: &[u32]) {
    let last = from.len() - 1;
    to.resize(places.len(), Pixel::TRANSPARENT);
    for (pixel, &place) in to.iter_mut().zip(places) {
        let left = ((place >> 8) as usize).min(last);
        *pixel = from[left].mix(from[(left + 1).min(last)], (place & 255) as u16);
    }
}
