//! Stretches a row of the canvas smoothly.

use fearless_simd::prelude::*;

use super::mix::Slope;
use super::{Pixel, SLACK, load, store};
use crate::simd;

/// Goes from each pixel of `from` towards the next, up to its entry in `ends`, and then writes [`SLACK`] black pixels.
///
/// `weights` says how far for each column, in 256ths in both halves of a word.
pub fn widen(to: &mut [Pixel], from: &[Pixel], ends: &[u32], weights: &[u32]) {
    let (Some(&last), true) = (ends.last(), from.len() == ends.len()) else { return };
    let to = &mut to[..last as usize + SLACK];
    let weights = &weights[..to.len()];
    // SAFETY: the lengths have been checked.
    unsafe { simd::dispatch!(kernel(to: &mut [Pixel], from: &[Pixel], ends: &[u32], weights: &[u32])) };
    to[last as usize..].fill(Pixel::TRANSPARENT);
}

/// # Safety
/// There must be a pixel, and an end for each. `to` must have [`SLACK`] or more, and a weight for each.
#[inline(always)]
unsafe fn kernel<S: Simd>(simd: S, to: &mut [Pixel], from: &[Pixel], ends: &[u32], weights: &[u32]) {
    let (limit, last) = (to.len() - SLACK, from.len() - 1);
    let (mut index, mut x) = (0, 0);
    // SAFETY: no vector starts past `limit`.
    unsafe {
        loop {
            let end = limit.min(*ends.get_unchecked(index) as usize);
            let (pixel, next) = (from.get_unchecked(index).0, from.get_unchecked(last.min(index + 1)).0);
            let slope = Slope::<S>::new(S::u32s::splat(simd, pixel), S::u32s::splat(simd, next));
            // The next pixel overwrites what this one spills.
            loop {
                store::<S>(to.as_mut_ptr().add(x), slope.at(load(simd, weights.as_ptr().add(x).cast()).bitcast()));
                x += S::u32s::LEN;
                if x >= end {
                    break;
                }
            }
            (index, x) = (index + 1, end);
            if index > last {
                return;
            }
        }
    }
}
