//! Brings songs to one loudness. MIDI files differ by 15 dB and more, depending on what their authors listened with.
//!
//! The loudness is reckoned from the notes' envelopes. Playing the song would take seconds in a debug build script.

use minipixels_core::audio::stored::{Control, Layer, Part, Score, Track};

/// The root mean square that a song's loudest half second gets. Its peaks then just fit.
const TARGET: f32 = 0.14 * i16::MAX as f32;
const MAX_GAIN: f32 = 4.0;
const STEP_SECONDS: f32 = 1.0 / 32.0;
const WINDOW_STEPS: usize = 16;

pub fn gain(score: &Score) -> f32 {
    let step_of = |time: u32| (time as f32 / score.rate / STEP_SECONDS) as usize;
    let steps = step_of(score.end) + WINDOW_STEPS;
    let mut powers = vec![0.0; steps];
    for channel in 0..16 {
        let tracks = || score.tracks.iter().filter(|track| track.channel == channel);
        let (mut played, mut volumes) = (vec![0.0; steps], vec![None; steps]);
        for track in tracks() {
            for (event, time) in track.events.iter().zip(times(track)) {
                let step = step_of(time).min(steps);
                match track.part {
                    Part::Notes(instrument) => {
                        let held = f32::from(event.value) / score.rate;
                        for layer in score.layers.iter().filter(|layer| layer.covers(instrument, event.key)) {
                            add_note(&mut played[step..], layer, event.velocity, held);
                        }
                    }
                    Part::Control(Control::Volume) if step < steps => volumes[step] = Some(event.value),
                    Part::Control(_) => {}
                }
            }
        }
        let mut volume = 0;
        for ((power, played), change) in powers.iter_mut().zip(played).zip(volumes) {
            volume = change.unwrap_or(volume);
            *power += played * square(square((f32::from(volume) + 100.0) / 127.0));
        }
    }
    let loudest = powers.windows(WINDOW_STEPS).map(|window| window.iter().sum()).fold(0.0, f32::max);
    (TARGET / (loudest / WINDOW_STEPS as f32).sqrt()).min(MAX_GAIN)
}

fn times(track: &Track) -> impl Iterator<Item = u32> {
    track.events.iter().scan(0, |time, event| {
        *time += u32::from(event.wait);
        Some(*time)
    })
}

/// Adds a layer's mean square to each step from its start, until it is 30 dB down.
fn add_note(powers: &mut [f32], layer: &Layer, velocity: u8, held: f32) {
    /// Bounds the work where a file holds thousands of notes for minutes.
    const MAX_STEPS: usize = 512;
    let [attack, decay, release, _] = layer.times.map(Layer::seconds);
    let (power, mut kept) = (layer.power() * square(square(f32::from(velocity) / 127.0)), 1.0);
    for (step, total) in powers.iter_mut().enumerate().take(MAX_STEPS) {
        let time = (step as f32 + 0.5) * STEP_SECONDS;
        let half_step = 1.0 / (1.0 + STEP_SECONDS / 2.0 / if time < held { decay } else { release });
        *total += power * square(kept * half_step * (time / attack).min(1.0));
        kept *= square(half_step);
        if kept < 0.03 {
            break;
        }
    }
}

fn square(value: f32) -> f32 {
    value * value
}
