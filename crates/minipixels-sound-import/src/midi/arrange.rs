//! Sorts a performance into tracks that compress well.

use std::collections::BTreeMap;
use std::ops::Range;

use minipixels_core::audio::stored::{Event, MAX_TRACKS, Part, Score, Track};

use super::instruments::{self, DRUMS};
use super::perform::{Note, Performance};
use super::tempo::TempoMap;
use crate::Error;

/// How long the last notes and the reverb may ring.
const TAIL_SECONDS: f64 = 2.5;
/// Lengths keep this many leading bits, which moves a note's end by at most 3%.
const LENGTH_BITS: u32 = 5;

/// A track's channel and part, and for drums their key: each drum's rhythm repeats more than all of them together.
type TrackName = (Part, u8, Option<u8>);

pub fn arrange(performance: &Performance, tempo: &TempoMap, seconds: f64, looped: Range<f64>) -> Result<Score, Error> {
    let unit = tempo.unit(performance.notes.iter().map(|note| note.start));
    let to_units = |seconds: f64| (seconds / unit).round() as u32;
    let time = |tick: u64| to_units(tempo.seconds(tick));

    let mut timelines = BTreeMap::<TrackName, Vec<(u32, Event)>>::new();
    for (note, end) in performance.notes.iter().zip(sounding_ends(&performance.notes)) {
        let length = match end {
            Some(end) => round_length(to_units(tempo.seconds(end) - tempo.seconds(note.start)).max(1)),
            None => 0,
        };
        let event = Event { wait: 0, key: note.key, velocity: note.velocity, value: length };
        let name = (Part::Notes(note.instrument), note.channel, (note.instrument == DRUMS).then_some(note.key));
        timelines.entry(name).or_default().push((time(note.start), event));
    }
    for (&(channel, control), changes) in &performance.controls {
        if performance.notes.iter().any(|note| note.channel == channel) {
            let last_of_each_time: BTreeMap<_, _> = changes.iter().map(|&(tick, value)| (time(tick), value)).collect();
            let mut last = 0;
            let changes =
                last_of_each_time.into_iter().filter(|&(_, value)| std::mem::replace(&mut last, value) != value);
            let events = changes.map(|(time, value)| (time, Event { wait: 0, key: 0, velocity: 0, value }));
            timelines.insert((Part::Control(control), channel, None), events.collect());
        }
    }

    let tracks: Vec<_> = timelines.into_iter().flat_map(|(name, timeline)| tracks(name, timeline)).collect();
    if tracks.len() > MAX_TRACKS {
        let message = format!("this song has over {MAX_TRACKS} pairs of a channel and an instrument, drum or control");
        return Err(Error { message, help: "keep each instrument on one channel" });
    }
    let loop_start = to_units(looped.start);
    let looped = loop_start..to_units(looped.end).max(loop_start + 1);
    let end = to_units(seconds + TAIL_SECONDS).max(looped.end);
    Ok(Score {
        rate: (1.0 / unit) as f32,
        end,
        looped,
        gain: 1.0,
        layers: instruments::layers(&performance.notes),
        tracks,
    })
}

/// The tick at which each note is let go. A drum rings out by itself, unless another of its group cuts it off.
fn sounding_ends(notes: &[Note]) -> Vec<Option<u64>> {
    let mut next_in_group = BTreeMap::new();
    let mut ends: Vec<_> = (notes.iter().rev())
        .map(|note| {
            if note.instrument != DRUMS {
                return Some(note.end);
            }
            let (group, is_open) = instruments::choke_group(note.key)?;
            let next = next_in_group.insert((note.channel, group), note.start);
            is_open.then_some(next.unwrap_or(u64::MAX))
        })
        .collect();
    ends.reverse();
    ends
}

fn round_length(length: u32) -> i16 {
    let step = 1 << (length.ilog2() + 1).saturating_sub(LENGTH_BITS);
    (length.saturating_add(step / 2) / step * step).try_into().unwrap_or(i16::MAX)
}

/// One track, or more if the events are too many for one.
fn tracks((part, channel, _): TrackName, mut timeline: Vec<(u32, Event)>) -> Vec<Track> {
    /// Leaves room for the events that only pass time.
    const MAX_EVENTS: usize = 60_000;
    timeline.sort_by_key(|&(time, event)| (time, event.key));
    let mut last_value = 0;
    let track = |timeline: &[(u32, Event)]| {
        let (mut events, mut now) = (Vec::new(), 0);
        for &(time, event) in timeline {
            while time - now > u16::MAX.into() {
                events.push(Event { wait: u16::MAX, key: 0, velocity: 0, value: last_value });
                now += u32::from(u16::MAX);
            }
            events.push(Event { wait: (time - now) as u16, ..event });
            (now, last_value) = (time, event.value);
        }
        Track { channel, part, events }
    };
    timeline.chunks(MAX_EVENTS).map(track).collect()
}
