//! One sounding layer of one note.
//!
//! A wave is summed from its harmonics when the note starts, leaving out those that would alias at its pitch. After
//! that a frame costs one table look-up, however rich the sound.

use core::f32::consts::LN_2;
use core::mem::offset_of;

use super::noise::Noise;
use super::{Control, Layer};
use crate::audio::kernels::{Gains, WAVE_LENGTH, WaveTable, add_ramped, oscillate};
use crate::audio::{Mono, SAMPLE_RATE, Stereo, turns_per_frame};
use crate::math::{clamp, exp2, sqrt};

/// The value of each [`Control`].
pub(super) type Controls = [i16; 4];

/// Low enough that a bend of an octave upwards folds nothing back below 16 kHz.
const HIGHEST_HARMONIC: f32 = 14_000.0 / SAMPLE_RATE as f32;
/// A small change of frequency, as a fraction of it, for each cent.
pub(super) const PER_CENT: f32 = LN_2 / 1200.0;
/// The amplitude, on the scale of `i16`, at which a note is dropped.
pub(super) const QUIETEST: f32 = 16.0;
const USUAL_VOLUME: i32 = 100;
const MIDI_MAX: f32 = 127.0;
const PAN_RANGE: f32 = 64.0;
/// Undoes the scales of the volume, which is squared, and of the pan, whose square root is taken.
const GAIN: f32 = QUIETEST / (MIDI_MAX * MIDI_MAX) / 8.0;

/// What all of a song's notes share during one block.
pub(super) struct Ensemble {
    /// The change of frequency for each cent of vibrato.
    pub waver: f32,
    pub pitch: f32,
    pub gain: f32,
}

/// What all the layers of one note share.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub key: u8,
    pub velocity: u8,
    pub channel: u8,
    /// How long it is held.
    pub blocks: f32,
    /// The voice's factor on every frequency.
    pub pitch: f32,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Note {
    /// In units of [`QUIETEST`]. The note is silent and free at 1 or below.
    pub level: f32,
    /// From 0 to 1.
    attack: f32,
    /// What one block adds to the attack, and the parts that it takes from the level, from the level after the
    /// note's end, and from the sweep.
    rates: [f32; 4],
    /// Blocks until the note's end.
    hold: f32,
    /// Turns a frame, and the fraction more that the sweep adds.
    step: f32,
    sweep: f32,
    gains: Gains,
    /// A wave's place in its cycle.
    phase: u32,
    pub channel: u8,
    layer: [u8; Layer::BYTES],
    noise: Noise,
}

impl Note {
    pub const SILENT: Self = Self {
        level: 0.0,
        attack: 0.0,
        rates: [0.0; 4],
        hold: 0.0,
        step: 0.0,
        sweep: 0.0,
        gains: Gains::SILENT,
        phase: 0,
        channel: 0,
        layer: [0; Layer::BYTES],
        noise: Noise::SILENT,
    };

    #[inline(always)]
    fn layer(&self) -> Layer {
        Layer::from_bytes(self.layer)
    }

    #[inline(never)]
    pub fn start(&mut self, layer: &[u8; Layer::BYTES], strike: &Strike, seed: u32) {
        *self = Self::SILENT;
        self.layer = *layer;
        self.build_rates();
        (self.channel, self.hold) = (strike.channel, strike.blocks);
        // General MIDI makes the amplitude the square of the velocity.
        self.level = doublings(self.layer().level.into())
            * ((i32::from(strike.velocity) * i32::from(strike.velocity)) as f32 * (1.0 / (MIDI_MAX * MIDI_MAX)));
        let cents = (i32::from(strike.key) + i32::from(self.layer().transpose)) * 100 + i32::from(self.layer().cents);
        self.step = turns_per_frame(cents as f32 * 0.01);
        self.sweep = f32::from(self.layer().sweep) * (1.0 / 64.0);
        self.noise.start(layer, self.step * strike.pitch, seed);
    }

    #[inline(always)]
    fn build_rates(&mut self) {
        let mut index = 0;
        while index < self.rates.len() {
            self.rates[index] = doublings(-i32::from(self.layer[offset_of!(Layer, times) + index]));
            index += 1;
        }
    }

    #[inline(never)]
    pub fn build_wave(&self, table: &mut WaveTable, sine: &WaveTable, pitch: f32) {
        if self.layer().damping > 0 {
            return;
        }
        *table = const { [0.0; WAVE_LENGTH + 1] };
        let (mut group, mut harmonic) = (0, 1);
        let highest = HIGHEST_HARMONIC / (self.step * pitch);
        while group < Layer::GROUP_ENDS.len() && f32::from(harmonic as u8) < highest {
            let strength = i32::from(self.layer[offset_of!(Layer, spectrum) + group]);
            if strength > 0 {
                let amplitude = doublings(2 * (strength - i32::from(Layer::FULL)));
                // Scattered signs spread the wave's energy over its cycle, where equal ones would make a buzzing spike.
                let mut at = (harmonic * harmonic * 150) & (WAVE_LENGTH / 2);
                let mut index = 0;
                while index < WAVE_LENGTH / 2 {
                    table[index] += amplitude * sine[at % WAVE_LENGTH];
                    (index, at) = (index + 1, at + harmonic);
                }
            }
            group += usize::from(harmonic == Layer::GROUP_ENDS[group].into());
            harmonic += 1;
        }
        // A sum of sines is odd, so its second half mirrors its first.
        let mut index = 1;
        while index < WAVE_LENGTH / 2 {
            table[WAVE_LENGTH - index] = -table[index];
            index += 1;
        }
    }

    /// Adds the next block, using `block` as it likes.
    #[inline(never)]
    pub fn render(
        &mut self,
        controls: &Controls,
        all: &Ensemble,
        table: &WaveTable,
        block: &mut Mono,
        output: &mut Stereo,
    ) {
        let control = |control: Control| i32::from(controls[control as usize]);
        let vibrato = (control(Control::Vibrato) + i32::from(self.layer().vibrato)) as f32 * all.waver;
        let bend = (control(Control::Bend) + Control::BEND_ONE) as f32 * (1.0 / Control::BEND_ONE as f32);
        let ratio = 1.0 + self.sweep;
        let step = self.step * all.pitch * bend * (ratio + vibrato);
        // Going by the ratio drops what is too small to hear before it becomes a denormal number, which is slow.
        self.sweep = (ratio - 1.0) * (1.0 - self.rates[3]);
        if self.layer().damping == 0 {
            oscillate(table, &mut self.phase, step, block);
        } else {
            self.noise.render(block);
        }

        let attack = self.attack + self.rates[0];
        self.attack = if attack < 1.0 { attack } else { 1.0 };
        let level = self.level * (1.0 - self.rates[if self.hold > 0.0 { 1 } else { 2 }]);
        (self.level, self.hold) = (if level > 1.0 { level } else { 1.0 }, self.hold - 1.0);
        let volume = (control(Control::Volume) + USUAL_VOLUME) as f32;
        let amplitude = (self.level - 1.0) * self.attack * (volume * volume) * (all.gain * GAIN);
        let pan = clamp((control(Control::Pan) + i32::from(self.layer().pan)) as f32, -PAN_RANGE, PAN_RANGE);
        self.gains.goals = [amplitude * sqrt(PAN_RANGE - pan), amplitude * sqrt(PAN_RANGE + pan)];
        add_ramped(output, block, block, &mut self.gains);
    }
}

/// 2 to the power of a quarter of `quarters`.
#[inline(never)]
pub(super) fn doublings(quarters: i32) -> f32 {
    exp2(quarters as f32 * 0.25)
}
