use std::string::String;
use std::vec::Vec;
use std::{eprintln, format};

use minipixels_core::map::{Level, Levels};

/// A level that was asked for from outside the game, and what the game made of it.
#[derive(Clone, Default)]
pub(crate) struct LevelRequest {
    name: Option<&'static str>,
    was_read: bool,
    refusal: Option<String>,
    /// The level being played. Kept only under `run --watch`.
    pub(crate) current: Option<String>,
}

impl LevelRequest {
    pub(crate) const NONE: Self = Self { name: None, was_read: false, refusal: None, current: None };

    pub(crate) fn new(name: Option<&str>) -> Self {
        Self { name: name.map(|name| &*String::from(name).leak()), ..Self::default() }
    }

    pub(crate) fn read(&mut self) -> Option<&'static str> {
        self.was_read = true;
        self.name
    }

    pub(crate) fn refuse(&mut self, levels: &'static Levels) {
        let names: Vec<&str> = levels.iter().map(Level::name).collect();
        self.refusal = self.name.map(|name| format!("there is no level `{name}`; the game has {}", names.join(", ")));
    }

    /// Fails if the game's `start` did not know the level, and warns if it did not ask.
    pub(crate) fn check(&self) -> Result<(), String> {
        if let (Some(name), false) = (self.name, self.was_read) {
            eprintln!("warning: this game ignores `--level {name}`, and starts where it always does");
            eprintln!("  help: in `Game::start`, go to the level that `cx.start_level_in(&levels::ALL)` returns");
        }
        self.refusal.clone().map_or(Ok(()), Err)
    }
}
