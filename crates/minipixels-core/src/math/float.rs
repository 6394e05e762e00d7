//! Exact operations on `f32`, which `core` lacks.

/// Below this size a float can have a fraction.
const FIRST_WITHOUT_FRACTION: f32 = 8_388_608.0;

/// The largest integer at or below `x`. Saturates; NaN gives 0.
#[inline]
pub const fn floor_to_int(x: f32) -> i32 {
    let truncated = x as i32;
    truncated.saturating_sub((truncated as f32 > x) as i32)
}

/// [`floor_to_int`] for an `x` that is known to fit, in half the code.
#[inline(always)]
pub(crate) const fn floor_in_range(x: f32) -> i32 {
    /// Beside 1.5 × 2⁵² a double has no fraction, and its low bits are the nearest integer.
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    let nearest = (x as f64 + ROUNDER).to_bits() as i32;
    nearest.wrapping_sub((nearest as f32 > x) as i32)
}

/// The largest whole number at or below `x`.
#[inline]
pub const fn floor(x: f32) -> f32 {
    if x.abs() < FIRST_WITHOUT_FRACTION { floor_in_range(x) as f32 } else { x }
}

/// The smallest whole number at or above `x`.
#[inline]
pub const fn ceil(x: f32) -> f32 {
    -floor(-x)
}

/// The nearest whole number; halves go away from zero.
#[inline]
pub const fn round(x: f32) -> f32 {
    // Adding a full half would carry 0.49999997 up to 1.
    floor(x.abs() + 0.499_999_97).copysign(x)
}

/// The square root; NaN below zero.
#[inline]
pub fn sqrt(x: f32) -> f32 {
    libm::sqrtf(x)
}

/// `x` limited to `low..=high`. Unlike `f32::clamp` it never panics, so it links no float formatting (16 KB).
#[inline]
pub const fn clamp(x: f32, low: f32, high: f32) -> f32 {
    let raised = if x > low { x } else { low };
    if raised < high { raised } else { high }
}

/// `from` at `t = 0` and `to` at `t = 1`, not clamped.
#[inline]
pub const fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// `value` moved towards `target` by at most `step`.
#[inline]
pub const fn approach(value: f32, target: f32, step: f32) -> f32 {
    clamp(target, value - step, value + step)
}

/// The exact methods of std's `f32`, for `no_std` games. Where std is linked its own win, with equal results.
pub trait Float {
    /// The largest whole number at or below this one.
    fn floor(self) -> Self;
    /// The smallest whole number at or above this one.
    fn ceil(self) -> Self;
    /// The nearest whole number; halves go away from zero.
    fn round(self) -> Self;
    /// The whole part, towards zero.
    fn trunc(self) -> Self;
    /// What [`trunc`](Self::trunc) drops, with this number's sign.
    fn fract(self) -> Self;
    /// The square root; NaN below zero.
    fn sqrt(self) -> Self;
    /// The remainder that is never negative.
    fn rem_euclid(self, divisor: Self) -> Self;
}

impl Float for f32 {
    #[inline]
    fn floor(self) -> f32 {
        floor(self)
    }

    #[inline]
    fn ceil(self) -> f32 {
        ceil(self)
    }

    #[inline]
    fn round(self) -> f32 {
        round(self)
    }

    #[inline]
    fn trunc(self) -> f32 {
        floor(self.abs()).copysign(self)
    }

    #[inline]
    fn fract(self) -> f32 {
        self - Float::trunc(self)
    }

    #[inline]
    fn sqrt(self) -> f32 {
        sqrt(self)
    }

    #[inline]
    fn rem_euclid(self, divisor: f32) -> f32 {
        let remainder = self % divisor;
        if remainder < 0.0 { remainder + divisor.abs() } else { remainder }
    }
}
