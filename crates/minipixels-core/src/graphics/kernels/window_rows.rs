//! Writes a window's buffer.
//!
//! Rows that are alike go together, a cache line of each at a time, so their source is read once.

use core::mem;

use fearless_simd::prelude::*;

use super::mix::Slope;
use super::{Pixel, SLACK, gather, load, store};
use crate::simd::{self, is_avx2};

/// The pixels in a cache line.
const LINE: usize = 16;
/// A buffer of more bytes is written past the caches, which it would only empty.
const CACHED: usize = 4 << 20;
/// More rows at once would evict each other.
const MOST_ROWS: usize = 12;

/// The rows of a window that are still to be written.
pub struct WindowRows<'a> {
    rest: &'a mut [u32],
    width: usize,
    streams: bool,
}

impl<'a> WindowRows<'a> {
    pub fn new(window: &'a mut [u32], width: usize) -> Self {
        Self { streams: size_of_val(window) > CACHED && width.is_multiple_of(LINE), rest: window, width }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn black(&mut self, count: usize) {
        #[inline(always)]
        unsafe fn kernel<S: Simd>(simd: S, rows: &Rows) {
            // SAFETY: the caller's promise.
            unsafe { rows.write(simd, Black) }
        }
        // SAFETY: it reads nothing.
        self.next(count, |rows, _| unsafe { simd::dispatch!(kernel(rows: &Rows)) });
    }

    /// Writes `count` rows that each have these columns of `row`. The columns need [`SLACK`].
    pub fn stretch(&mut self, row: &[Pixel], columns: Columns<'_>, count: usize) {
        #[inline(always)]
        unsafe fn kernel<S: Simd>(simd: S, rows: &Rows, source: Stretched) {
            // SAFETY: the caller's promise.
            unsafe { rows.write(simd, source) }
        }
        let source = Stretched {
            row: row[..=columns.highest].as_ptr(),
            columns: columns.indices[..self.width + SLACK].as_ptr(),
        };
        // SAFETY: the lengths have been checked.
        self.next(count, |rows, _| unsafe { simd::dispatch!(kernel(rows: &Rows, source: Stretched)) });
    }

    /// Writes a row for each weight, that many 256ths (in both halves of a word) from `upper` to `lower`.
    /// Both need [`SLACK`].
    pub fn mix(&mut self, upper: &[Pixel], lower: &[Pixel], weights: &[u32]) {
        #[inline(always)]
        unsafe fn kernel<S: Simd>(simd: S, rows: &Rows, source: &Mixed) {
            // SAFETY: the caller's promise.
            unsafe { rows.write(simd, *source) }
        }
        let [upper, lower] = [upper, lower].map(|row| row[..self.width + SLACK].as_ptr());
        self.next(weights.len(), |rows, first| {
            let source = &Mixed { upper, lower, weights: weights[first..].as_ptr() };
            // SAFETY: the lengths have been checked.
            unsafe { simd::dispatch!(kernel(rows: &Rows, source: &Mixed)) }
        });
    }

    /// Hands the next `count` rows to `write` in groups, each with the number of its first.
    fn next(&mut self, count: usize, write: impl Fn(&Rows, usize)) {
        for first in (0..count).step_by(MOST_ROWS) {
            let (count, group) = (MOST_ROWS.min(count - first), mem::take(&mut self.rest));
            let (group, rest) = group.split_at_mut(self.width * count);
            write(&Rows { to: group.as_mut_ptr(), width: self.width, count, streams: self.streams }, first);
            self.rest = rest;
        }
    }
}

impl Drop for WindowRows<'_> {
    fn drop(&mut self) {
        simd::finish_streaming();
    }
}

/// Indices into a row.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    indices: &'a [u32],
    highest: usize,
}

impl<'a> Columns<'a> {
    pub fn new(indices: &'a [u32]) -> Self {
        Self { indices, highest: indices.iter().fold(0, |highest, &index| highest.max(index as usize)) }
    }
}

/// What a group of rows is made from.
trait Source<S: Simd>: Copy {
    /// What all rows need for one vector.
    type Shared: Copy;

    /// # Safety
    /// `x` must be within the window.
    unsafe fn read(self, simd: S, x: usize) -> Self::Shared;

    /// # Safety
    /// `row` must be within the group.
    unsafe fn vector(self, simd: S, shared: Self::Shared, row: usize) -> S::u32s;
}

