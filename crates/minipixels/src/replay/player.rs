use alloc::format;

use minipixels_core::input::{Action, Button, Control, Event, Input};

use super::{Command, Replay, ReplayError, Step};

/// Gives events to an [`Input`], and those that change it to `record` as well.
pub(crate) struct Feed<'a> {
    pub(crate) input: &'a mut Input,
    pub(crate) record: &'a mut dyn FnMut(Event),
}

impl Feed<'_> {
    pub(crate) fn event(&mut self, event: Event) {
        if !self.input.ignores(event) {
            self.input.apply(event);
            (self.record)(event);
        }
    }

    /// Does what a player does to work `control`: presses its first button, or lets go of all of them.
    pub(crate) fn control(&mut self, control: Control, down: bool) {
        for index in 0..if down { 1 } else { usize::MAX } {
            let Some(button) = self.input.bindings(control).nth(index) else { break };
            self.event(Event::Button(button, down));
        }
    }
}

/// Hands out a replay's input tick by tick, without allocating.
#[derive(Clone)]
pub(crate) struct Player {
    replay: Replay,
    next_step: usize,
    tick: u32,
}

impl Player {
    pub(crate) fn new(replay: Replay) -> Self {
        Self { replay, next_step: 0, tick: 0 }
    }

    pub(crate) fn ticks_left(&self) -> u32 {
        self.replay.ticks.saturating_sub(self.tick)
    }

    /// Compares the frame after the ticks so far with the replay's hash for it. `hash` is called only if there is one.
    pub(crate) fn check_hash(&self, hash: impl FnOnce() -> u64) -> Result<(), ReplayError> {
        let Some(&Step { line, command: Command::Hash(expected), .. }) = self.due().first() else { return Ok(()) };
        let actual = hash();
        if actual == expected {
            return Ok(());
        }
        let message = format!(
            "the frame first differs at tick {}: its hash is {actual:016x}, not {expected:016x}; \
             if the change is meant, record the hashes again",
            self.tick
        );
        Err(ReplayError { line, message })
    }

    /// Feeds the events that the next tick sees.
    pub(crate) fn feed_tick(&mut self, feed: &mut Feed<'_>) -> Result<(), ReplayError> {
        let due = self.due();
        for step in due {
            match &step.command {
                Command::Event(event) => feed.event(*event),
                Command::Hash(_) => {}
                Command::Named(name, down) => {
                    let control = find_control(feed.input, name).ok_or_else(|| ReplayError {
                        line: step.line,
                        message: format!(
                            "`{name}` is neither a button nor an action that the game has bound; \
                             write an action such as `jump`, or a button such as `Space`, `LeftShift` or `MouseLeft`"
                        ),
                    })?;
                    feed.control(control, *down);
                }
            }
        }
        self.next_step += due.len();
        self.tick += 1;
        Ok(())
    }

    fn due(&self) -> &[Step] {
        let rest = &self.replay.steps[self.next_step..];
        &rest[..rest.iter().take_while(|step| step.tick == self.tick).count()]
    }
}

fn find_control(input: &Input, name: &str) -> Option<Control> {
    let action = Action::named(name);
    if input.bindings(action).next().is_some() {
        return Some(action.into());
    }
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !matches!(byte, b' ' | b'-' | b'_')).map(|byte| byte.to_ascii_lowercase())
    }
    Button::all().find(|button| letters(button.name()).eq(letters(name))).map(Control::from)
}
