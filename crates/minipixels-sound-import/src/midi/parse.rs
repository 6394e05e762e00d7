//! Reads a Standard MIDI File.
//!
//! Many files carry their running status across meta and system-exclusive events. The `midly` crate drops the rest of
//! such a track without an error, which is why this reader exists.

use crate::Error;

const MAX_EVENTS: usize = 2_000_000;
const END_OF_TRACK: u8 = 0x2F;

/// Every track's events together, in order of time.
pub struct Sequence<'a> {
    pub division: Division,
    pub events: Vec<(u64, Message<'a>)>,
    /// The tick of the last event, ends of tracks included.
    pub end: u64,
}

#[derive(Clone, Copy)]
pub enum Division {
    TicksPerBeat(u16),
    TicksPerSecond(f64),
}

#[derive(Clone, Copy)]
pub enum Message<'a> {
    Channel { status: u8, data: [u8; 2] },
    Meta { kind: u8, data: &'a [u8] },
    Exclusive(&'a [u8]),
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn fixed(&mut self, size: usize) -> Option<u32> {
        Some(big_endian(self.take(size)?))
    }

    fn variable(&mut self) -> Option<u32> {
        let length = self.0.iter().take(4).position(|&byte| byte < 0x80)? + 1;
        Some(self.take(length)?.iter().fold(0, |value, &byte| value << 7 | u32::from(byte & 0x7F)))
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        self.variable().and_then(|length| self.take(length as usize))
    }

    fn chunk(&mut self) -> Option<(&'a [u8], Self)> {
        let (name, length) = (self.take(4)?, self.fixed(4)?);
        Some((name, Self(self.take(length as usize)?)))
    }

    fn message(&mut self, running_status: &mut Option<u8>) -> Option<Message<'a>> {
        let status = if *self.0.first()? < 0x80 { (*running_status)? } else { self.byte()? };
        Some(match status {
            0xFF => Message::Meta { kind: self.byte()?, data: self.counted()? },
            0xF0 | 0xF7 => Message::Exclusive(self.counted()?),
            // These belong on a cable, but recordings have them.
            0xF1..=0xFE => Message::Exclusive(self.take(usize::from(status <= 0xF3) + usize::from(status == 0xF2))?),
            _ => {
                *running_status = Some(status);
                let first = self.byte()?;
                let second = if matches!(status, 0xC0..=0xDF) { 0 } else { self.byte()? };
                Message::Channel { status, data: [first.min(127), second.min(127)] }
            }
        })
    }
}

pub fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

pub fn parse(file: &[u8]) -> Result<Sequence<'_>, Error> {
    // An .rmi file has a RIFF header in front.
    let mut cursor = Cursor(&file[file.windows(4).position(|name| name == b"MThd").unwrap_or(file.len())..]);
    let header = cursor.chunk().and_then(|(_, mut body)| Some((body.fixed(2)?, body.fixed(2)?, body.fixed(2)?)));
    let (format, tracks, division) = header.ok_or_else(|| Error::damaged("its header is incomplete"))?;
    if format > 1 && tracks > 1 {
        let message = format!("this MIDI file is of format {format}, which holds several songs");
        return Err(Error { message, help: "export each song as format 0 or 1" });
    }
    let division = match (division as u16).to_be_bytes() {
        [0 | 0x80..=0xFF, 0] => return Err(Error::damaged("its header gives time no unit")),
        [0xE3, ticks] => Division::TicksPerSecond(29.97 * f64::from(ticks)),
        [frames @ 0x80..=0xFF, ticks] => Division::TicksPerSecond(-f64::from(frames as i8) * f64::from(ticks)),
        _ => Division::TicksPerBeat(division as u16),
    };
    let mut sequence = Sequence { division, events: Vec::new(), end: 0 };
    let mut number = 1;
    while number <= tracks {
        let incomplete = || Error::damaged(format!("track {number} of {tracks} is incomplete"));
        let (name, track) = cursor.chunk().ok_or_else(incomplete)?;
        if name == b"MTrk" {
            read_track(track, &mut sequence, number)?;
            number += 1;
        }
    }
    sequence.events.sort_by_key(|&(tick, _)| tick);
    Ok(sequence)
}

fn read_track<'a>(mut track: Cursor<'a>, sequence: &mut Sequence<'a>, number: u32) -> Result<(), Error> {
    let (mut tick, mut running_status) = (0, None);
    while !track.0.is_empty() {
        let event = track.variable().and_then(|wait| Some((wait, track.message(&mut running_status)?)));
        let (wait, message) =
            event.ok_or_else(|| Error::damaged(format!("track {number} makes no sense after tick {tick}")))?;
        tick += u64::from(wait);
        sequence.end = sequence.end.max(tick);
        if matches!(message, Message::Meta { kind: END_OF_TRACK, .. }) {
            break;
        }
        if sequence.events.len() == MAX_EVENTS {
            let message = format!("this MIDI file has over {MAX_EVENTS} events");
            return Err(Error { message, help: "thin out its notes and controllers" });
        }
        sequence.events.push((tick, message));
    }
    Ok(())
}
