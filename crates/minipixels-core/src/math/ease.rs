//! Easing curves.

use super::{Angle, clamp, exp2};

/// A curve from 0 to 1. Each constant starts slowly; [`out`](Self::out) and [`in_out`](Self::in_out) reshape it.
///
/// ```
/// # use minipixels_core::math::Ease;
/// assert_eq!(Ease::QUADRATIC.at(0.5), 0.25);
/// assert_eq!(Ease::QUADRATIC.out().at(0.5), 0.75);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ease {
    // A pointer, so that a game links only the curves that it names.
    curve: fn(f32) -> f32,
    ends: Ends,
}

#[derive(Clone, Copy, Debug)]
enum Ends {
    In,
    Out,
    InOut,
}

impl Ease {
    /// Constant speed.
    pub const LINEAR: Self = Self::new(|t| t);
    /// The square of time.
    pub const QUADRATIC: Self = Self::new(|t| t * t);
    /// The cube of time.
    pub const CUBIC: Self = Self::new(|t| t * t * t);
    /// A quarter of a sine wave.
    pub const SINE: Self = Self::new(|t| 1.0 - Angle::from_turns(t / 4.0).cos());
    /// Doubles ten times.
    pub const EXPONENTIAL: Self = Self::new(|t| (exp2(10.0 * t) - 1.0) / 1023.0);
    /// Pulls back by a tenth before it goes.
    pub const BACK: Self = Self::new(|t| t * t * (t + 1.7 * (t - 1.0)));
    /// Swings ever wider around the start.
    pub const ELASTIC: Self = Self::new(|t| Self::EXPONENTIAL.at(t) * Angle::from_turns(3.0 * t).cos());
    /// Bounces ever higher. `BOUNCE.out()` is a dropped ball.
    pub const BOUNCE: Self = Self::new(|t| t * t * Angle::from_turns(1.75 * t).sin().abs());

    /// A curve of your own, which should give 0 at 0 and 1 at 1.
    pub const fn new(curve: fn(f32) -> f32) -> Self {
        Self { curve, ends: Ends::In }
    }

    /// The curve turned round: it ends slowly.
    pub const fn out(self) -> Self {
        Self { ends: Ends::Out, ..self }
    }

    /// The curve followed by its reverse: it starts and ends slowly.
    pub const fn in_out(self) -> Self {
        Self { ends: Ends::InOut, ..self }
    }

    /// The value at time `t`, which is limited to 0..=1.
    #[inline]
    pub fn at(self, t: f32) -> f32 {
        let t = clamp(t, 0.0, 1.0);
        match self.ends {
            Ends::In => (self.curve)(t),
            Ends::Out => 1.0 - (self.curve)(1.0 - t),
            Ends::InOut if t < 0.5 => (self.curve)(2.0 * t) / 2.0,
            Ends::InOut => 1.0 - (self.curve)(2.0 - 2.0 * t) / 2.0,
        }
    }
}
