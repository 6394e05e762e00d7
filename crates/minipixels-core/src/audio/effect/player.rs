//! Plays an effect.

use core::f32::consts::TAU;

use super::{DEPTH_UNITS, Effect, FRACTION_UNITS, SLIDE_UNIT, TIME_UNITS, Wave, at};
use crate::audio::kernels::add_ramped;
use crate::audio::mixer::{Player, Workspace};
use crate::audio::{BLOCK, Stereo, noise, turns_per_frame};
use crate::math::{Angle, clamp};

/// Noise takes a new value this many times in each cycle of its note.
const NOISE_STEPS: f32 = 32.0;
const FULL_SCALE: f32 = i16::MAX as f32;

#[derive(Clone, Copy)]
pub(in crate::audio) struct State {
    /// In turns, from 0 to 1.
    phase: f32,
    filtered: f32,
    held_noise: f32,
    random: u32,
}

impl State {
    pub const START: Self = Self { phase: 0.0, filtered: 0.0, held_noise: 0.0, random: 0 };
}

pub(in crate::audio) fn render(player: &mut Player, workspace: &mut Workspace, output: &mut Stereo) {
    let sound = &player.command.sound;
    let Some(effect) = sound.as_effect() else { return };
    let (bytes, time) = (&effect.0, player.position.units());
    let wave = bytes[at::WAVE];
    let slide = |at: usize, time: f32| effect.get_signed(at) * time * (SLIDE_UNIT / TIME_UNITS);
    let cutoff = turns_per_frame(effect.get(at::CUTOFF) + slide(at::CUTOFF_SLIDE, time)) * TAU;
    let smoothing = clamp(cutoff * sound.pitch, 0.0, 1.0);

    let mut phrase_time = time;
    while bytes[at::REPEAT] > 0 && phrase_time >= effect.get(at::REPEAT) {
        phrase_time -= effect.get(at::REPEAT);
    }
    let waver = Angle::from_turns(time * effect.get(at::VIBRATO_RATE) / TIME_UNITS).sin();
    let mut note = effect.get(at::NOTE) + slide(at::SLIDE, phrase_time);
    note += waver * effect.get(at::VIBRATO_DEPTH) / DEPTH_UNITS;
    if phrase_time >= effect.get(at::LEAP_TIME) {
        note += effect.get_signed(at::LEAP);
    }
    let is_noise = wave == Wave::Noise as u8;
    let step = turns_per_frame(note) * sound.pitch * if is_noise { NOISE_STEPS } else { 1.0 };
    let step = clamp(step, 1e-6, 0.5);
    let duty = clamp(effect.get(at::DUTY) / FRACTION_UNITS, 0.02, 0.98);

    let state = &mut player.effect;
    let (block, mut index) = (&mut workspace.block, 0);
    while index < BLOCK {
        let phase = state.phase;
        let value = if is_noise {
            state.held_noise
        } else if wave == Wave::Sine as u8 {
            Angle::from_turns(phase).sin()
        } else if wave == Wave::Triangle as u8 {
            1.0 - (wrap(phase + 0.25) * 4.0 - 2.0).abs()
        } else if wave == Wave::Saw as u8 {
            saw(phase, step)
        } else {
            // The difference of two saws is a pulse with no constant offset, whatever its duty.
            saw(wrap(phase + duty), step) - saw(phase, step)
        };
        state.phase = wrap(phase + step);
        if state.phase < phase {
            state.held_noise = noise(&mut state.random);
        }
        state.filtered += (value - state.filtered) * smoothing;
        block[index] = state.filtered;
        index += 1;
    }
    let (from, to) = (envelope(effect, time), envelope(effect, player.next.units()));
    add_ramped(output, block, block, &mut [from, from], [to, to]);
}

fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// A ramp from -1 to 1 whose drop is rounded over two frames, which removes most of its aliasing.
#[inline(never)]
fn saw(phase: f32, step: f32) -> f32 {
    let ramp = phase * 2.0 - 1.0;
    let nearness = 1.0 - (1.0 - ramp.abs()) * 0.5 / step;
    if nearness > 0.0 { ramp - (nearness * nearness).copysign(ramp) } else { ramp }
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
