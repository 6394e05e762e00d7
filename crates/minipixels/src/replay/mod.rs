//! Recorded input as text, which people can also write.

mod parse;
mod player;
mod write;

use alloc::string::String;
use alloc::vec::Vec;

use minipixels_core::input::Event;
pub(crate) use player::{Feed, Player};

const HEADER: &str = "minipixels-replay";
const VERSION: u32 = 1;
/// More than a day at the highest tick rate.
const MAX_TICK: u32 = 100_000_000;

/// All that decides a game besides its input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The seed of [`Context::rng`](crate::Context::rng).
    pub seed: u64,
    /// What [`Context::start_level`](crate::Context::start_level) returns.
    pub level: Option<String>,
    /// The save file as it was at the start; empty for none.
    pub save: Vec<u8>,
}

/// A [`Setup`] and each tick's input. It converts from and to text with `parse` and `to_string`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// How the game starts.
    pub setup: Setup,
    /// In order of their ticks.
    steps: Vec<Step>,
    ticks: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Step {
    tick: u32,
    /// From 1; 0 if it did not come from text.
    line: usize,
    command: Command,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Command {
    Event(Event),
    /// An action or a loosely spelt button. Which, depends on what the game has bound by then.
    Named(String, bool),
    /// The frame hash once `tick` ticks have run.
    Hash(u64),
}

/// Why a replay cannot be read or did not play as it says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayError {
    /// The line of the replay, from 1.
    pub line: usize,
    /// What is wrong, and how to mend it.
    pub message: String,
}

impl core::fmt::Display for ReplayError {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl core::error::Error for ReplayError {}

impl Replay {
    /// A replay of no ticks.
    pub fn new(setup: Setup) -> Self {
        Self { setup, ..Self::default() }
    }

    /// Its length in ticks.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Makes it at least `ticks` long.
    pub(crate) fn extend_to(&mut self, ticks: u32) {
        self.ticks = self.ticks.max(ticks);
    }

    /// Adds an event that tick `tick` sees. Ticks must not decrease.
    pub(crate) fn push_event(&mut self, tick: u32, event: Event) {
        // A mouse may report a thousand times a second, and a tick sees only the last position.
        if let (Event::MouseMove(_), Some(last)) = (event, self.steps.last())
            && last.tick == tick
            && matches!(last.command, Command::Event(Event::MouseMove(_)))
        {
            self.steps.pop();
        }
        self.steps.push(Step { tick, line: 0, command: Command::Event(event) });
    }

    fn sort(&mut self) {
        // A hash is of the frame before its tick, so it comes before that tick's input.
        self.steps.sort_by_key(|step| (step.tick, !matches!(step.command, Command::Hash(_))));
    }
}

#[cfg(feature = "dev")]
impl Replay {
    pub(crate) fn reserve(&mut self, steps: usize) {
        self.steps.reserve(steps);
    }

    /// Adds the hashes of the frames after 1 tick, 2 ticks and so on.
    pub(crate) fn with_hashes(mut self, hashes: &[u64]) -> Self {
        self.steps.extend((1..).zip(hashes).map(|(tick, &hash)| Step { tick, line: 0, command: Command::Hash(hash) }));
        self.sort();
        self
    }
}
