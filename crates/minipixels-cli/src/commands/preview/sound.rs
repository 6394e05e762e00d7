//! Clips, songs and effects, played through the engine's own mixer.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use clap::Args;
use minipixels_build::{Diagnostic, Files, Result, SoundOptions, extension, preset};
use minipixels_core::audio::{Frame, SAMPLE_RATE, Sender, Sound, Voices, encode_wav};
use minipixels_speaker::Status;

use crate::terminal;

const GAP_SECONDS: f32 = 0.4;
const OPENING_TIME: Duration = Duration::from_secs(5);

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// Play a sound on the default device
    #[arg(long)]
    play: bool,
    /// The variation of an effect, as the manifest's `seed` gives it
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Give this many variations of an effect in a row, from --seed or 1 on, and list their seeds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    variations: Option<u32>,
}

impl Arguments {
    /// For what is no sound: fails if any of these were given.
    pub fn refuse(&self) -> Result<()> {
        if self.play || self.seed.is_some() || self.variations.is_some() {
            return Err(Diagnostic::error("this is not a sound").help("leave out --play, --seed and --variations"));
        }
        Ok(())
    }
}

/// The settings for a sound file, or for a preset's name where no such file exists.
pub fn options_for(path: &Path) -> Option<SoundOptions> {
    if SoundOptions::EXTENSIONS.contains(&extension(path).as_str()) {
        return Some(SoundOptions::default());
    }
    path.to_str().and_then(preset).filter(|_| !path.is_file()).map(SoundOptions::from)
}

/// Plays the sound if asked to, and returns it as a WAV file.
pub fn render(
    files: &mut Files,
    options: &SoundOptions,
    path: Option<&Path>,
    arguments: &Arguments,
) -> Result<Vec<u8>> {
    let seeds = match (arguments.seed, arguments.variations) {
        (None, None) => vec![None],
        (seed, count) => (0..count.unwrap_or(1)).map(|index| Some(seed.unwrap_or(1).wrapping_add(index))).collect(),
    };
    let mut speaker = arguments.play.then(open_speaker).transpose()?;
    let mut voices = Voices::new(1, 1);
    let mut frames = Vec::<Frame>::new();
    for seed in seeds {
        let options = seed.map_or(Some(*options), |seed| options.with_seed(seed)).ok_or_else(|| {
            Diagnostic::error("only an effect has variations").help("leave out --seed and --variations")
        })?;
        let sound = options.load(files, path)?;
        if !frames.is_empty() {
            frames.resize(frames.len() + (GAP_SECONDS * SAMPLE_RATE as f32) as usize, [0; 2]);
        }
        if let (Some(seed), Some(_)) = (seed, arguments.variations) {
            terminal::print(format_args!("seed {seed} at {:.2} s", frames.len() as f32 / SAMPLE_RATE as f32));
        }
        speaker.iter_mut().for_each(|speaker| play(speaker, &mut voices, &sound));
        frames.append(&mut sound.render());
    }
    Ok(encode_wav(&frames))
}

/// Opens the default sound device, and waits to learn whether there is one.
pub fn open_speaker() -> Result<Sender> {
    let (speaker, start) = (minipixels_speaker::open(), Instant::now());
    while minipixels_speaker::status() == Status::Closed && start.elapsed() < OPENING_TIME {
        sleep(Duration::from_millis(5));
    }
    (minipixels_speaker::status() == Status::Playing).then_some(speaker).ok_or_else(|| {
        let error = Diagnostic::error(format!("{} finds no sound device", minipixels_speaker::BACKEND));
        error.help("write a WAV file with --output instead")
    })
}

fn play(speaker: &mut Sender, voices: &mut Voices, sound: &Sound) {
    voices.play(sound);
    voices.end_tick(|command| speaker.send(command));
    sleep(Duration::from_secs_f32(sound.duration() + GAP_SECONDS));
}
