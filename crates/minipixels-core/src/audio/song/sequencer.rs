//! Follows a score, and gives its notes to oscillators.

use super::note::{Controls, Note};
use super::reverb::{self, Reverb};
use super::score::{FIRST_CONTROL, StoredScore};
use super::{Layer, MAX_TRACKS};
use crate::audio::kernels::{WAVE_LENGTH, WaveTable};
use crate::audio::mixer::{Playhead, Workspace};
use crate::audio::{BLOCK, SAMPLE_RATE, Stereo, clip};
use crate::math::Angle;

/// Songs that can sound at once: two in a cross-fade, and jingles over them.
pub(in crate::audio) const SYNTHESISERS: usize = 4;
/// Layers that one song can sound at once. An instrument has about three.
const NOTES: usize = 128;
/// What one synthesiser needs of the workspace's memory.
pub(in crate::audio) const FLOATS: usize = reverb::FLOATS + (1 + NOTES) * (WAVE_LENGTH + 1);
const CHANNELS: usize = 16;
/// About 5.4 Hz.
const VIBRATO_BLOCKS: u32 = 64;

/// How far each track has played, and what its channel's controls have reached.
#[derive(Clone, Copy)]
struct Progress {
    /// The count of events played, and the time of the last.
    tracks: [(u32, u32); MAX_TRACKS],
    controls: [Controls; CHANNELS],
    /// Notes before this time are passed over.
    entry: u32,
}

impl Progress {
    const START: Self = Self { tracks: [(0, 0); MAX_TRACKS], controls: [[0.0; 4]; CHANNELS], entry: 0 };
}

#[derive(Clone, Copy)]
pub(in crate::audio) struct Synthesiser {
    /// The voice that it plays for.
    owner: u32,
    /// The block from which another voice may take it.
    free_from: u32,
    /// The position at the end of the last block, had it not looped.
    horizon: f64,
    reverb: Reverb,
    progress: Progress,
    notes: [Note; NOTES],
}

impl Synthesiser {
    pub const IDLE: Self = Self {
        owner: 0,
        free_from: 0,
        horizon: 0.0,
        reverb: Reverb::QUIET,
        progress: Progress::START,
        notes: [Note::SILENT; NOTES],
    };
}

pub(in crate::audio) fn render(bytes: &[u8], playhead: &mut Playhead, workspace: &mut Workspace, output: &mut Stereo) {
    let Some(score) = StoredScore::new(bytes) else { return };
    let clock = workspace.clock;
    let (mut chosen, mut longest_idle) = (None, clock);
    let memories = workspace.memory.get_mut(clip::FLOATS..).unwrap_or_default().as_chunks_mut::<FLOATS>().0;
    for (synthesiser, memory) in workspace.synthesisers.iter_mut().zip(memories) {
        if synthesiser.owner == playhead.id {
            chosen = Some((synthesiser, memory));
            break;
        } else if synthesiser.free_from < longest_idle {
            (longest_idle, chosen) = (synthesiser.free_from, Some((synthesiser, memory)));
        }
    }
    let Some((synthesiser, memory)) = chosen else { return };
    let Some((lines, tables)) = memory.split_first_chunk_mut() else { return };
    let [sine, tables @ ..] = tables.as_chunks_mut().0 else { return };
    if synthesiser.owner != playhead.id {
        *synthesiser = Synthesiser::IDLE;
        synthesiser.owner = playhead.id;
        synthesiser.progress.entry = playhead.position as u32;
        *lines = [0.0; reverb::FLOATS];
        super::note::fill_with_sine(sine);
    }
    synthesiser.free_from = clock.wrapping_add(1);

    let Synthesiser { progress, notes, horizon, .. } = synthesiser;
    if playhead.position < *horizon {
        *progress = Progress::START;
        progress.entry = playhead.span.loop_start;
    }
    let looped = playhead.next < playhead.position;
    *horizon = if looped { playhead.span.loop_end.into() } else { playhead.next };
    let blocks_per_unit = (SAMPLE_RATE as f32 / BLOCK as f32) / (playhead.span.rate * playhead.pitch);
    let mut first = 0;
    for (&[channel, part, low, high], (done, time)) in score.tracks.iter().zip(&mut progress.tracks) {
        let count = u32::from(u16::from_le_bytes([low, high]));
        while *done < count {
            let index = (first + *done) as usize;
            let due = time.wrapping_add(score.wait(index).into());
            if f64::from(due) >= *horizon {
                break;
            }
            (*done, *time) = (*done + 1, due);
            let value = f32::from(score.value(index));
            if part >= FIRST_CONTROL {
                progress.controls[usize::from(channel) % CHANNELS][usize::from(part - FIRST_CONTROL)] = value;
            } else if due >= progress.entry {
                let [key, velocity] = score.key_and_velocity(index);
                for &layer in score.layers {
                    let layer = Layer::from_bytes(layer);
                    if layer.instrument == part
                        && key >= layer.keys[0]
                        && key <= layer.keys[1]
                        && let Some((note, table)) = quietest(notes, tables)
                    {
                        note.start(&layer, channel, key, velocity, value * blocks_per_unit);
                        note.build_wave(table, sine, playhead.pitch);
                    }
                }
            }
        }
        first += count;
    }

    let waver = Angle::from_turns((clock % VIBRATO_BLOCKS) as f32 / VIBRATO_BLOCKS as f32).sin();
    for (note, table) in notes.iter_mut().zip(tables) {
        if note.level > 0.0 {
            note.render(
                &progress.controls[usize::from(note.channel) % CHANNELS],
                waver,
                playhead.pitch,
                score.gain,
                table,
                output,
            );
        }
    }
    synthesiser.reverb.add(lines, output);
}

#[inline(always)]
fn quietest<'a>(notes: &'a mut [Note], tables: &'a mut [WaveTable]) -> Option<(&'a mut Note, &'a mut WaveTable)> {
    let (mut chosen, mut lowest) = (None, f32::MAX);
    for (note, table) in notes.iter_mut().zip(tables) {
        if note.level < lowest {
            (lowest, chosen) = (note.level, Some((note, table)));
        }
    }
    chosen
}
