//! Plays a file's messages on sixteen channels, and writes down the notes and controls that result.

use std::collections::BTreeMap;

use minipixels_core::audio::stored::Control;
use minipixels_core::math::exp2;

use super::instruments::DRUMS;
use super::parse::{Message, Sequence};

const DRUM_CHANNEL: usize = 9;
const MARKER: u8 = 0x06;
const CENTRE_14_BITS: f64 = 8192.0;
/// Bends are kept in this many steps to the semitone.
const BEND_STEPS: f64 = 32.0;
/// The vibrato of a modulation wheel at its top, in cents, and the steps in which it is kept.
const WHEEL_CENTS: f64 = 50.0;
const VIBRATO_STEP: f64 = 5.0;

mod controller {
    pub const BANK: u8 = 0;
    pub const MODULATION: u8 = 1;
    pub const DATA: u8 = 6;
    pub const VOLUME: u8 = 7;
    pub const PAN: u8 = 10;
    pub const EXPRESSION: u8 = 11;
    pub const DATA_FINE: u8 = 38;
    pub const SUSTAIN: u8 = 64;
    pub const UNREGISTERED_FINE: u8 = 98;
    pub const UNREGISTERED: u8 = 99;
    pub const REGISTERED_FINE: u8 = 100;
    pub const REGISTERED: u8 = 101;
    /// RPG Maker's mark for the start of the loop.
    pub const LOOP_START: u8 = 111;
    pub const ALL_SOUND_OFF: u8 = 120;
    pub const RESET: u8 = 121;
    /// The changes of mode above it end all notes too.
    pub const ALL_NOTES_OFF: u8 = 123;
}

/// Times are in the file's ticks.
#[derive(Clone, Copy)]
pub struct Note {
    pub start: u64,
    pub end: u64,
    pub channel: u8,
    pub instrument: u8,
    pub key: u8,
    pub velocity: u8,
}

#[derive(Default)]
pub struct Performance {
    /// In order of their starts.
    pub notes: Vec<Note>,
    /// The ticks and values of each channel's controls.
    pub controls: BTreeMap<(u8, Control), Vec<(u64, i16)>>,
    pub loop_start: Option<u64>,
    pub loop_end: Option<u64>,
}

#[derive(Clone)]
struct Sounding {
    /// Its index among the notes.
    note: usize,
    /// Whether only the pedal holds it.
    released: bool,
    /// Whether it replaced a note of its key whose own note-off is still to come.
    overlaps: bool,
}

#[derive(Clone)]
struct Channel {
    program: u8,
    is_drums: bool,
    controllers: [u8; 128],
    bend: f64,
    pressure: u8,
    /// The coarse and fine values of the bend range, the fine tuning and the coarse tuning.
    registered: [[u8; 2]; 3],
    sounding: BTreeMap<u8, Sounding>,
}

impl Channel {
    fn new(number: usize) -> Self {
        let mut channel = Self {
            program: 0,
            is_drums: number == DRUM_CHANNEL,
            controllers: [0; 128],
            bend: 0.0,
            pressure: 0,
            registered: [[2, 0], [64, 0], [64, 0]],
            sounding: BTreeMap::new(),
        };
        channel.set(controller::VOLUME, 100);
        channel.set(controller::PAN, 64);
        channel.reset_controllers();
        channel
    }

    fn get(&self, controller: u8) -> u8 {
        self.controllers[usize::from(controller)]
    }

    fn set(&mut self, controller: u8, value: u8) {
        self.controllers[usize::from(controller)] = value;
    }

    /// Volume, pan and the program stay, as the MIDI association recommends.
    fn reset_controllers(&mut self) {
        use controller::{EXPRESSION, MODULATION, REGISTERED, REGISTERED_FINE, SUSTAIN};
        for (number, value) in
            [(MODULATION, 0), (EXPRESSION, 127), (SUSTAIN, 0), (REGISTERED, 127), (REGISTERED_FINE, 127)]
        {
            self.set(number, value);
        }
        (self.bend, self.pressure) = (0.0, 0);
    }

    fn control_change(&mut self, number: u8, value: u8) {
        self.set(number, value);
        match number {
            controller::DATA | controller::DATA_FINE if self.get(controller::REGISTERED) == 0 => {
                let parameter = usize::from(self.get(controller::REGISTERED_FINE));
                if let Some([coarse, fine]) = self.registered.get_mut(parameter) {
                    (*coarse, *fine) = if number == controller::DATA { (value, 0) } else { (*coarse, value) };
                }
            }
            controller::UNREGISTERED | controller::UNREGISTERED_FINE => self.set(controller::REGISTERED, 127),
            controller::RESET => self.reset_controllers(),
            controller::ALL_NOTES_OFF.. => self.sounding.values_mut().for_each(|sounding| sounding.released = true),
            _ => {}
        }
    }

    /// Ends the notes that neither a key nor the pedal holds, or with `all` every one.
    fn end_notes(&mut self, notes: &mut [Note], tick: u64, all: bool) {
        let pedal = self.get(controller::SUSTAIN) >= 64;
        for (_, sounding) in self.sounding.extract_if(.., |_, sounding| all || sounding.released && !pedal) {
            notes[sounding.note].end = tick;
        }
    }

