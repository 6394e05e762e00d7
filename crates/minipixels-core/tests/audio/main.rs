//! Voices, the mixer, clips and effects. Songs are tested with their importer.

mod clips;
#[path = "../common/mod.rs"]
mod common;
mod effects;
mod mixing;
mod voices;

use minipixels_core::audio::stored::Clip;
use minipixels_core::audio::{Frame, Mixer, SAMPLE_RATE, Sound, Voices};

const TICK_FRAMES: usize = 735;

/// Voices and their mixer, at 60 ticks a second.
struct Desk {
    voices: Voices,
    mixer: Box<Mixer>,
    frames: Vec<Frame>,
}

impl Desk {
    fn new(count: u8) -> Self {
        Self { voices: Voices::new(count, 60), mixer: Mixer::new(), frames: Vec::new() }
    }

    /// Returns the last frame.
    fn step(&mut self, ticks: usize) -> Frame {
        for _ in 0..ticks {
            let mut frames = [[0; 2]; TICK_FRAMES];
            self.mixer.take_tick(&mut self.voices);
            self.mixer.fill(&mut frames);
            self.frames.extend(frames);
        }
        self.frames[self.frames.len() - 1]
    }

    fn left(&self) -> Vec<i16> {
        left(&self.frames)
    }
}

fn left(frames: &[Frame]) -> Vec<i16> {
    frames.iter().map(|frame| frame[0]).collect()
}

fn mono(samples: impl IntoIterator<Item = i16>) -> Clip {
    Clip { rate: SAMPLE_RATE, channels: vec![samples.into_iter().collect()], looped: None }
}

fn plain(clip: &Clip) -> Sound {
    Sound::keep(Sound::plain_clip, clip.to_plain())
}

/// A second of one value, in which any change of gain shows plainly.
fn steady(value: i16) -> Sound {
    plain(&mono(vec![value; SAMPLE_RATE as usize]))
}

fn sine(hertz: f32, amplitude: f32, frames: usize) -> impl Iterator<Item = i16> {
    let step = std::f64::consts::TAU * f64::from(hertz) / f64::from(SAMPLE_RATE);
    (0..frames).map(move |frame| ((frame as f64 * step).sin() * f64::from(amplitude)).round() as i16)
}

fn largest_step(samples: &[i16]) -> u16 {
    samples.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap()
}

fn rising_crossings(samples: &[i16]) -> usize {
    samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
}
