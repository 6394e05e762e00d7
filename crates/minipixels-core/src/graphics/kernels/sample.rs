//! Copies flipped, scaled or rotated pixels into a scratch buffer, whose pixels beside the rectangle do not matter.

use fearless_simd::prelude::*;

use super::{Pixel, Target, lane_numbers, load, store};
use crate::math::Vec2;
use crate::simd::{self, Kernel};

/// A way through a buffer that reads a flipped or turned rectangle from left to right and top to bottom.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub pixels: &'a [Pixel],
    /// The index of the top-left pixel.
    pub start: i32,
    /// What one pixel to the right adds to the index.
    pub right: i32,
    /// What one pixel down adds to the index.
    pub down: i32,
}

impl Walk<'_> {
    /// Any index outside the buffer reads as transparent.
    #[inline(always)]
    fn read(&self, index: i32) -> Pixel {
        self.pixels.get(index as u32 as usize).map_or(Pixel::TRANSPARENT, |&pixel| pixel)
    }
}

/// Fills the target from a walk, pixel for pixel.
pub fn copy_walking(target: Target<'_>, mut walk: Walk<'_>) {
    if !target.is_valid() {
        return;
    }
    let (mut to, width) = (target.pixels.as_mut_ptr(), target.width);
    for _ in 0..target.height {
        let (mut x, first) = (0, walk.start as u32 as usize);
        // Mirroring is by far the most common, so it goes by vectors, unless the last would start before the buffer.
        if walk.right == -1 && first < walk.pixels.len() && first >= width + 2 {
            while x < width {
                // SAFETY: the target is valid, and the source holds the pixels from `first` back to `first - width - 2`.
                unsafe { mirror(simd::baseline(), to.add(x), walk.pixels.as_ptr().add(first - x - 3)) };
                x += 4;
            }
        }
        while x < width {
            // SAFETY: the target is valid.
            unsafe { to.add(x).write(walk.read(walk.start.wrapping_add(walk.right.wrapping_mul(x as i32)))) };
            x += 1;
        }
        (to, walk.start) = (to.wrapping_add(target.stride), walk.start.wrapping_add(walk.down));
    }
}

/// # Safety
/// Both must hold a vector, which at the baseline is four pixels.
#[inline(always)]
unsafe fn mirror<S: Simd>(simd: S, to: *mut Pixel, from: *const Pixel) {
    // SAFETY: the caller's promise.
    unsafe { store::<S>(to, load(simd, from).reverse()) }
}

/// Where the target's pixels come from: `right * x + (down * y + anchor)`, with `x` and `y` counted from `first`.
#[derive(Clone, Copy)]
pub struct Mapping {
    pub first: Vec2,
    pub right: Vec2,
    pub down: Vec2,
    pub anchor: Vec2,
    /// The source's size. Beyond it the result is transparent.
    pub size: Vec2,
}

/// Fills the target by a mapping that keeps rows level.
pub fn scale(target: Target<'_>, walk: Walk<'_>, mapping: &Mapping) {
    if target.is_valid() {
        scale_with(simd::baseline(), target, walk, mapping);
    }
}

