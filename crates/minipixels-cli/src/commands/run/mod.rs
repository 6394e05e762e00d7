//! `minipixels run`: builds the game and starts it, with its options in `MINIPIXELS_*` environment variables.

mod changes;
mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use clap::{Args, value_parser};
use minipixels_build::{Diagnostic, Result};

use crate::cargo::{self, ENGINE, Profile};
use crate::project::{CARGO_MANIFEST_NAME, Project, ProjectArgument};

/// The engine's feature that reads the options of `run`.
const FEATURE: &str = "dev";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
    #[command(flatten)]
    profile: Profile,
    /// When a file changes, rebuild and carry on from the same moment of play
    #[arg(long, conflicts_with_all = ["headless", "hashes"])]
    watch: bool,
    /// Start in this level
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Seed the random numbers [default: the replay's, else 0 when headless, else a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the seed, the starting save and all input to a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Put each frame's hash into the recording, so that replaying it names the first tick that differs
    #[arg(long, requires = "record")]
    hashes: bool,
    /// Take the input from a replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Use no window or sound device, and run as fast as possible
    #[arg(long, help_heading = "Headless")]
    headless: bool,
    /// How many ticks to run [default: the replay's length, else 120]
    #[arg(long, value_name = "N", requires = "headless", help_heading = "Headless")]
    frames: Option<u32>,
    /// Write the last frame
    #[arg(long, value_name = "OUT.png", requires = "headless", help_heading = "Headless")]
    screenshot: Option<PathBuf>,
    /// Write the run as an animation
    #[arg(long, value_name = "OUT.gif", requires = "headless", help_heading = "Headless")]
    gif: Option<PathBuf>,
    /// Write the run's sound
    #[arg(long, value_name = "OUT.wav", requires = "headless", help_heading = "Headless")]
    wav: Option<PathBuf>,
    /// Begin the GIF and the WAV at this tick
    #[arg(long, value_name = "TICK", requires = "headless", help_heading = "Headless")]
    from: Option<u32>,
    /// Enlarge the screenshot and the GIF, from 1 to 16 times
    #[arg(long, value_name = "N", requires = "headless", help_heading = "Headless")]
    #[arg(value_parser = value_parser!(u16).range(1..=16))]
    scale: Option<u16>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let project = arguments.project.locate()?;
    if let Some(replay) = &arguments.replay {
        // Better to learn of a mistyped name before a long build than after it.
        replay.metadata().map_err(|error| Diagnostic::io("read", replay, error))?;
    }
    if arguments.watch {
        return watch::run(&project, arguments);
    }
    let executable = arguments.build(&project)?;
    let status = arguments.game(&project, &executable)?.status();
    outcome(status.map_err(|error| Diagnostic::io("start", &executable, error))?)
}

fn outcome(status: ExitStatus) -> Result<()> {
    if status.success() { Ok(()) } else { Err(Diagnostic::error(format!("the game failed ({status})"))) }
}

impl Arguments {
    /// Compiles the game, and returns its executable.
    fn build(&self, project: &Project) -> Result<PathBuf> {
        let program = cargo::build(project, self.profile)?;
        if !program.engine_features.iter().any(|feature| feature == FEATURE) {
            return Err(Diagnostic::error(format!("the game does not use the `{FEATURE}` feature of `{ENGINE}`"))
                .in_file(&project.root.join(CARGO_MANIFEST_NAME))
                .help(format!("depend on `{ENGINE}` with its default features; packaging turns them off by itself")));
        }
        Ok(program.executable)
    }

    /// The command that starts the game in its own folder, as `cargo run` there would.
    fn game(&self, project: &Project, executable: &Path) -> Result<Command> {
        let mut command = Command::new(executable);
        command.current_dir(&project.root).env("CARGO_MANIFEST_DIR", &project.root);
        let mut set = |name: &str, value: Option<OsString>| {
            command.env(format!("MINIPIXELS_{name}"), value.unwrap_or_default());
        };
        let numbers = [
            ("HEADLESS", Some(self.headless.into())),
            ("HASHES", Some(self.hashes.into())),
            ("SEED", self.seed),
            ("FRAMES", self.frames.map(u64::from)),
            ("FROM", self.from.map(u64::from)),
            ("SCALE", self.scale.map(u64::from)),
        ];
        for (name, number) in numbers {
            set(name, number.map(|number| number.to_string().into()));
        }
        set("LEVEL", self.level.clone().map(OsString::from));
        let Self { record, replay, screenshot, gif, wav, .. } = self;
        for (name, path) in
            [("RECORD", record), ("REPLAY", replay), ("SCREENSHOT", screenshot), ("GIF", gif), ("WAV", wav)]
        {
            let absolute = |path| std::path::absolute(path).map_err(|error| Diagnostic::io("find", path, error));
            set(name, path.as_deref().map(absolute).transpose()?.map(OsString::from));
        }
        Ok(command)
    }
}
