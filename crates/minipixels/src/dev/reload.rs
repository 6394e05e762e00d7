//! The game's side of `run --watch`.
//!
//! The command closes the game's standard input when a new build is ready. The game then leaves its input so far in
//! the watch folder, beside its window's place, and exits. The next build fast-forwards through that input.

use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::{format, fs, io, process, thread};

use minipixels_core::math::IRect;

use super::options::read_replay;
use super::{journal, or_exit, write_file};
use crate::{Replay, Setup};

/// Tells the command to start the game again at once.
const RESTART_STATUS: i32 = 75;
const PLAY_FILE: &str = "play.replay";
const WINDOW_FILE: &str = "window.txt";

pub(super) struct Reload {
    folder: PathBuf,
}

impl Reload {
    /// Listens on a thread of its own, so that a game stuck in a loop is reloaded too.
    pub(super) fn listen(folder: &Path) -> Self {
        thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            exit_for_restart(journal::close());
        });
        Self { folder: folder.into() }
    }

    pub(super) fn play_file(&self) -> PathBuf {
        self.folder.join(PLAY_FILE)
    }

    /// What the last build had played.
    pub(super) fn played(&self) -> Result<Option<Replay>, String> {
        self.play_file().exists().then(|| read_replay(&self.play_file())).transpose()
    }

    pub(super) fn last_window(&self) -> Option<IRect> {
        let text = fs::read_to_string(self.folder.join(WINDOW_FILE)).ok()?;
        let mut numbers = text.split(' ').map(|number| number.parse().ok());
        Some(IRect::new(numbers.next()??, numbers.next()??, numbers.next()??, numbers.next()??))
    }

    pub(super) fn set_window(&self, IRect { x, y, w, h }: IRect) {
        or_exit(write_file(&self.folder.join(WINDOW_FILE), format!("{x} {y} {w} {h}").as_bytes()));
    }

    /// Starts over from `setup` with no input.
    pub(super) fn restart(&self, setup: Setup) -> ! {
        let text = Replay::new(setup).to_string();
        exit_for_restart(journal::close().and_then(|()| write_file(&self.play_file(), text.as_bytes())))
    }
}

fn exit_for_restart(written: Result<(), String>) -> ! {
    or_exit(written);
    process::exit(RESTART_STATUS)
}
