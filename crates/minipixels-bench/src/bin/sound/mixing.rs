//! 32 looping clips, each at its own pitch. Both sides interpolate between four samples.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, AudioManagerSettings, Decibels};
use minipixels_core::audio::stored::Clip;
use minipixels_core::audio::{Mixer, SAMPLE_RATE, Sound, Voices};
use minipixels_core::math::{Rng, exp2, sin};

use crate::{CHUNK, Result, Source, measure, print_row};

const VOICES: u8 = 32;
const VOLUME: f32 = 0.125;
const SECONDS: f64 = 60.0;
const FULL_SCALE: f32 = 32_768.0;

struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub fn compare(seed: u64) -> Result<()> {
    println!("| {VOICES} pitched voices | MiniPixels | kira | Ratio |\n|---|---|---|---|");
    for (name, channels) in [("Mono clips", 1), ("Stereo clips", 2)] {
        let rng = &mut Rng::new(seed);
        let clips: Vec<_> = (0..VOICES).map(|_| (tone(rng, channels), exp2(rng.range(-1.0..1.0)))).collect();
        let measured = measure(SECONDS, &mut [ours(&clips), kira(&clips)?]);
        if (measured[0].loudness / measured[1].loudness - 1.0).abs() > 0.1 {
            return Err("the two mixes differ in loudness".into());
        }
        print_row(name, &measured);
    }
    Ok(())
}

fn tone(rng: &mut Rng, channels: usize) -> Clip {
    let frames = rng.range(5_000..50_000);
    let channel = |_| {
        let step = rng.range(0.02..0.3);
        (0..frames).map(|frame| (sin(frame as f32 * step) * FULL_SCALE * 0.25) as i16).collect()
    };
    Clip { rate: SAMPLE_RATE, channels: (0..channels).map(channel).collect(), looped: None }
}

fn ours(clips: &[(Clip, f32)]) -> Source {
    let (mut voices, mut mixer) = (Voices::new(VOICES, 60), Mixer::new());
    for (clip, pitch) in clips {
        voices.play(&Sound::keep(Sound::plain_clip, clip.to_plain()).pitch(*pitch).volume(VOLUME).looping(true));
    }
    let mut frames = [[0; 2]; CHUNK];
    Box::new(move || {
        mixer.take_tick(&mut voices);
        mixer.fill(&mut frames);
        f32::from(frames[0][0]) / FULL_SCALE
    })
}

fn kira(clips: &[(Clip, f32)]) -> Result<Source> {
    let settings = AudioManagerSettings { internal_buffer_size: CHUNK, ..Default::default() };
    let mut manager = AudioManager::<Offline>::new(settings)?;
    for (clip, pitch) in clips {
        let sides = clip.channels[0].iter().zip(&clip.channels[clip.channels.len() - 1]);
        let frames = sides.map(|(&left, &right)| kira::Frame::new(left.into(), right.into()) / FULL_SCALE).collect();
        let settings = StaticSoundSettings::new().playback_rate(f64::from(*pitch)).loop_region(..);
        let settings = settings.volume(Decibels(20.0 * VOLUME.log10()));
        manager.play(StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings, slice: None })?;
    }
    let mut samples = [0.0; CHUNK * 2];
    Ok(Box::new(move || {
        if let Some(renderer) = &mut manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
        }
        samples[0]
    }))
}
