//! Seeded random numbers.

use core::ops::{Range, RangeInclusive};

use super::{Angle, lerp};

/// Random numbers that depend on the seed alone (SplitMix64). Not for secrets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// Equal seeds give equal numbers on every platform.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 32 random bits.
    pub const fn bits(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) >> 32) as u32
    }

    /// A number from 0 up to, but not including, 1.
    pub const fn float(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number in `low..high` or `low..=high`. An empty range of integers gives `low`.
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.sample(self)
    }

    /// True with the given probability, from 0 (never) to 1 (always).
    pub const fn chance(&mut self, probability: f32) -> bool {
        self.float() < probability
    }

    /// Any direction.
    pub const fn angle(&mut self) -> Angle {
        Angle::from_turns(self.float())
    }

    /// One of the items, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// An integer from `low` up to, but not including, `end`; at most 2³² different ones.
    fn integer(&mut self, low: i64, end: i64) -> i64 {
        let count = end.saturating_sub(low).clamp(0, 1 << 32) as u64;
        low + ((u64::from(self.bits()) * count) >> 32) as i64
    }
}

/// A range that [`Rng::range`] can draw from.
pub trait RandomRange<T> {
    /// Draws one number.
    fn sample(self, rng: &mut Rng) -> T;
}

macro_rules! integer_ranges {
    ($($integer:ty),*) => {$(
        impl RandomRange<$integer> for Range<$integer> {
            #[inline]
            fn sample(self, rng: &mut Rng) -> $integer {
                rng.integer(self.start as i64, self.end as i64) as $integer
            }
        }

        impl RandomRange<$integer> for RangeInclusive<$integer> {
            #[inline]
            fn sample(self, rng: &mut Rng) -> $integer {
                rng.integer(*self.start() as i64, (*self.end() as i64).saturating_add(1)) as $integer
            }
        }
    )*};
}

integer_ranges!(u8, i8, u16, i16, u32, i32, usize);

impl RandomRange<f32> for Range<f32> {
    #[inline]
    fn sample(self, rng: &mut Rng) -> f32 {
        let value = lerp(self.start, self.end, rng.float());
        // Rounding can reach the end, which the range leaves out.
        if value == self.end { self.start } else { value }
    }
}

impl RandomRange<f32> for RangeInclusive<f32> {
    #[inline]
    fn sample(self, rng: &mut Rng) -> f32 {
        lerp(*self.start(), *self.end(), rng.float())
    }
}