/// Each distinct row is made once, by a store for each run of equal pixels; the next run overwrites what one spills.
#[inline(always)]
fn scale_with<S: Simd>(simd: S, target: Target<'_>, walk: Walk<'_>, mapping: &Mapping) {
    /// Added to any row's index, stays outside every buffer.
    const OUTSIDE: i32 = i32::MIN;
    const RUNS: usize = 64;
    let Mapping { first, right, down, anchor, size } = *mapping;
    // Where each run starts in the target, and what its column adds to a row's index.
    let mut runs = [(0u16, 0i32); RUNS];
    let mut x = 0;
    while x < target.width {
        let (left, mut count) = (x, 0);
        while x < target.width {
            let u = right.x * (first.x + x as i32 as f32) + anchor.x;
            let column = if u >= 0.0 && u < size.x { (u as i32).wrapping_mul(walk.right) } else { OUTSIDE };
            let (start, previous) = runs[(count + RUNS - 1) % RUNS];
            if count == 0 || column != previous || x - left - usize::from(start) == S::u32s::LEN {
                let Some(run) = runs.get_mut(count) else { break };
                (*run, count) = (((x - left) as u16, column), count + 1);
            }
            x += 1;
        }
        let (mut to, mut previous) = (target.pixels.as_mut_ptr().wrapping_add(left), 0);
        for y in 0..target.height {
            let v = down.y * (first.y + y as i32 as f32) + anchor.y;
            let inside = v >= 0.0 && v < size.y;
            let row = if inside { walk.start.wrapping_add((v as i32).wrapping_mul(walk.down)) } else { OUTSIDE };
            let walk = Walk { pixels: if inside { walk.pixels } else { &[] }, ..walk };
            // SAFETY: the target is valid, so it holds these columns of this row, and of the one above, with slack.
            unsafe {
                if y > 0 && row == previous {
                    let mut column = 0;
                    while column < x - left {
                        store::<S>(to.add(column), load(simd, to.sub(target.stride).add(column)));
                        column += S::u32s::LEN;
                    }
                } else {
                    for &(start, column) in runs.get_unchecked(..count) {
                        store::<S>(to.add(start.into()), S::u32s::splat(simd, walk.read(row.wrapping_add(column)).0));
                    }
                }
            }
            (to, previous) = (to.wrapping_add(target.stride), row);
        }
    }
}

/// Fills the target by any mapping. The last pixel of the walk's buffer must be transparent.
pub fn rotate(target: Target<'_>, walk: Walk<'_>, mapping: &Mapping) {
    if target.is_valid() && !walk.pixels.is_empty() {
        simd::run(&mut Rotate { target, walk, mapping });
    }
}

struct Rotate<'a, 'b> {
    target: Target<'a>,
    walk: Walk<'b>,
    mapping: &'b Mapping,
}

impl Kernel for Rotate<'_, '_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let Mapping { first, right, down, anchor, size } = *self.mapping;
        let Target { stride, width, height, .. } = self.target;
        let walk = self.walk;
        let zero = S::u32s::splat(simd, 0);
        let last_index = S::u32s::splat(simd, (walk.pixels.len() - 1) as u32);
        let first_columns = S::f32s::float_from(lane_numbers(simd));
        for y in 0..height {
            let row = down * (first.y + y as i32 as f32) + anchor;
            let (mut x, mut columns) = (0, first_columns);
            while x < width {
                let across = columns + first.x;
                let (u, v) = (across * right.x + row.x, across * right.y + row.y);
                let inside = u.simd_ge(0.0) & u.simd_lt(size.x) & v.simd_ge(0.0) & v.simd_lt(size.y);
                // SAFETY: `rotate` checked that the target holds every row with a vector's slack, and each index is
                // limited to the source.
                unsafe {
                    let to = self.target.pixels.as_mut_ptr().add(y * stride + x);
                    if inside.any_true() {
                        let index = S::i32s::truncate_from(u) * walk.right + S::i32s::truncate_from(v) * walk.down;
                        let index = (index + walk.start).bitcast::<S::u32s>().min(last_index);
                        store::<S>(to, inside.select(index, last_index));
                        look_up_four(to, walk.pixels);
                        if S::u32s::LEN > 4 {
                            look_up_four(to.add(4), walk.pixels);
                        }
                    } else {
                        store::<S>(to, zero);
                    }
                }
                x += S::u32s::LEN;
                columns += S::u32s::LEN as f32;
            }
        }
    }
}

/// Replaces four indices with the pixels that they name. Through memory is faster than through vector lanes.
///
/// # Safety
/// `at` must hold four indices that are within `pixels`.
#[inline(always)]
unsafe fn look_up_four(at: *mut Pixel, pixels: &[Pixel]) {
    // SAFETY: the caller's promise.
    unsafe {
        at.write_volatile(*pixels.get_unchecked(at.read_volatile().0 as usize));
        at.add(1).write_volatile(*pixels.get_unchecked(at.add(1).read_volatile().0 as usize));
        at.add(2).write_volatile(*pixels.get_unchecked(at.add(2).read_volatile().0 as usize));
        at.add(3).write_volatile(*pixels.get_unchecked(at.add(3).read_volatile().0 as usize));
    }
}
