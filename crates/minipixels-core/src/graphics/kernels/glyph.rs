//! The built-in font's fast path.

use fearless_simd::prelude::*;

use super::{Pixel, Target, load, store};
use crate::simd;

/// Sets a pixel for each bit of `columns`, whose lowest bits are the top row. The target must be 5 by 8.
#[inline(always)]
pub fn stamp(target: Target<'_>, columns: [u8; 5], pixel: Pixel) {
    assert!(target.width == 5 && target.height == 8);
    stamp_with(simd::baseline(), target.first, target.stride, columns, pixel);
}

#[inline(always)]
fn stamp_with<S: Simd>(simd: S, mut to: *mut Pixel, stride: usize, [a, b, c, d, last]: [u8; 5], pixel: Pixel) {
    let color = S::u32s::splat(simd, pixel.0);
    // Each lane gets all four columns, and tests the bit of its own.
    let first_four = S::u32s::splat(simd, u32::from_le_bytes([a, b, c, d]));
    let mut bits = S::u32s::from_slice(simd, &[1, 1 << 8, 1 << 16, 1 << 24]);
    let mut last = u32::from(last) | 1 << 8;
    // SAFETY: `stamp` checked that the target has eight rows of five pixels.
    unsafe {
        loop {
            store::<S>(to, (first_four & bits).simd_eq(0).select(load(simd, to), color));
            let fifth = to.add(4);
            *fifth = core::hint::select_unpredictable(last & 1 == 0, *fifth, pixel);
            (to, bits, last) = (to.wrapping_add(stride), bits + bits, last >> 1);
            if last == 1 {
                break;
            }
        }
    }
}
