//! Plays an effect.

use core::f32::consts::TAU;

use super::{DEPTH_UNITS, Effect, FRACTION_UNITS, SLIDE_UNIT, TIME_UNITS, Wave, at};
use crate::audio::kernels::{Gains, add_ramped};
use crate::audio::mixer::{Player, Workspace};
use crate::audio::{BLOCK, Command, Stereo, noise, turns_per_frame};
use crate::math::{Angle, clamp};

/// Noise takes a new value 32 times in each cycle of its note.
const NOISE_SEMITONES: f32 = 60.0;
const FULL_SCALE: f32 = i16::MAX as f32;

#[derive(Clone, Copy)]
#[repr(C)]
pub(in crate::audio) struct State {
    /// In turns, from 0 to 1, and what a frame adds.
    phase: f32,
    step: f32,
    duty: f32,
    /// The low-pass filter's output, and how far a frame moves it towards the wave.
    filtered: f32,
    smoothing: f32,
    held_noise: f32,
    random: u32,
}

impl State {
    pub const START: Self =
        Self { phase: 0.0, step: 0.0, duty: 0.0, filtered: 0.0, smoothing: 0.0, held_noise: 0.0, random: 0 };

    #[inline(never)]
    fn next_sample(&mut self, wave: u8) -> f32 {
        let phase = self.phase;
        let value = if wave == Wave::Noise as u8 {
            self.held_noise
        } else if wave >= Wave::Triangle as u8 {
            let triangle = 1.0 - (wrap(phase + 0.25) * 4.0 - 2.0).abs();
            // This cubic bends a triangle to within 1% of a sine.
            if wave == Wave::Sine as u8 { triangle * (1.55 - 0.55 * triangle * triangle) } else { triangle }
        } else {
            // The difference of two saws is a pulse with no constant offset, whatever its duty.
            let lagging = if wave == Wave::Square as u8 { self.saw(wrap(phase + self.duty)) } else { 0.0 };
            lagging - self.saw(self.phase)
        };
        self.phase += self.step;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.held_noise = noise(&mut self.random);
        }
        self.filtered += (value - self.filtered) * self.smoothing;
        self.filtered
    }

    /// A ramp from -1 to 1 whose drop is rounded over two frames, which removes most of its aliasing.
    #[inline(never)]
    fn saw(&self, phase: f32) -> f32 {
        let ramp = phase * 2.0 - 1.0;
        let nearness = 1.0 - (1.0 - ramp.abs()) / (self.step + self.step);
        if nearness > 0.0 { ramp - (nearness * nearness).copysign(ramp) } else { ramp }
    }
}

pub(in crate::audio) fn render(player: &mut Player, workspace: &mut Workspace, output: &mut Stereo) {
    let Player { command: Command { sound, .. }, effect: state, .. } = player;
    let Some(effect) = sound.as_effect() else { return };
    let (bytes, time) = (&effect.0, player.position.units());
    state.smoothing = clamp(turns_per_frame(slide(effect, at::CUTOFF, time)) * TAU * sound.pitch, 0.0, 1.0);
    state.duty = effect.get(at::DUTY) / FRACTION_UNITS;

    let mut phrase_time = time;
    while bytes[at::REPEAT] > 0 && phrase_time >= effect.get(at::REPEAT) {
        phrase_time -= effect.get(at::REPEAT);
    }
    let mut note = slide(effect, at::NOTE, phrase_time);
    if phrase_time >= effect.get(at::LEAP_TIME) {
        note += effect.get_signed(at::LEAP);
    }
    if bytes[at::WAVE] == Wave::Noise as u8 {
        note += NOISE_SEMITONES;
    }
    note += Angle::from_turns(time * effect.get(at::VIBRATO_RATE) / TIME_UNITS).sin() * effect.get(at::VIBRATO_DEPTH)
        / DEPTH_UNITS;
    state.step = clamp(turns_per_frame(note) * sound.pitch, 0.0, 0.5);

    let (block, mut index) = (&mut workspace.block, 0);
    while index < BLOCK {
        block[index] = state.next_sample(bytes[at::WAVE]);
        index += 1;
    }
    let (from, to) = (envelope(effect, time), envelope(effect, player.next.units()));
    add_ramped(output, block, block, &mut Gains { now: [from, from], goals: [to, to] });
}

/// A setting after `time`, with the slide that follows it among the bytes.
#[inline(always)]
fn slide(effect: &Effect, at: usize, time: f32) -> f32 {
    effect.get(at) + effect.get_signed(at + 1) * time * (SLIDE_UNIT / TIME_UNITS)
}

fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

#[inline(never)]
fn envelope(effect: &Effect, time: f32) -> f32 {
    let (attack, hold) = (effect.get(at::ATTACK), effect.get(at::HOLD));
    let after_hold = time - attack - hold;
    let shape = if time < attack {
        time / attack
    } else if after_hold < 0.0 {
        1.0 - effect.get(at::PUNCH) / FRACTION_UNITS * after_hold / hold
    } else {
        let left = clamp(1.0 - after_hold / effect.get(at::DECAY), 0.0, 1.0);
        left * left
    };
    shape * effect.get(at::LEVEL) * (FULL_SCALE / FRACTION_UNITS)
}
