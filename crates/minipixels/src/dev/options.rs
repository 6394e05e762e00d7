//! The environment variables through which `minipixels run` tells a game what to do.

use std::boxed::Box;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::string::String;
use std::{env, format, fs};

use minipixels_core::graphics::ScaleMode;

use crate::{Config, Renderer, Replay, ReplayError};

const PREFIX: &str = "MINIPIXELS_";
const MAX_PICTURE_SCALE: u16 = 16;

#[derive(Default)]
pub(super) struct Options {
    pub headless: bool,
    pub frames: Option<u32>,
    pub seed: Option<u64>,
    pub level: Option<String>,
    pub replay: Option<PathBuf>,
    pub record: Option<PathBuf>,
    /// Whether a recording carries each frame's hash.
    pub hashes: bool,
    pub screenshot: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    /// The tick at which the GIF and the WAV begin.
    pub from: u32,
    /// How much the screenshot and the GIF are enlarged.
    pub scale: u16,
    /// The folder in which `run --watch` carries the game's place from one build to the next.
    pub watch: Option<PathBuf>,
}

impl Options {
    pub(super) fn from_environment() -> Result<Self, String> {
        let flag = |name| path(name).is_some_and(|value| value != Path::new("0"));
        let scale = parsed("SCALE")?.unwrap_or(1);
        if !(1..=MAX_PICTURE_SCALE).contains(&scale) {
            return Err(format!("{PREFIX}SCALE must be from 1 to {MAX_PICTURE_SCALE}"));
        }
        Ok(Self {
            headless: flag("HEADLESS"),
            frames: parsed("FRAMES")?,
            seed: parsed("SEED")?,
            level: parsed("LEVEL")?,
            replay: path("REPLAY"),
            record: path("RECORD"),
            hashes: flag("HASHES"),
            screenshot: path("SCREENSHOT"),
            gif: path("GIF"),
            wav: path("WAV"),
            from: parsed("FROM")?.unwrap_or(0),
            scale,
            watch: path("WATCH"),
        })
    }

    /// The replay to play, if any, with the seed and level that were asked for.
    pub(super) fn read_replay(&self) -> Result<Option<Replay>, String> {
        let Some(path) = &self.replay else { return Ok(None) };
        let mut replay = read_replay(path)?;
        replay.setup.seed = self.seed.unwrap_or(replay.setup.seed);
        replay.setup.level = self.level.clone().or(replay.setup.level);
        Ok(Some(replay))
    }

    pub(super) fn describe(&self, error: &ReplayError) -> String {
        describe(self.replay.as_deref().unwrap_or(Path::new("replay")), error)
    }
}

pub(super) fn read_replay(path: &Path) -> Result<Replay, String> {
    let bytes = fs::read(path).map_err(|error| format!("cannot read the replay {}: {error}", path.display()))?;
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        describe(path, &ReplayError { line, message: "this is not UTF-8 text; save the replay as UTF-8".into() })
    })?;
    text.parse().map_err(|error| describe(path, &error))
}

fn describe(path: &Path, error: &ReplayError) -> String {
    format!("{}:{}: {}", path.display(), error.line, error.message)
}

/// `config`, with the presenter and scale mode that the environment asks to try.
pub(super) fn configure(config: &Config) -> Result<&'static Config, String> {
    let renderers = [("auto", Renderer::Auto), ("gpu", Renderer::Gpu), ("cpu", Renderer::Cpu)];
    let modes = [("stretch", ScaleMode::Stretch), ("fit", ScaleMode::Fit), ("integer", ScaleMode::Integer)];
    let renderer = chosen("RENDERER", renderers)?.unwrap_or(config.renderer);
    let mode = chosen("SCALE_MODE", modes)?.unwrap_or(config.scale_mode);
    Ok(Box::leak(Box::new(config.renderer(renderer).scale_mode(mode))))
}

fn path(name: &str) -> Option<PathBuf> {
    env::var_os(format!("{PREFIX}{name}")).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn parsed<T: FromStr>(name: &str) -> Result<Option<T>, String> {
    let parse = |value: PathBuf| {
        let number = value.to_string_lossy().parse();
        number.map_err(|_| format!("{PREFIX}{name} must be a whole number, not `{}`", value.display()))
    };
    path(name).map(parse).transpose()
}

fn chosen<T: Copy>(name: &str, choices: [(&str, T); 3]) -> Result<Option<T>, String> {
    let choose = |value: String| {
        let choice = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&value)).map(|&(_, choice)| choice);
        let [first, second, third] = choices.map(|(word, _)| word);
        choice.ok_or_else(|| format!("{PREFIX}{name} must be {first}, {second} or {third}, not `{value}`"))
    };
    parsed(name)?.map(choose).transpose()
}
