//! Plays a clip at any pitch, with cubic interpolation that reads straight across its loop point.

use super::compressed::Decoder;
use crate::audio::mixer::{Player, Workspace};
use crate::audio::sound::Span;
use crate::audio::{BLOCK, Mono, SAMPLE_RATE, Stereo};
use crate::math::clamp;

const FRACTION_BITS: u32 = 20;
const ONE: u32 = 1 << FRACTION_BITS;
/// The most stored frames to one mixed frame.
const MAX_STEP: f32 = 15.0;
/// Samples that one interpolation reads.
const TAPS: usize = 4;
/// A power of two above the samples of any block.
const WINDOW: usize = 16 * BLOCK;

/// The stored samples that one block reads.
pub(in crate::audio) type Window = [f32; WINDOW + TAPS];

/// Writes the samples of one stored channel from an index on.
type Read = fn(&[u8], &mut Decoder, u32, &mut [f32]);

#[derive(Clone, Copy)]
pub(in crate::audio) struct State {
    started: bool,
    /// How far past the first of the history the next frame's taps begin.
    offset: u32,
    channels: [Channel; 2],
}

impl State {
    pub const START: Self = Self {
        started: false,
        offset: 0,
        channels: [Channel { next: 0, history: [0.0; TAPS], decoder: Decoder::START }; 2],
    };
}

#[derive(Clone, Copy)]
struct Channel {
    /// The index of the sample that follows the history.
    next: u32,
    history: [f32; TAPS],
    decoder: Decoder,
}

impl Channel {
    /// Writes the next samples, going round the loop, or silence after the end.
    fn fetch(&mut self, bytes: &[u8], read: Read, span: &Span, looping: bool, mut output: &mut [f32]) {
        let end = if looping { span.loop_end } else { span.end };
        while !output.is_empty() {
            if looping && self.next >= end {
                self.next = span.loop_start;
            }
            let count = output.len().min(end.saturating_sub(self.next) as usize);
            if count == 0 {
                return output.fill(0.0);
            }
            let run;
            (run, output) = output.split_at_mut(count);
            read(bytes, &mut self.decoder, self.next, run);
            self.next += count as u32;
        }
    }
}

pub(in crate::audio) fn render_plain(player: &mut Player, workspace: &mut Workspace, output: &mut Stereo) {
    render(read_plain, player, workspace, output);
}

pub(in crate::audio) fn render_compressed(player: &mut Player, workspace: &mut Workspace, output: &mut Stereo) {
    render(Decoder::read, player, workspace, output);
}

fn read_plain(bytes: &[u8], _: &mut Decoder, first: u32, output: &mut [f32]) {
    let samples = bytes.as_chunks().0.get(first as usize..).unwrap_or_default();
    for (target, &sample) in output.iter_mut().zip(samples) {
        *target = i16::from_le_bytes(sample).into();
    }
}

fn render(read: Read, player: &mut Player, workspace: &mut Workspace, output: &mut Stereo) {
    let sound = &player.command.sound;
    let Some([channel_count, samples @ ..]) = sound.stored().get(Span::BYTES..) else { return };
    let window = &mut workspace.window;
    let stereo = *channel_count == 2;
    let (left, right) = samples.split_at(samples.len() >> u8::from(stereo));
    let state = &mut player.clip;
    if !core::mem::replace(&mut state.started, true) {
        // Skipping the empty history puts the first sample in the first frame.
        state.offset = (TAPS as u32 - 1) * ONE;
        state.channels.iter_mut().for_each(|channel| channel.next = player.position.whole());
    }
    let step = (clamp(sound.pitch * player.span.rate / SAMPLE_RATE as f32, 0.0, MAX_STEP) * ONE as f32) as u32;
    let end = state.offset + step * BLOCK as u32;
    let count = (end >> FRACTION_BITS) as usize % WINDOW;
    for (side, bytes) in [left, right].into_iter().enumerate() {
        if side == 0 || stereo {
            let channel = &mut state.channels[side];
            window[..TAPS].copy_from_slice(&channel.history);
            channel.fetch(bytes, read, &player.span, sound.looping, &mut window[TAPS..TAPS + count]);
            channel.history.copy_from_slice(&window[count..count + TAPS]);
            interpolate(window, state.offset, step, &mut output[side]);
        } else {
            output[1] = output[0];
        }
    }
    state.offset = end % ONE;
}

/// Catmull-Rom interpolation between the second and third of each frame's taps.
fn interpolate(window: &Window, mut offset: u32, step: u32, output: &mut Mono) {
    for sample in output {
        let index = (offset >> FRACTION_BITS) as usize % WINDOW;
        let (before, from, to, after) = (window[index], window[index + 1], window[index + 2], window[index + 3]);
        let t = (offset % ONE) as f32 * (1.0 / ONE as f32);
        let (rise, from_slope, to_slope) = (to - from, (to - before) * 0.5, (after - from) * 0.5);
        let cubic = from_slope + to_slope - (rise + rise);
        *sample = from + t * (from_slope + t * (rise - from_slope - cubic + t * cubic));
        offset += step;
    }
}
