//! Mixes each tick into memory, for tests and headless runs.

use alloc::boxed::Box;
use alloc::vec::Vec;

use minipixels_core::audio::{Frame, Mixer, SAMPLE_RATE};

use super::Audio;

pub(super) struct Recorder {
    mixer: Box<Mixer>,
    frames: Vec<Frame>,
    ticks: u64,
    tick_rate: u32,
}

impl Audio {
    /// Keeps the sound of every tick from now on.
    pub(crate) fn record(&mut self, tick_rate: u32) {
        let start = || Box::new(Recorder { mixer: Mixer::new(), frames: Vec::new(), ticks: 0, tick_rate });
        self.recorder.get_or_insert_with(start);
        self.end_tick = Some(Self::send_to_recorder);
    }

    pub(crate) fn recorded(&self) -> Option<&[Frame]> {
        self.recorder.as_ref().map(|recorder| &recorder.frames[..])
    }

    fn send_to_recorder(&mut self) {
        let Some(recorder) = &mut self.recorder else { return self.voices.end_tick(|_| false) };
        recorder.mixer.take_tick(&mut self.voices);
        recorder.ticks += 1;
        let start = recorder.frames.len();
        recorder
            .frames
            .resize((recorder.ticks * u64::from(SAMPLE_RATE) / u64::from(recorder.tick_rate)) as usize, [0; 2]);
        recorder.mixer.fill(&mut recorder.frames[start..]);
    }
}