#[derive(Clone, Copy)]
struct Black;

impl<S: Simd> Source<S> for Black {
    type Shared = ();

    #[inline(always)]
    unsafe fn read(self, _: S, _: usize) {}

    #[inline(always)]
    unsafe fn vector(self, simd: S, (): (), _: usize) -> S::u32s {
        S::u32s::splat(simd, 0)
    }
}

#[derive(Clone, Copy)]
struct Stretched {
    row: *const Pixel,
    columns: *const u32,
}

impl<S: Simd> Source<S> for Stretched {
    type Shared = S::u32s;

    #[inline(always)]
    unsafe fn read(self, simd: S, x: usize) -> S::u32s {
        // SAFETY: the caller's promise.
        unsafe { gather(simd, self.row, self.columns.add(x)) }
    }

    #[inline(always)]
    unsafe fn vector(self, _: S, pixels: S::u32s, _: usize) -> S::u32s {
        pixels
    }
}

#[derive(Clone, Copy)]
struct Mixed {
    upper: *const Pixel,
    lower: *const Pixel,
    weights: *const u32,
}

impl<S: Simd> Source<S> for Mixed {
    type Shared = Slope<S>;

    #[inline(always)]
    unsafe fn read(self, simd: S, x: usize) -> Slope<S> {
        // SAFETY: the caller's promise.
        unsafe { Slope::new(load(simd, self.upper.add(x)), load(simd, self.lower.add(x))) }
    }

    #[inline(always)]
    unsafe fn vector(self, simd: S, slope: Slope<S>, row: usize) -> S::u32s {
        // SAFETY: the caller's promise.
        slope.at(S::u32s::splat(simd, unsafe { self.weights.add(row).read() }).bitcast())
    }
}

/// At least one row, which nothing else reaches until streaming has finished.
#[derive(Clone, Copy)]
struct Rows {
    to: *mut u32,
    width: usize,
    count: usize,
    /// Only if all rows are aligned alike.
    streams: bool,
}

impl Rows {
    /// A window's buffer has no slack, so what does not fill a line goes pixel by pixel.
    #[inline(always)]
    unsafe fn write<S: Simd>(self, simd: S, source: impl Source<S>) {
        let head = (self.to.addr().wrapping_neg() / size_of::<u32>() % LINE).min(self.width);
        let (mut x, tail) = (head, self.width - (self.width - head) % LINE);
        // For each row, calls `$store` with the vectors that start these many pixels from `x`.
        macro_rules! each_row {
            ($store:expr, $($shared:ident at $offset:literal),*) => {{
                $(let $shared = source.read(simd, x + $offset);)*
                let (mut to, mut row) = (self.to.add(x), 0);
                loop {
                    $($store(to.add($offset), source.vector(simd, $shared, row));)*
                    (to, row) = (to.wrapping_add(self.width), row + 1);
                    if row == self.count {
                        break;
                    }
                }
            }};
        }
        // SAFETY: the caller's promise, and each store is within its row.
        unsafe {
            // The lines that hold the ends of rows are written last, through the caches.
            let mut row = 0;
            while head > 0 && row <= self.count {
                simd::prefetch(self.to.wrapping_add(row * self.width));
                row += 1;
            }
            while x < tail {
                match (self.streams, is_avx2::<S>()) {
                    (false, true) => each_row!(store_words::<S>, a at 0, b at 8),
                    (true, true) => each_row!(simd::stream::<S>, a at 0, b at 8),
                    (false, false) => each_row!(store_words::<S>, a at 0, b at 4, c at 8, d at 12),
                    (true, false) => each_row!(simd::stream::<S>, a at 0, b at 4, c at 8, d at 12),
                }
                x += LINE;
            }
            let mut left = head + self.width - tail;
            while left > 0 {
                x = if x == self.width { 0 } else { x };
                each_row!(store_first::<S>, a at 0);
                (x, left) = (x + 1, left - 1);
            }
        }
    }
}

#[inline(always)]
unsafe fn store_words<S: Simd>(to: *mut u32, vector: S::u32s) {
    // SAFETY: the caller's promise.
    unsafe { store::<S>(to.cast(), vector) }
}

#[inline(always)]
unsafe fn store_first<S: Simd>(to: *mut u32, vector: S::u32s) {
    // SAFETY: the caller's promise.
    unsafe { to.write(vector[0]) }
}
