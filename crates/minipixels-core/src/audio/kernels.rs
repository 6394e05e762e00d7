//! The vector loops. They use four lanes and no fused operation, so every CPU gives the same bits.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::{BLOCK, Mono};
use crate::simd::baseline;

/// Adds `source` to `target`, with a gain that moves evenly from `from` towards `to`.
#[inline(never)]
pub(super) fn add_ramped(target: &mut Mono, source: &Mono, from: f32, to: f32) {
    let simd = baseline();
    let slope = (to - from) * (1.0 / BLOCK as f32);
    let mut gain = f32x4::load_array(simd, [0.0, 1.0, 2.0, 3.0]) * slope + from;
    let (target, source) = (target.as_chunks_mut::<4>().0, source.as_chunks::<4>().0);
    let mut index = 0;
    while index < BLOCK / 4 {
        let sum = f32x4::load_array(simd, target[index]) + f32x4::load_array(simd, source[index]) * gain;
        target[index] = sum.to_array();
        gain += slope * 4.0;
        index += 1;
    }
}
