use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Formatter, Write};

use minipixels_core::input::{Button, Event};

use super::{Command, HEADER, Replay, VERSION};

/// Followed by the button's code.
pub(super) const UNNAMED_BUTTON: &str = "Button";

/// The printable name without its spaces.
pub(super) fn word_for(button: Button) -> String {
    if button.is_named() { button.name().replace(' ', "") } else { format!("{UNNAMED_BUTTON}{}", button.code()) }
}

impl Display for Replay {
    fn fmt(&self, output: &mut Formatter<'_>) -> fmt::Result {
        write!(output, "{HEADER} {VERSION}\nseed {}", self.setup.seed)?;
        if let Some(level) = &self.setup.level {
            output.write_str("\nlevel ")?;
            level.chars().try_for_each(|character| escape(output, character))?;
        }
        if !self.setup.save.is_empty() {
            output.write_str("\nsave ")?;
            self.setup.save.iter().try_for_each(|byte| write!(output, "{byte:02x}"))?;
        }
        for line in self.steps.chunk_by(|first, second| first.tick == second.tick) {
            write!(output, "\n{}", line[0].tick)?;
            line.iter().try_for_each(|step| write!(output, " {}", step.command))?;
        }
        let last_tick = self.steps.last().map_or(0, |step| step.tick);
        writeln!(output, "\n{} end", self.ticks.max(last_tick))
    }
}

impl Display for Command {
    fn fmt(&self, output: &mut Formatter<'_>) -> fmt::Result {
        let sign = |down: bool| if down { '+' } else { '-' };
        match *self {
            Self::Hash(hash) => write!(output, "hash={hash:016x}"),
            Self::Named(ref name, down) => write!(output, "{}{name}", sign(down)),
            Self::Event(Event::Button(button, down)) => write!(output, "{}{}", sign(down), word_for(button)),
            Self::Event(Event::Text(character)) => output.write_str("text=").and_then(|()| escape(output, character)),
            Self::Event(Event::MouseMove(position)) => write!(output, "mouse={},{}", position.x, position.y),
            Self::Event(Event::Wheel(turn)) => write!(output, "wheel={},{}", turn.x, turn.y),
            Self::Event(Event::Focus(focused)) => write!(output, "focus={}", u8::from(focused)),
            Self::Event(Event::Touch { id, position, down }) => {
                write!(output, "{}={id},{},{}", if down { "touch" } else { "lift" }, position.x, position.y)
            }
            Self::Event(Event::Pad(index, state)) if !state.connected => write!(output, "unplug={index}"),
            Self::Event(Event::Pad(index, state)) => {
                write!(output, "pad={index},{}", state.buttons)?;
                state.axes.iter().try_for_each(|axis| write!(output, ",{axis}"))
            }
        }
    }
}

fn escape(output: &mut Formatter<'_>, character: char) -> fmt::Result {
    if character.is_whitespace() || character.is_control() || matches!(character, '#' | '%') {
        character.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| write!(output, "%{byte:02X}"))
    } else {
        output.write_char(character)
    }
}