    fn controls(&self) -> [(Control, f64); 4] {
        let get = |controller| f64::from(self.get(controller));
        let [[range, range_cents], [fine, finer], [coarse, _]] = self.registered.map(|pair| pair.map(f64::from));
        let tuning = coarse - 64.0 + (fine * 128.0 + finer) / CENTRE_14_BITS - 1.0;
        let semitones = self.bend * (range + range_cents / 100.0) + tuning;
        let octaves = ((semitones * BEND_STEPS).round() / (BEND_STEPS * 12.0)) as f32;
        let vibrato = (get(controller::MODULATION) + f64::from(self.pressure)) * WHEEL_CENTS / 127.0;
        [
            (Control::Volume, get(controller::VOLUME) * get(controller::EXPRESSION) / 127.0 - 100.0),
            (Control::Pan, get(controller::PAN) - 64.0),
            (Control::Bend, f64::from((exp2(octaves) - 1.0) * Control::BEND_ONE as f32)),
            (Control::Vibrato, (vibrato / VIBRATO_STEP).round() * VIBRATO_STEP),
        ]
    }
}

struct Performer {
    channels: [Channel; 16],
    /// Whether the file has asked for Yamaha's XG, in which a bank chooses drums.
    is_xg: bool,
    performance: Performance,
}

pub fn perform(sequence: &Sequence<'_>) -> Performance {
    let mut performer =
        Performer { channels: std::array::from_fn(Channel::new), is_xg: false, performance: Performance::default() };
    for &(tick, message) in &sequence.events {
        match message {
            Message::Channel { status, data } => performer.channel_message(tick, status, data),
            Message::Exclusive(data) => performer.exclusive(tick, data),
            Message::Meta { kind: MARKER, data } => performer.marker(tick, data),
            Message::Meta { .. } => {}
        }
    }
    for channel in &mut performer.channels {
        channel.end_notes(&mut performer.performance.notes, sequence.end, true);
    }
    performer.performance
}

impl Performer {
    fn channel_message(&mut self, tick: u64, status: u8, [first, second]: [u8; 2]) {
        let number = status % 16;
        let (channel, notes) = (&mut self.channels[usize::from(number)], &mut self.performance.notes);
        match status - number {
            0x90 if second > 0 => {
                let replaced = channel.sounding.remove(&first).inspect(|replaced| notes[replaced.note].end = tick);
                let overlaps = replaced.is_some_and(|replaced| !replaced.released);
                channel.sounding.insert(first, Sounding { note: notes.len(), released: false, overlaps });
                let instrument = if channel.is_drums { DRUMS } else { channel.program };
                notes.push(Note { start: tick, end: tick, channel: number, instrument, key: first, velocity: second });
            }
            0x80 | 0x90 => {
                if let Some(sounding) = channel.sounding.get_mut(&first) {
                    // Some editors write a repeated note's start before the end of the one that it follows.
                    sounding.released |=
                        !(std::mem::take(&mut sounding.overlaps) && notes[sounding.note].start == tick);
                }
            }
            0xB0 if first == controller::LOOP_START => self.performance.loop_start = Some(tick),
            0xB0 => channel.control_change(first, second),
            0xC0 => {
                channel.program = first;
                if self.is_xg && usize::from(number) != DRUM_CHANNEL {
                    channel.is_drums = channel.get(controller::BANK) == 127;
                }
            }
            0xD0 => channel.pressure = first,
            0xE0 => channel.bend = (f64::from(second) * 128.0 + f64::from(first)) / CENTRE_14_BITS - 1.0,
            _ => {}
        }
        channel.end_notes(notes, tick, status - number == 0xB0 && first == controller::ALL_SOUND_OFF);
        self.note_controls(tick, number);
    }

    fn note_controls(&mut self, tick: u64, number: u8) {
        for (control, value) in self.channels[usize::from(number)].controls() {
            let changes = self.performance.controls.entry((number, control)).or_default();
            let value = value.round() as i16;
            if changes.last().map_or(0, |&(_, last)| last) != value {
                changes.push((tick, value));
            }
        }
    }

    fn exclusive(&mut self, tick: u64, data: &[u8]) {
        match *data {
            // The resets of General MIDI, Roland's GS and Yamaha's XG. One at the start would only undo the settings
            // of tracks that come before its own.
            [0x7E, _, 0x09, 0x01 | 0x03, ..]
            | [0x41, _, 0x42, 0x12, 0x40, 0, 0x7F, ..]
            | [0x43, _, 0x4C, 0, 0, 0x7E, ..] => {
                self.is_xg = data[0] == 0x43;
                for number in (0..16).filter(|_| tick > 0) {
                    self.channels[number].end_notes(&mut self.performance.notes, tick, true);
                    self.channels[number] = Channel::new(number);
                    self.note_controls(tick, number as u8);
                }
            }
            // GS's "use for rhythm part". Its part 0 is the drum channel, and the others follow in order.
            [0x41, _, 0x42, 0x12, 0x40, part @ 0x10..=0x1F, 0x15, map, ..] => {
                let number = match usize::from(part % 16) {
                    0 => DRUM_CHANNEL,
                    part @ 1..=DRUM_CHANNEL => part - 1,
                    part => part,
                };
                self.channels[number].is_drums = map != 0;
            }
            _ => {}
        }
    }

    fn marker(&mut self, tick: u64, text: &[u8]) {
        let letters: Vec<u8> =
            text.iter().filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase).collect();
        match &letters[..] {
            b"loopstart" => self.performance.loop_start = Some(tick),
            b"loopend" if tick > 0 => self.performance.loop_end = Some(tick),
            _ => {}
        }
    }
}
