//! Powers and logarithms in a few dozen bytes each; `libm`'s take kilobytes.

use core::f32::consts::{LOG2_E, SQRT_2};

use super::{clamp, floor_in_range};

const EXPONENT_BIAS: i32 = 127;
const MANTISSA_BITS: u32 = 23;

/// 2 to the power `x`, within one part in a million, and exact for whole `x`. `x` is limited to -126..=127.
pub const fn exp2(x: f32) -> f32 {
    let x = clamp(x, -126.0, 127.0);
    let whole = floor_in_range(x);
    let part = x - whole as f32;
    let tail = 0.055_799_91 + part * (0.009_017_03 + part * 0.001_867_13);
    let mantissa = 1.0 + part * (0.693_151_3 + part * (0.240_164_44 + part * tail));
    mantissa * f32::from_bits(((whole + EXPONENT_BIAS) as u32) << MANTISSA_BITS)
}

/// The base-2 logarithm of a positive `x`, within 1e-5. Zero gives -127.
pub const fn log2(x: f32) -> f32 {
    // Splitting at √2 keeps the mantissa close to 1, where the series is short.
    let exponent = ((x * SQRT_2).to_bits() >> MANTISSA_BITS) as i32 - EXPONENT_BIAS;
    let mantissa = f32::from_bits(x.to_bits().wrapping_sub((exponent as u32) << MANTISSA_BITS));
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    exponent as f32 + 2.0 * LOG2_E * ratio * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}

/// `base` to the power `exponent`. A base at or below zero gives 0, or 1 when the exponent is 0.
pub const fn pow(base: f32, exponent: f32) -> f32 {
    if base > 0.0 { exp2(log2(base) * exponent) } else { (exponent == 0.0) as u8 as f32 }
}
