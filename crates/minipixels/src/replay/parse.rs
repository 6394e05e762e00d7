use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use minipixels_core::input::{Button, Event, MAX_PADS, PadState};
use minipixels_core::math::IVec2;

use super::write::{UNNAMED_BUTTON, word_for};
use super::{Command, HEADER, MAX_TICK, Replay, ReplayError, Step, VERSION};

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self, ReplayError> {
        let buttons = Button::all().map(|button| (word_for(button), button)).collect();
        let mut parser = Parser { replay: Self::default(), buttons, end: None };
        for (index, line) in text.trim_start_matches('\u{FEFF}').lines().enumerate() {
            let content = line.split('#').next().unwrap_or_default().trim();
            parser.line(index + 1, content).map_err(|message| ReplayError { line: index + 1, message })?;
        }
        parser.finish()
    }
}

struct Parser {
    replay: Replay,
    buttons: BTreeMap<String, Button>,
    end: Option<u32>,
}

impl Parser {
    fn line(&mut self, line: usize, content: &str) -> Result<(), String> {
        let (first, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        let (rest, setup) = (rest.trim_start(), &mut self.replay.setup);
        match first {
            "" => {}
            HEADER if rest.parse() == Ok(VERSION) => {}
            HEADER => return Err(format!("this release reads version {VERSION}, not `{rest}`; update MiniPixels")),
            "seed" => setup.seed = rest.parse().map_err(|_| "a seed is a whole number, as in `seed 42`")?,
            "level" => setup.level = Some(unescape(rest).ok_or("write a `%` in a level's name as `%25`")?),
            "save" => setup.save = hex_bytes(rest).ok_or("a save is pairs of hexadecimal digits; record it again")?,
            _ => {
                let tick = first.parse().ok().filter(|&tick| tick <= MAX_TICK).ok_or_else(|| {
                    format!("expected a tick from 0 to {MAX_TICK}, as in `40 +jump`, but found `{first}`")
                })?;
                self.replay.extend_to(tick);
                for word in rest.split_whitespace() {
                    for command in self.word(tick, word)? {
                        self.replay.steps.push(Step { tick, line, command });
                    }
                }
            }
        }
        Ok(())
    }

    fn word(&mut self, tick: u32, word: &str) -> Result<Vec<Command>, String> {
        if word == "end" {
            self.end = Some(tick);
            return Ok(Vec::new());
        }
        if let Some(name) = word.strip_prefix(['+', '-']).filter(|name| !name.is_empty()) {
            let down = word.starts_with('+');
            let by_code = name.strip_prefix(UNNAMED_BUTTON).and_then(|code| code.parse().ok()).map(Button::from_code);
            return Ok(Vec::from([match self.buttons.get(name).copied().or(by_code) {
                Some(button) => Command::Event(Event::Button(button, down)),
                None => Command::Named(name.into(), down),
            }]));
        }
        let (kind, value) = word.split_once('=').unwrap_or((word, ""));
        let event = |event: Option<Event>| event.map(|event| Vec::from([Command::Event(event)]));
        let point = || numbers(value).map(|[x, y]| IVec2::new(x, y));
        let (commands, form) = match kind {
            "mouse" => (event(point().map(Event::MouseMove)), "mouse=X,Y"),
            "wheel" => (event(point().map(Event::Wheel)), "wheel=X,Y with 120 to a notch"),
            "focus" => (event(numbers::<u8, 1>(value).map(|[on]| Event::Focus(on != 0))), "focus=0 or focus=1"),
            "touch" => (event(touch(value, true)), "touch=ID,X,Y"),
            "lift" => (event(touch(value, false)), "lift=ID,X,Y"),
            "pad" => (event(pad(value)), "pad=INDEX,BUTTONS,LX,LY,RX,RY,LT,RT with an index from 0 to 3"),
            "unplug" => (event(pad_index(value).map(|index| Event::Pad(index, PadState::default()))), "unplug=INDEX"),
            "hash" => (u64::from_str_radix(value, 16).ok().map(|hash| Vec::from([Command::Hash(hash)])), "hash=HEX"),
            "text" => (
                unescape(value).map(|text| text.chars().map(|typed| Command::Event(Event::Text(typed))).collect()),
                "text=WORDS with %20 for a space, %23 for # and %25 for %",
            ),
            _ => {
                return Err(format!("`{word}` is no command; write `+{word}` to press it and `-{word}` to release it"));
            }
        };
        commands.ok_or_else(|| format!("cannot read `{word}`; write {form}"))
    }

    fn finish(mut self) -> Result<Replay, ReplayError> {
        self.replay.sort();
        let steps = &self.replay.steps;
        if let Some((end, late)) = self.end.and_then(|end| Some((end, steps.iter().find(|step| step.tick > end)?))) {
            let message = format!("tick {} is after the end at tick {end}; move or remove the `end`", late.tick);
            return Err(ReplayError { line: late.line, message });
        }
        let needed = steps.last().map_or(0, |step| step.tick + u32::from(!matches!(step.command, Command::Hash(_))));
        self.replay.ticks = self.end.unwrap_or(needed.max(self.replay.ticks));
        Ok(self.replay)
    }
}

fn numbers<T: FromStr, const COUNT: usize>(text: &str) -> Option<[T; COUNT]> {
    text.split(',').map(|number| number.parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}

fn touch(text: &str, down: bool) -> Option<Event> {
    let (id, position) = text.split_once(',')?;
    let [x, y] = numbers(position)?;
    Some(Event::Touch { id: id.parse().ok()?, position: IVec2::new(x, y), down })
}

fn pad_index(text: &str) -> Option<u8> {
    text.parse().ok().filter(|&index| usize::from(index) < MAX_PADS)
}

fn pad(text: &str) -> Option<Event> {
    let (index, rest) = text.split_once(',')?;
    let (buttons, axes) = rest.split_once(',')?;
    let state = PadState { connected: true, buttons: buttons.parse().ok()?, axes: numbers(axes)? };
    Some(Event::Pad(pad_index(index)?, state))
}

fn hex_bytes(text: &str) -> Option<Vec<u8>> {
    (0..text.len()).step_by(2).map(|at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok()).collect()
}

fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.extend(hex_bytes(code)?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
