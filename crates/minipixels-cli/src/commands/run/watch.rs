//! `run --watch`: rebuilds on each change, and swaps the running game for the new build.
//!
//! Closing the game's standard input makes it write its input so far into the watch folder and exit. The next build
//! finds that there and fast-forwards through it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use minipixels_build::{Diagnostic, Result};

use super::changes::Changes;
use super::{Arguments, outcome};
use crate::project::Project;
use crate::{cargo, terminal};

/// The game's exit status when it wants to be started again, after a restart key.
const RESTART_STATUS: i32 = 75;
/// Its exit status for a fault that no rebuild mends, such as a missing display.
const FAILURE_STATUS: i32 = 1;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const STOP_TIMEOUT: Duration = Duration::from_secs(5);

pub fn run(project: &Project, arguments: &Arguments) -> Result<()> {
    // No change would mend a missing Cargo.toml.
    cargo::command(project, "build")?;
    let mut changes = Changes::watch(&project.root, arguments.record.as_deref())?;
    let mut runner: Option<Runner> = None;
    let mut must_build = true;
    loop {
        if must_build {
            changes.refresh()?;
            match arguments.build(project) {
                Ok(executable) => {
                    changes.add_inputs_of(&executable);
                    let runner = match &mut runner {
                        Some(runner) => runner,
                        None => runner.insert(Runner::new(project, arguments, &executable)?),
                    };
                    runner.update(&executable)?;
                    changes.refresh()?;
                }
                Err(error) => {
                    terminal::report(&error);
                    let is_running = runner.as_ref().is_some_and(|runner| runner.game.is_some());
                    let meanwhile = if is_running { "; the last build keeps running" } else { "" };
                    terminal::status("Waiting", format!("for a change{meanwhile}"));
                }
            }
        }
        if runner.as_mut().map(Runner::has_quit).transpose()? == Some(true) {
            return Ok(());
        }
        must_build = changes.wait(POLL_INTERVAL);
    }
}

struct Runner<'a> {
    project: &'a Project,
    arguments: &'a Arguments,
    folder: PathBuf,
    /// What runs is a copy, since Windows lets no build replace a running executable.
    copy: PathBuf,
    copied_build: Option<SystemTime>,
    game: Option<Child>,
    _lock: File,
}

impl<'a> Runner<'a> {
    fn new(project: &'a Project, arguments: &'a Arguments, executable: &Path) -> Result<Self> {
        let (folder, lock_path) = (executable.with_extension("watch"), executable.with_extension("watch-lock"));
        let lock = File::create(&lock_path).map_err(|error| Diagnostic::io("write", &lock_path, error))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Diagnostic::error("another `run --watch` is playing this game").help("close that game first"));
        }
        // An earlier run's play is not this one's.
        let emptied = if folder.exists() { fs::remove_dir_all(&folder) } else { Ok(()) };
        emptied.and_then(|()| fs::create_dir(&folder)).map_err(|error| Diagnostic::io("write", &folder, error))?;
        let copy = folder.join(executable.file_name().unwrap_or_default());
        Ok(Self { project, arguments, folder, copy, copied_build: None, game: None, _lock: lock })
    }

    /// Moves on to `executable`, unless that is the build that has run already.
    fn update(&mut self, executable: &Path) -> Result<()> {
        let built = executable.metadata().and_then(|file| file.modified());
        let built = built.map_err(|error| Diagnostic::io("read", executable, error))?;
        if self.copied_build.replace(built) == Some(built) {
            return Ok(());
        }
        let next = self.folder.join("next-build");
        fs::copy(executable, &next).map_err(|error| Diagnostic::io("write", &next, error))?;
        self.stop();
        fs::rename(&next, &self.copy).map_err(|error| Diagnostic::io("write", &self.copy, error))?;
        self.start()
    }

    fn start(&mut self) -> Result<()> {
        terminal::status("Playing", format!("{}, and watching for changes", self.project.root.display()));
        let mut command = self.arguments.game(self.project, &self.copy)?;
        let game = command.env("MINIPIXELS_WATCH", &self.folder).stdin(Stdio::piped()).spawn();
        self.game = Some(game.map_err(|error| Diagnostic::io("start", &self.copy, error))?);
        Ok(())
    }

    fn stop(&mut self) {
        let Some(mut game) = self.game.take() else { return };
        drop(game.stdin.take());
        let start = Instant::now();
        while matches!(game.try_wait(), Ok(None)) && start.elapsed() < STOP_TIMEOUT {
            thread::sleep(Duration::from_millis(2));
        }
        // Both fail only for a game that is gone already.
        let _ = game.kill().and_then(|()| game.wait());
    }

    /// Looks after a game that has ended, and returns whether the player ended it.
    fn has_quit(&mut self) -> Result<bool> {
        let Some(status) = self.game.as_mut().and_then(|game| game.try_wait().ok().flatten()) else { return Ok(false) };
        self.game = None;
        match status.code() {
            Some(0 | FAILURE_STATUS) => return outcome(status).map(|()| true),
            Some(RESTART_STATUS) => self.start()?,
            _ => terminal::status("Waiting", format!("for a change, since the game crashed ({status})")),
        }
        Ok(false)
    }
}
