//! One sounding layer of one note.
//!
//! A wave is summed from its harmonics when the note starts, leaving out those that would alias at its pitch. After
//! that a frame costs one table look-up, however rich the sound.

use super::{Control, Layer};
use crate::audio::kernels::{WAVE_LENGTH, WaveTable, add_ramped, oscillate};
use crate::audio::{BLOCK, Mono, SAMPLE_RATE, Stereo, noise, turns_per_frame};
use crate::math::{Angle, clamp, exp2, log2, sqrt};

/// The value of each [`Control`].
pub(super) type Controls = [f32; 4];

/// Low enough that a bend of an octave upwards folds nothing back below 16 kHz.
const HIGHEST_HARMONIC: f32 = 14_000.0 / SAMPLE_RATE as f32;
/// The amplitude, on the scale of `i16`, at which a note is dropped.
const QUIETEST: f32 = 16.0;
const USUAL_VOLUME: f32 = 100.0;
const MIDI_MAX: f32 = 127.0;

#[derive(Clone, Copy)]
pub(super) struct Note {
    /// Doublings above [`QUIETEST`]. It is silent and free at 0 or below.
    pub level: f32,
    /// From 0 to 1.
    attack: f32,
    /// What one block does to the attack, the level, the level after the note's end, and the sweep.
    rates: [f32; 4],
    /// Blocks until the note's end.
    hold: f32,
    /// In MIDI notes.
    pitch: f32,
    sweep: f32,
    gains: [f32; 2],
    /// A wave's place in its cycle, or the state of the noise.
    phase: u32,
    /// The filter's last two inputs and outputs.
    filter: [f32; 4],
    layer: Layer,
    pub channel: u8,
}

impl Note {
    pub const SILENT: Self = Self {
        level: 0.0,
        attack: 0.0,
        rates: [0.0; 4],
        hold: 0.0,
        pitch: 0.0,
        sweep: 0.0,
        gains: [0.0; 2],
        phase: 0,
        filter: [0.0; 4],
        layer: Layer::from_bytes([0; Layer::BYTES]),
        channel: 0,
    };

    #[inline(always)]
    pub fn start(&mut self, layer: &Layer, channel: u8, key: u8, velocity: u8, blocks: f32) {
        let seed = if layer.damping > 0 { self.phase ^ self.level.to_bits() } else { 0 };
        *self = Self::SILENT;
        (self.layer, self.channel, self.hold, self.phase) = (*layer, channel, blocks, seed);
        // General MIDI makes the amplitude the square of the velocity.
        self.level = f32::from(layer.level) * 0.25 + 2.0 * log2(f32::from(velocity) / MIDI_MAX);
        self.pitch = f32::from(key) + f32::from(layer.transpose) + f32::from(layer.cents) * 0.01;
        self.sweep = layer.sweep.into();
        for (rate, &time) in self.rates.iter_mut().zip(&layer.times) {
            *rate = exp2(f32::from(time) * -0.25);
        }
    }

    #[inline(never)]
    pub fn build_wave(&self, table: &mut WaveTable, sine: &WaveTable, pitch: f32) {
        *table = [0.0; WAVE_LENGTH + 1];
        let fundamental = turns_per_frame(self.pitch) * pitch;
        let mut harmonic = 0;
        for (&count, &strength) in Layer::GROUPS.iter().zip(&self.layer.spectrum) {
            let mut amplitude = exp2((f32::from(strength) - f32::from(Layer::FULL)) * 0.5);
            for _ in 0..count {
                harmonic += 1;
                // Scattered signs spread the wave's energy over its cycle, where equal ones would make a buzzing spike.
                if (harmonic * harmonic * 37) & 64 != 0 {
                    amplitude = -amplitude;
                }
                if strength > 0 && self.layer.damping == 0 && harmonic as f32 * fundamental < HIGHEST_HARMONIC {
                    for index in 0..WAVE_LENGTH / 2 {
                        table[index] += amplitude * sine[index * harmonic % WAVE_LENGTH];
                    }
                }
            }
        }
        // A sum of sines is odd, so its second half mirrors its first.
        for index in 1..WAVE_LENGTH / 2 {
            table[WAVE_LENGTH - index] = -table[index];
        }
    }

    /// Adds the next block. `waver` is the vibrato's swing, from -1 to 1.
    #[inline(never)]
    pub fn render(
        &mut self,
        controls: &Controls,
        waver: f32,
        pitch: f32,
        gain: f32,
        table: &WaveTable,
        output: &mut Stereo,
    ) {
        let [attack, decay, release, sweep_decay] = self.rates;
        self.attack = clamp(self.attack + attack, 0.0, 1.0);
        self.level -= if self.hold > 0.0 { decay } else { release };
        self.hold -= 1.0;
        let vibrato = (f32::from(self.layer.vibrato) + controls[Control::Vibrato as usize]) * 0.01 * waver;
        let note = self.pitch + self.sweep + vibrato + controls[Control::Bend as usize] * (1.0 / 32.0);
        // The sum drops what is too small to hear before it becomes a denormal number, which is slow.
        self.sweep = (self.sweep * exp2(-sweep_decay) + 1.0) - 1.0;
        let step = clamp(turns_per_frame(note) * pitch, 0.0, 0.49);

        let mut block = [0.0; BLOCK];
        if self.layer.damping == 0 {
            oscillate(table, &mut self.phase, (step * 4_294_967_296.0) as u32, &mut block);
        } else {
            self.filter_noise(step, &mut block);
        }
        let volume = (controls[Control::Volume as usize] + USUAL_VOLUME) / MIDI_MAX;
        let amplitude = (exp2(self.level) - 1.0).max(0.0) * QUIETEST * self.attack * volume * volume * gain;
        let pan = clamp((controls[Control::Pan as usize] + f32::from(self.layer.pan)) * (1.0 / 64.0), -1.0, 1.0);
        add_ramped(output, [&block; 2], &mut self.gains, [amplitude * sqrt(1.0 - pan), amplitude * sqrt(1.0 + pan)]);
    }

    #[inline(never)]
    fn filter_noise(&mut self, step: f32, output: &mut Mono) {
        let [loss, second, third, ..] = self.layer.spectrum;
        let (gain, second, third) = (exp2(f32::from(loss) * -0.5), f32::from(second as i8), f32::from(third as i8));
        let cosine = Angle::from_turns(0.25 - step).sin();
        let width = Angle::from_turns(step).sin() * f32::from(self.layer.damping) * (1.0 / 64.0);
        let (swing, fade) = ((cosine + cosine) / (1.0 + width), (1.0 - width) / (1.0 + width));
        let ([mut input_1, mut input_2, mut output_1, mut output_2], mut random) = (self.filter, self.phase);
        for sample in output {
            let input = noise(&mut random) * gain;
            *sample = input + second * input_1 + third * input_2 - fade * output_2 + swing * output_1;
            (input_1, input_2, output_1, output_2) = (input, input_1, *sample, output_1);
        }
        (self.filter, self.phase) = ([input_1, input_2, output_1, output_2], random);
    }
}

#[inline(always)]
pub(super) fn fill_with_sine(table: &mut WaveTable) {
    let mut turns = 0.0;
    for sample in table {
        *sample = Angle::from_turns(turns).sin();
        turns += 1.0 / WAVE_LENGTH as f32;
    }
}
