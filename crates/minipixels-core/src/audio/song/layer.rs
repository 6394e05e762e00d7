//! One part of an instrument's sound.

use super::note::{QUIETEST, doublings};
use crate::audio::{BLOCK, SAMPLE_RATE};
use crate::math::exp2;

/// A periodic wave or a band of noise, with an envelope. A note sounds all its instrument's layers that cover its key.
///
/// Each of the four times is a code `c` for `2^(c/4)` blocks of 2.9 ms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Layer {
    /// The instrument, as a [`Part::Notes`](super::Part::Notes) names it.
    pub instrument: u8,
    /// The first and the last key that it sounds for.
    pub keys: [u8; 2],
    /// Semitones above the key.
    pub transpose: i8,
    /// Hundredths of a semitone more.
    pub cents: i8,
    /// 64ths of the frequency more at the start, which then die away.
    pub sweep: i8,
    /// The attack's time, then the time constants of the level, of the level after the note's end, and of the sweep.
    pub times: [u8; 4],
    /// Hundredths of a semitone of vibrato, without any from the modulation wheel.
    pub vibrato: u8,
    /// Its place beside its channel's, from -64 (left) to 64.
    pub pan: i8,
    /// The amplitude at full velocity, in quarters of a doubling above the level at which a note is dropped.
    pub level: u8,
    /// 0 for a wave. For noise, the damping of its two-pole filter (1/2Q) in 64ths; its frequency is the note's.
    pub damping: u8,
    /// For a wave, the amplitude of each group of harmonics: 0 is none, and others are in steps of 3 dB, with
    /// [`FULL`](Self::FULL) at the layer's level. For noise: the filter's loss in steps of 3 dB, then its second and
    /// third feed-forward coefficients, as `i8`.
    pub spectrum: [u8; 16],
}

impl Layer {
    /// The value in [`spectrum`](Self::spectrum) of harmonics that have the layer's whole level.
    pub const FULL: u8 = 20;
    /// The size of the stored form.
    pub const BYTES: usize = 30;
    /// The last harmonic that each value of the spectrum stands for.
    pub(super) const GROUP_ENDS: [u8; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 11, 16, 23, 32, 45, 64, 90, 128];

    /// Reads the stored form: the fields in their order.
    #[inline(always)]
    pub const fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let [instrument, low, high, transpose, cents, sweep, rest @ ..] = bytes;
        let [attack, decay, release, sweep_time, vibrato, pan, level, damping, spectrum @ ..] = rest;
        Self {
            instrument,
            keys: [low, high],
            transpose: transpose as i8,
            cents: cents as i8,
            sweep: sweep as i8,
            times: [attack, decay, release, sweep_time],
            vibrato,
            pan: pan as i8,
            level,
            damping,
            spectrum,
        }
    }

    /// Whether a note of this instrument and key sounds it.
    #[inline(always)]
    pub const fn covers(&self, instrument: u8, key: u8) -> bool {
        self.instrument == instrument && key >= self.keys[0] && key <= self.keys[1]
    }

    /// The time that a code in [`times`](Self::times) stands for.
    pub fn seconds(code: u8) -> f32 {
        doublings(code.into()) * BLOCK as f32 / SAMPLE_RATE as f32
    }

    /// Its mean square at full level, velocity and volume, on the scale of `i16`. Noise counts as one harmonic.
    pub fn power(&self) -> f32 {
        let mut last = 0;
        let groups = Self::GROUP_ENDS.iter().zip(self.spectrum).map(|(&end, strength)| {
            f32::from(end - core::mem::replace(&mut last, end)) * exp2(f32::from(strength) - f32::from(Self::FULL))
        });
        let amplitude = QUIETEST * doublings(self.level.into());
        amplitude * amplitude / 2.0 * if self.damping == 0 { groups.sum() } else { 1.0 }
    }

    pub(super) fn bytes(&self) -> impl Iterator<Item = u8> {
        [self.instrument, self.keys[0], self.keys[1], self.transpose as u8, self.cents as u8, self.sweep as u8]
            .into_iter()
            .chain(self.times)
            .chain([self.vibrato, self.pan as u8, self.level, self.damping])
            .chain(self.spectrum)
    }
}
