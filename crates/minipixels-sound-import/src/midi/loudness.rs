//! Brings songs to one loudness. MIDI files differ by 15 dB and more, depending on what their authors listened with.

use minipixels_core::audio::stored::Score;
use minipixels_core::audio::{Mixer, SAMPLE_RATE, Sound, Voices};

/// The root mean square, of full scale, that a song's loudest moments get. Their peaks then just fit.
const TARGET: f32 = 0.16;
const MAX_GAIN: f32 = 4.0;
/// It is measured this softly to keep it clear of the limiter.
const TRIAL_VOLUME: f32 = 0.125;
const WINDOW_FRAMES: usize = SAMPLE_RATE as usize / 2;
const STRIDE: usize = 7;

/// Plays the song to measure it. The mixer's bits are the same on every machine, and so is the result.
pub fn gain(score: &Score) -> f32 {
    let sound = Sound::keep(Sound::song, score.to_bytes()).volume(TRIAL_VOLUME);
    let (mut voices, mut mixer) = (Voices::new(1, 1), Mixer::new());
    voices.play(&sound);
    mixer.take_tick(&mut voices);
    let mut window = vec![[0; 2]; WINDOW_FRAMES];
    let windows = (sound.duration() * SAMPLE_RATE as f32) as usize / WINDOW_FRAMES + 1;
    let energy = |_| {
        mixer.fill(&mut window);
        // A sample of the frames is as good as all, and unoptimised build scripts are slow.
        window.iter().step_by(STRIDE).flatten().map(|&sample| i64::from(sample).pow(2)).sum::<i64>()
    };
    let loudest = (0..windows).map(energy).max().unwrap_or(0) as f32 / (2 * WINDOW_FRAMES / STRIDE) as f32;
    (TARGET * TRIAL_VOLUME * f32::from(i16::MAX) / loudest.sqrt()).min(MAX_GAIN)
}
