//! The vector loops. They use four lanes and no fused operation, so every CPU gives the same bits.
//!
//! Loops count with `while`, since iterators are not inlined when optimising for size.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u32x4};

use super::{BLOCK, Mono, Stereo};
use crate::simd::baseline;

const WAVE_BITS: u32 = 9;
pub(super) const WAVE_LENGTH: usize = 1 << WAVE_BITS;

/// One cycle, and its first sample again to interpolate towards.
pub(super) type WaveTable = [f32; WAVE_LENGTH + 1];

/// The gains of the left and the right side.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Gains {
    /// At the start of the block, and at its end.
    pub now: [f32; 2],
    pub goals: [f32; 2],
}

impl Gains {
    pub const SILENT: Self = Self { now: [0.0; 2], goals: [0.0; 2] };
}

/// Adds a source to each side of `target`, while that side's gain moves evenly to its goal.
#[inline(never)]
pub(super) fn add_ramped(target: &mut Stereo, left_source: &Mono, right_source: &Mono, gains: &mut Gains) {
    let (simd, Gains { now, goals }) = (baseline(), *gains);
    let slopes = [(goals[0] - now[0]) * (4.0 / BLOCK as f32), (goals[1] - now[1]) * (4.0 / BLOCK as f32)];
    let lanes = f32x4::load_array(simd, [0.0, 0.25, 0.5, 0.75]);
    let (mut left_gain, mut right_gain) = (lanes * slopes[0] + now[0], lanes * slopes[1] + now[1]);
    gains.now = goals;
    let [left, right] = target;
    let (left, right) = (left.as_chunks_mut().0, right.as_chunks_mut().0);
    let mut index = 0;
    while index < BLOCK / 4 {
        let left_sum = f32x4::load_array(simd, left_source.as_chunks().0[index]) * left_gain;
        let right_sum = f32x4::load_array(simd, right_source.as_chunks().0[index]) * right_gain;
        left[index] = (left_sum + f32x4::load_array(simd, left[index])).to_array();
        right[index] = (right_sum + f32x4::load_array(simd, right[index])).to_array();
        (left_gain, right_gain) = (left_gain + slopes[0], right_gain + slopes[1]);
        index += 1;
    }
}

/// Reads a block from a wave with linear interpolation. A cycle is 2³² of `phase`.
#[inline(never)]
pub(super) fn oscillate(table: &WaveTable, phase: &mut u32, turns: f32, output: &mut Mono) {
    // The bits below the index are as many as a float's mantissa, so they make one from 1 to 2.
    const FRACTION_BITS: u32 = u32::BITS - WAVE_BITS;
    let simd = baseline();
    // Adding 2²⁰ leaves 32 bits of a double's fraction at its low end, without the checks of a cast.
    let (mut at, step) = (*phase, (f64::from(turns) + 1_048_576.0).to_bits() as u32);
    let (mut index, output) = (0, output.as_chunks_mut().0);
    let mut phases = u32x4::load_array(simd, [0, 1, 2, 3]) * step + at;
    while index < BLOCK / 4 {
        let [a, b] = next_pair(table, &mut at, step);
        let [c, d] = next_pair(table, &mut at, step);
        let [e, f] = next_pair(table, &mut at, step);
        let [g, h] = next_pair(table, &mut at, step);
        let (early, late) = (f32x4::load_array(simd, [a, b, c, d]), f32x4::load_array(simd, [e, f, g, h]));
        let (from, to) = (early.unzip_low(late), early.unzip_high(late));
        let fractions: f32x4<_> = (phases & ((1 << FRACTION_BITS) - 1) | 1f32.to_bits()).bitcast();
        output[index] = (from + (to - from) * (fractions - 1.0)).to_array();
        phases += step.wrapping_mul(4);
        index += 1;
    }
    *phase = at;
}

#[inline(always)]
fn next_pair(table: &WaveTable, phase: &mut u32, step: u32) -> [f32; 2] {
    let index = (*phase >> (u32::BITS - WAVE_BITS)) as usize;
    *phase = phase.wrapping_add(step);
    table[index..].first_chunk().copied().unwrap_or_default()
}
