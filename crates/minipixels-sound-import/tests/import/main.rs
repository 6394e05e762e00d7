//! Files in, and sound out of the engine's mixer.

mod clips;
mod instruments;
mod midi;

use std::f64::consts::TAU;

use minipixels_core::audio::{Frame, Mixer, SAMPLE_RATE, Sound, Voices};
use minipixels_sound_import::{Options, import};
use proptest::test_runner::{Config, RngSeed};

const RATE: f64 = SAMPLE_RATE as f64;
/// Ticks in a beat, which is half a second until a file sets a tempo.
const BEAT: u32 = 96;
const SECOND: u32 = 2 * BEAT;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A wait in ticks, and the bytes of a message.
type Event<'a> = (u32, &'a [u8]);

fn midi_file(tracks: &[&[Event<'_>]]) -> Vec<u8> {
    let mut file = [b"MThd\0\0\0\x06\0\x01\0", &[tracks.len() as u8, 0, BEAT as u8][..]].concat();
    for track in tracks {
        let mut body = Vec::new();
        for &(wait, message) in track.iter().chain([&(0, &b"\xFF\x2F\0"[..])]) {
            body.extend([
                (wait >> 21) as u8 | 0x80,
                (wait >> 14) as u8 | 0x80,
                (wait >> 7) as u8 | 0x80,
                wait as u8 & 0x7F,
            ]);
            body.extend(message);
        }
        file.extend([b"MTrk", &(body.len() as u32).to_be_bytes()[..], &body].concat());
    }
    file
}

fn sound(file: &[u8]) -> Sound {
    import(file, &Options::default()).unwrap().into_sound()
}

fn play_track(events: &[Event<'_>]) -> Recording {
    Recording(sound(&midi_file(&[events])).render())
}

fn play_looped(sound: Sound, seconds: usize) -> Recording {
    let (mut voices, mut mixer) = (Voices::new(1, 60), Mixer::new());
    let mut frames = vec![[0; 2]; seconds * SAMPLE_RATE as usize];
    voices.play_music(&sound);
    mixer.take_tick(&mut voices);
    assert_eq!(allocation_counter::measure(|| mixer.fill(&mut frames)).count_total, 0);
    Recording(frames)
}

fn hertz(key: f64) -> f64 {
    440.0 * ((key - 69.0) / 12.0).exp2()
}

struct Recording(Vec<Frame>);

impl Recording {
    /// A fifth of a second from `start`.
    fn window(&self, start: f64) -> &[Frame] {
        &self.0[(start * RATE) as usize..][..SAMPLE_RATE as usize / 5]
    }

    /// The root mean square of the left and of the right side.
    fn levels(&self, start: f64) -> [f64; 2] {
        let window = self.window(start);
        [0, 1].map(|side| {
            (window.iter().map(|frame| f64::from(frame[side]).powi(2)).sum::<f64>() / window.len() as f64).sqrt()
        })
    }

    fn level(&self, start: f64) -> f64 {
        self.levels(start).iter().sum::<f64>() / 2.0
    }

    /// The amplitude of one frequency.
    fn strength(&self, start: f64, hertz: f64) -> f64 {
        let window = self.window(start);
        let (mut along, mut across) = (0.0, 0.0);
        for (index, frame) in window.iter().enumerate() {
            let taper = 1.0 - (TAU * index as f64 / window.len() as f64).cos();
            let sample = (f64::from(frame[0]) + f64::from(frame[1])) * taper;
            let (sine, cosine) = (TAU * hertz * index as f64 / RATE).sin_cos();
            (along, across) = (along + sample * cosine, across + sample * sine);
        }
        along.hypot(across) / window.len() as f64
    }

    /// The key, in the octave from middle C, that sounds loudest.
    fn key(&self, start: f64) -> u8 {
        (60..=72).max_by_key(|&key| self.strength(start, hertz(key.into())) as u32).unwrap()
    }
}
