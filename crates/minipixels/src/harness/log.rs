use alloc::sync::Arc;
use alloc::vec::Vec;

use minipixels_core::input::Event;

use crate::{Replay, Setup};

/// The input that a harness was given. A list that grows at its head, so that a clone costs the same at any length.
#[derive(Clone)]
pub(super) struct Log {
    setup: Arc<Setup>,
    is_on: bool,
    newest: Option<Arc<Entry>>,
}

struct Entry {
    tick: u32,
    event: Event,
    older: Option<Arc<Entry>>,
}

impl Log {
    pub(super) fn new(setup: Setup) -> Self {
        Self { setup: Arc::new(setup), is_on: false, newest: None }
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(super) fn turn_on(&mut self) {
        self.is_on = true;
    }

    pub(super) fn push(&mut self, tick: u32, event: Event) {
        if self.is_on {
            self.newest = Some(Arc::new(Entry { tick, event, older: self.newest.take() }));
        }
    }

    pub(super) fn to_replay(&self, ticks: u32) -> Replay {
        assert!(self.is_on, "nothing was recorded; call `record` before the first input");
        let entries: Vec<_> = core::iter::successors(self.newest.as_deref(), |entry| entry.older.as_deref()).collect();
        let mut replay = Replay::new(self.setup().clone());
        entries.iter().rev().for_each(|entry| replay.push_event(entry.tick, entry.event));
        replay.extend_to(ticks);
        replay
    }
}

impl Drop for Entry {
    /// Frees the list in a loop, since recursion would overflow the stack on a long one.
    fn drop(&mut self) {
        let mut next = self.older.take();
        while let Some(mut entry) = next.and_then(Arc::into_inner) {
            next = entry.older.take();
        }
    }
}
