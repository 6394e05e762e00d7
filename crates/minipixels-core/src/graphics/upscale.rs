//! The CPU presenter's scaling.

use alloc::vec::Vec;
use core::mem;

use super::kernels::{self, Columns, SLACK, WindowRows};
use super::{Image, Pixel, Viewport};
use crate::math::IRect;

/// Scales a canvas into a window's buffer. It allocates only when the window grows.
#[derive(Default)]
pub struct Upscaler {
    /// The canvas column of each window column.
    columns: Vec<u32>,
    /// For smoothing: the picture's column at which each canvas column ends.
    ends: Vec<u32>,
    /// For smoothing: how much each of the picture's columns takes from the canvas column to its right.
    weights: Vec<u32>,
    /// Canvas rows as wide as the window, with the black beside the picture.
    widened: [Vec<Pixel>; 2],
    /// For smoothing: how much each of some window rows takes from the lower canvas row.
    row_weights: Vec<u32>,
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
        let rows = &mut WindowRows::new(window, width);
        rows.black(rect.y as usize);
        if smooth {
            self.smooth(image, rect, rows)
        } else {
            self.sharp(image, rect, rows)
        }
        rows.black((whole.h - rect.bottom()) as usize);
    }

    fn sharp(&mut self, image: &Image, rect: IRect, rows: &mut WindowRows<'_>) {
        // After the canvas row comes a black pixel, for what is beside the picture.
        let (row, black) = (&mut self.widened[0], image.width() as u32);
        self.columns.clear();
        self.columns.resize(rect.x as usize, black);
        for column in 0..image.width() {
            self.columns.resize(rect.x as usize + end(column, image.width(), rect.w), column as u32);
        }
        self.columns.resize(rows.width() + SLACK, black);
        let (columns, mut y) = (Columns::new(&self.columns), 0);
        for source in 0..image.height() {
            row.clear();
            row.extend_from_slice(image.row(source));
            row.push(Pixel::TRANSPARENT);
            let end = end(source, image.height(), rect.h);
            rows.stretch(row, columns, end - y);
            y = end;
        }
    }

    fn smooth(&mut self, image: &Image, rect: IRect, rows: &mut WindowRows<'_>) {
        self.ends.clear();
        self.ends.resize(image.width() as usize, 0);
        self.weights.resize(rect.w as usize + SLACK, 0);
        for (x, entry) in (0..rect.w).zip(&mut self.weights) {
            let place = place(x, image.width(), rect.w);
            *entry = weight(place);
            self.ends[place as usize >> 8] = x as u32 + 1;
        }
        // A column that is skipped ends where the one before it does.
        (1..self.ends.len()).for_each(|column| self.ends[column] = self.ends[column].max(self.ends[column - 1]));

        for row in &mut self.widened {
            row.clear();
            row.resize(rows.width() + SLACK, Pixel::TRANSPARENT);
        }
        let ([upper, lower], mut held) = (&mut self.widened, -2);
        let widen = |row: &mut [Pixel], y: i32| {
            let source = image.row(y.min(image.height() - 1));
            kernels::widen(&mut row[rect.x as usize..], source, &self.ends, &self.weights);
        };
        let mut places = (0..rect.h).map(|y| place(y, image.height(), rect.h)).peekable();
        while let Some(&first) = places.peek() {
            let source = (first >> 8) as i32;
            if source == held + 1 {
                mem::swap(upper, lower)
            } else {
                widen(upper, source)
            }
            widen(lower, source + 1);
            held = source;
            self.row_weights.clear();
            while let Some(place) = places.next_if(|place| place >> 8 == first >> 8) {
                self.row_weights.push(weight(place));
            }
            rows.mix(upper, lower, &self.row_weights);
        }
    }
}

/// A place's fraction, in both halves of a word.
fn weight(place: u32) -> u32 {
    (place & 255) * 0x0001_0001
}

/// The first of `to` pixels whose centre lies past pixel `index` of `from`.
fn end(index: i32, from: i32, to: i32) -> usize {
    let from = i64::from(from);
    ((2 * i64::from(index + 1) * i64::from(to) + from - 1) / (2 * from)) as usize
}

/// Where the centre of pixel `index` of `to` lies among the centres of `from` pixels, in 256ths.
fn place(index: i32, from: i32, to: i32) -> u32 {
    let place = (2 * i64::from(index) + 1) * i64::from(from) * 128 / i64::from(to) - 128;
    place.clamp(0, i64::from(from - 1) * 256) as u32
}
