//! From a file's ticks to seconds, and from there to the score's one steady unit of time.

use std::collections::BTreeMap;

use super::parse::{Division, Message, Sequence, big_endian};

const SET_TEMPO: u8 = 0x51;
/// 120 beats a minute.
const DEFAULT_MICROSECONDS_PER_BEAT: u32 = 500_000;
/// Notes that are played freely move by at most half of this.
const FINE_UNIT: f64 = 0.0045;
/// Where every note starts on the unit, only their ends and the controls move.
const COARSE_UNIT: f64 = 0.02;

struct Section {
    tick: u64,
    second: f64,
    tick_seconds: f64,
}

pub struct TempoMap {
    /// The first starts at tick 0.
    sections: Vec<Section>,
    beat: u64,
    end: u64,
}

impl TempoMap {
    pub fn new(sequence: &Sequence<'_>) -> Self {
        let (beat, tick_seconds): (_, &dyn Fn(u32) -> f64) = match sequence.division {
            Division::TicksPerBeat(ticks) => (ticks.into(), &move |tempo| f64::from(tempo) * 1e-6 / f64::from(ticks)),
            Division::TicksPerSecond(ticks) => (1, &move |_| 1.0 / ticks),
        };
        let first = Section { tick: 0, second: 0.0, tick_seconds: tick_seconds(DEFAULT_MICROSECONDS_PER_BEAT) };
        let mut map = Self { sections: vec![first], beat, end: sequence.end };
        for &(tick, message) in &sequence.events {
            if let Message::Meta { kind: SET_TEMPO, data: tempo @ [_, _, _] } = message {
                let tick_seconds = tick_seconds(big_endian(tempo).max(1));
                map.sections.push(Section { tick, second: map.seconds(tick), tick_seconds });
            }
        }
        map
    }

    pub fn seconds(&self, tick: u64) -> f64 {
        let section = &self.sections[self.sections.partition_point(|section| section.tick <= tick) - 1];
        section.second + (tick - section.tick) as f64 * section.tick_seconds
    }

    /// The first beat at or after `tick`, or the one just before it: editors end a song at its last note's end.
    pub fn whole_beats(&self, tick: u64) -> u64 {
        tick.saturating_sub(self.beat / 16).next_multiple_of(self.beat)
    }

    /// Seconds in the score's unit, for notes that start at `starts`.
    ///
    /// It divides the beat of the main tempo, so that equal rhythms become equal numbers, and is as long as it can be,
    /// so that those are small.
    pub fn unit(&self, starts: impl Iterator<Item = u64>) -> f64 {
        let mut ticks_at_tempo = BTreeMap::<u64, u64>::new();
        let ends = self.sections.iter().skip(1).map(|section| section.tick).chain([self.end]);
        for (section, end) in self.sections.iter().zip(ends).filter(|(section, end)| *end > section.tick) {
            *ticks_at_tempo.entry(section.tick_seconds.to_bits()).or_default() += end - section.tick;
        }
        let main = ticks_at_tempo.iter().max_by_key(|(_, ticks)| **ticks);
        let tick_seconds = main.map_or(FINE_UNIT, |(&bits, _)| f64::from_bits(bits));
        let grid = if ticks_at_tempo.len() == 1 { starts.fold(self.beat, greatest_common_divisor) } else { 0 };
        let fits = |&ticks: &u64| {
            let longest = if grid > 0 && grid.is_multiple_of(ticks) { COARSE_UNIT } else { FINE_UNIT };
            self.beat.is_multiple_of(ticks) && ticks as f64 * tick_seconds <= longest
        };
        match (1..=self.beat).rev().find(fits).map(|ticks| ticks as f64 * tick_seconds) {
            Some(unit) if unit >= FINE_UNIT / 3.0 => unit,
            Some(_) => FINE_UNIT,
            None => tick_seconds / (tick_seconds / FINE_UNIT).ceil(),
        }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
