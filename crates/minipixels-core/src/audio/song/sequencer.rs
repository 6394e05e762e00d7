//! Follows a score, and gives its notes to oscillators.

use super::note::{Controls, Ensemble, Note, PER_CENT, Strike};
use super::score::{FIRST_CONTROL, StoredScore};
use super::{Layer, MAX_TRACKS, reverb};
use crate::audio::kernels::{WAVE_LENGTH, WaveTable};
use crate::audio::mixer::{Player, Workspace};
use crate::audio::{BLOCK, SAMPLE_RATE, Stereo};
use crate::math::Angle;

/// Songs that can sound at once: two in a cross-fade, and jingles over them.
pub(in crate::audio) const SYNTHESISERS: usize = 4;
/// Layers that one song can sound at once. An instrument has two or three.
const NOTES: usize = 128;
const CHANNELS: usize = 16;
/// Samples of the sine that the vibrato moves on in a block, for 5.4 Hz.
const VIBRATO_STEP: usize = 8;

/// The waves of one synthesiser's notes.
pub(in crate::audio) type Waves = [WaveTable; NOTES];

/// How far each track has played, and what its channel's controls have reached.
#[derive(Clone, Copy)]
#[repr(C)]
struct Progress {
    /// Notes before this time are passed over.
    entry: u32,
    controls: [Controls; CHANNELS],
    /// The count of events played, and the time of the last.
    tracks: [[u32; 2]; MAX_TRACKS],
}

impl Progress {
    const START: Self = Self { entry: 0, controls: [[0; 4]; CHANNELS], tracks: [[0; 2]; MAX_TRACKS] };
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(in crate::audio) struct Synthesiser {
    /// The voice that it plays for.
    owner: u32,
    /// The block after which another voice may take it.
    reserved_until: u32,
    /// Blocks played for this voice.
    age: u32,
    /// Whether the last block went back to the start of the loop.
    has_looped: bool,
    progress: Progress,
    sine: WaveTable,
    /// The layer and key that each note's wave was built for; 0 for none.
    waves_held: [u32; NOTES],
    notes: [Note; NOTES],
    reverb: reverb::Reverb,
}

impl Synthesiser {
    const IDLE: Self = Self {
        owner: 0,
        reserved_until: 0,
        age: 0,
        has_looped: false,
        progress: Progress::START,
        sine: [0.0; WAVE_LENGTH + 1],
        waves_held: [0; NOTES],
        notes: [Note::SILENT; NOTES],
        reverb: reverb::Reverb::QUIET,
    };

    #[inline(always)]
    fn claim(&mut self, player: &Player) {
        *self = Self::IDLE;
        (self.owner, self.progress.entry) = (player.command.id, player.position.whole());
        let mut index = 0;
        while index < WAVE_LENGTH {
            self.sine[index] = Angle::from_turns(index as f32 / WAVE_LENGTH as f32).sin();
            index += 1;
        }
    }

    /// Plays the events that fall in this block.
    #[inline(never)]
    fn follow(&mut self, score: &StoredScore<'_>, player: &Player, waves: &mut Waves) {
        if self.has_looped {
            self.progress = Progress::START;
            self.progress.entry = player.span.loop_start;
        }
        self.has_looped = player.next < player.position;
        let horizon = if self.has_looped { player.span.loop_end } else { player.next.whole() + 1 };
        let pitch = player.command.sound.pitch;
        let (mut number, mut first) = (0, 0);
        while let Some(&[channel, part, low, high]) = score.tracks.get(number) {
            let count = u32::from(u16::from_le_bytes([low, high]));
            let [done, time] = &mut self.progress.tracks[number % MAX_TRACKS];
            let index = (first + *done) as usize;
            let due = time.wrapping_add(score.wait(index).into());
            if *done == count || due >= horizon {
                (number, first) = (number + 1, first + count);
                continue;
            }
            (*done, *time) = (*done + 1, due);
            let (channel, value) = (channel % CHANNELS as u8, score.value(index));
            if part >= FIRST_CONTROL {
                self.progress.controls[usize::from(channel)][usize::from(part - FIRST_CONTROL)] = value;
            } else if due >= self.progress.entry {
                let [key, velocity] = score.key_and_velocity(index);
                let blocks = f32::from(value) * (SAMPLE_RATE as f32 / BLOCK as f32) / (player.span.rate * pitch);
                self.strike(score.layers, part, &Strike { key, velocity, channel, blocks, pitch }, waves);
            }
        }
    }

    /// Starts each of an instrument's layers that covers the key.
    #[inline(never)]
    fn strike(&mut self, mut layers: &[u8], part: u8, strike: &Strike, waves: &mut Waves) {
        while let Some((layer, rest)) = layers.split_first_chunk() {
            layers = rest;
            if Layer::from_bytes(*layer).covers(part, strike.key) {
                // Looking from the same place each time, a repeated note mostly finds its wave still there.
                let wave = (layers.len() as u32) << 8 | u32::from(!strike.key);
                let slot = self.quietest((wave.wrapping_mul(0x9E37_79B1) >> 25) as usize) % NOTES;
                self.notes[slot].start(layer, strike, self.age ^ wave);
                if core::mem::replace(&mut self.waves_held[slot], wave) != wave {
                    self.notes[slot].build_wave(&mut waves[slot], &self.sine, strike.pitch);
                }
            }
        }
    }

    /// The first free note from `first` on, or else the quietest.
    #[inline(never)]
    fn quietest(&self, first: usize) -> usize {
        let (mut index, mut quietest) = (first, first);
        while index < first + NOTES && self.notes[quietest % NOTES].level > 1.0 {
            index += 1;
            if self.notes[index % NOTES].level < self.notes[quietest % NOTES].level {
                quietest = index;
            }
        }
        quietest
    }
}

pub(in crate::audio) fn render(player: &mut Player, workspace: &mut Workspace, output: &mut Stereo) {
    let Some(score) = StoredScore::new(player.command.sound.stored()) else { return };
    let Workspace { clock, synthesisers, block, waves, .. } = workspace;
    let (mut index, mut chosen, mut longest_idle) = (0, SYNTHESISERS, *clock);
    while index < SYNTHESISERS {
        let Synthesiser { owner, reserved_until, .. } = synthesisers[index];
        if owner == player.command.id {
            chosen = index;
            break;
        } else if reserved_until < longest_idle {
            (chosen, longest_idle) = (index, reserved_until);
        }
        index += 1;
    }
    let Some(synthesiser) = synthesisers.get_mut(chosen) else { return };
    let waves = &mut waves[chosen];
    if synthesiser.owner != player.command.id {
        synthesiser.claim(player);
    }
    synthesiser.reserved_until = clock.wrapping_add(1);
    synthesiser.age = synthesiser.age.wrapping_add(1);
    synthesiser.follow(&score, player, waves);

    let waver = synthesiser.sine[synthesiser.age as usize % (WAVE_LENGTH / VIBRATO_STEP) * VIBRATO_STEP] * PER_CENT;
    let ensemble = Ensemble { waver, pitch: player.command.sound.pitch, gain: score.gain };
    let mut index = 0;
    while index < NOTES {
        let note = &mut synthesiser.notes[index];
        if note.level > 1.0 {
            let controls = &synthesiser.progress.controls[usize::from(note.channel) % CHANNELS];
            note.render(controls, &ensemble, &waves[index], block, output);
        }
        index += 1;
    }
    synthesiser.reverb.add(output);
}
