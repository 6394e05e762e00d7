//! Effects to start from, and seeded variations of them.

use super::{Effect, FRACTION_UNITS, Wave, at};
use crate::math::{Rng, exp2};

/// How far a variation moves the note, in semitones, and the other settings, in doublings.
const NOTE_SPREAD: f32 = 7.0;
const SCALE_SPREAD: f32 = 0.7;

impl Effect {
    /// A rising boing.
    pub const JUMP: Self = Self::new(Wave::Square).note(60.0).slide(88.0).hold(0.06).decay(0.16).duty(0.35).level(0.2);
    /// Two bright notes.
    pub const COIN: Self =
        Self::new(Wave::Square).note(84.0).leap(7.0).leap_time(0.06).hold(0.08).decay(0.3).punch(0.4).level(0.15);
    /// A short, rough fall.
    pub const HURT: Self =
        Self::new(Wave::Saw).note(62.0).slide(-140.0).vibrato(3.0).vibrato_rate(45.0).hold(0.04).decay(0.2).level(0.35);
    /// A blast that darkens into a rumble.
    pub const EXPLOSION: Self = Self::new(Wave::Noise)
        .note(52.0)
        .slide(-36.0)
        .hold(0.1)
        .decay(0.7)
        .punch(0.6)
        .low_pass(116.0)
        .low_pass_slide(-60.0)
        .level(0.5);
    /// A fast falling zap.
    pub const LASER: Self =
        Self::new(Wave::Square).note(96.0).slide(-220.0).hold(0.06).decay(0.14).duty(0.2).level(0.2);
    /// A bubbling climb.
    pub const POWER_UP: Self =
        Self::new(Wave::Square).note(64.0).slide(40.0).vibrato(3.0).vibrato_rate(16.0).hold(0.3).decay(0.3).level(0.17);
    /// A short beep, for menus and text.
    pub const BLIP: Self = Self::new(Wave::Square).note(79.0).hold(0.03).decay(0.04).level(0.17);

    /// A relative of this effect: the same wave and level, with another pitch, timing and colour.
    ///
    /// Seed 0 is the effect itself. A seed gives the same variation everywhere.
    pub const fn vary(mut self, seed: u32) -> Self {
        const SCALED: [usize; 9] = [
            at::ATTACK,
            at::HOLD,
            at::DECAY,
            at::PUNCH,
            at::DUTY,
            at::VIBRATO_DEPTH,
            at::VIBRATO_RATE,
            at::LEAP_TIME,
            at::REPEAT,
        ];
        if seed == 0 {
            return self;
        }
        let rng = &mut Rng::new(seed as u64);
        let mut index = 0;
        while index < SCALED.len() {
            self = self.with(SCALED[index], self.get(SCALED[index]) * exp2(spread(rng, SCALE_SPREAD)));
            index += 1;
        }
        self.duty(self.get(at::DUTY) / FRACTION_UNITS)
            .with(at::NOTE, self.get(at::NOTE) + spread(rng, NOTE_SPREAD))
            .with_signed(at::SLIDE, self.get_signed(at::SLIDE) * exp2(spread(rng, SCALE_SPREAD)))
            .with_signed(at::LEAP, self.get_signed(at::LEAP) * exp2(spread(rng, SCALE_SPREAD)))
    }
}

const fn spread(rng: &mut Rng, most: f32) -> f32 {
    (rng.float() * 2.0 - 1.0) * most
}
