//! Chooses the layers that a song's notes need from the table of all General MIDI instruments.

use std::collections::{BTreeMap, BTreeSet};

use minipixels_core::audio::stored::Layer;

use super::perform::Note;

/// The instrument after the 128 programs.
pub const DRUMS: u8 = 128;
/// A program is described at a key in each octave. One description serves keys this far from its own.
const REACH: u8 = 9;
/// The release of a drum that another has cut off: a time constant of 16 ms.
const CHOKED_RELEASE: u8 = 10;
const TABLE: &str = include_str!("instruments.txt");

/// The group of drums that cannot sound together, and whether this one rings long enough to be cut off.
pub fn choke_group(key: u8) -> Option<(u8, bool)> {
    let (hi_hat, whistle, guiro, cuica, triangle) = (0, 1, 2, 3, 4);
    let group = match key {
        42 | 44 | 46 => hi_hat,
        71 | 72 => whistle,
        73 | 74 => guiro,
        78 | 79 => cuica,
        80 | 81 => triangle,
        _ => return None,
    };
    Some((group, matches!(key, 46 | 72 | 74 | 79 | 81)))
}

pub fn layers(notes: &[Note]) -> Vec<Layer> {
    let mut played = BTreeMap::<u8, BTreeMap<u8, usize>>::new();
    for note in notes {
        *played.entry(note.instrument).or_default().entry(note.key).or_default() += 1;
    }
    let table: Vec<_> = TABLE.lines().filter_map(parse_row).collect();
    let mut layers = Vec::new();
    for (&instrument, keys) in &played {
        let rows = || table.iter().filter(move |layer| layer.instrument == instrument).copied();
        if instrument == DRUMS {
            layers.extend(rows().filter(|layer| keys.contains_key(&layer.keys[0])).map(drum_layer));
            continue;
        }
        let zones = choose_zones(rows().map(|layer| layer.keys[0]).collect(), keys);
        for (index, &zone) in zones.iter().enumerate() {
            let low = index.checked_sub(1).map_or(0, |below| zones[below].midpoint(zone) + 1);
            let high = zones.get(index + 1).map_or(127, |above| above.midpoint(zone));
            layers
                .extend(rows().filter(|layer| layer.keys[0] == zone).map(|layer| Layer { keys: [low, high], ..layer }));
        }
    }
    layers
}

fn drum_layer(mut layer: Layer) -> Layer {
    if choke_group(layer.keys[0]).is_some_and(|(_, is_open)| is_open) {
        layer.times[2] = layer.times[2].min(CHOKED_RELEASE);
    }
    layer
}

/// Drops the least played of `zones` for as long as every key stays within reach of one, or as near as it was.
fn choose_zones(mut zones: BTreeSet<u8>, keys: &BTreeMap<u8, usize>) -> Vec<u8> {
    let distance = |zones: &BTreeSet<u8>, key: u8| zones.iter().map(|zone| zone.abs_diff(key)).min().unwrap_or(u8::MAX);
    let all = zones.clone();
    let mut by_use = Vec::from_iter(all.iter().copied());
    by_use.sort_by_key(|&zone| {
        let nearest = keys.iter().filter(|&(&key, _)| zone.abs_diff(key) == distance(&all, key));
        nearest.map(|(_, count)| count).sum::<usize>()
    });
    for zone in by_use {
        zones.remove(&zone);
        if keys.keys().any(|&key| distance(&zones, key) > distance(&all, key).max(REACH)) {
            zones.insert(zone);
        }
    }
    zones.into_iter().collect()
}

/// `None` for a comment.
fn parse_row(line: &str) -> Option<Layer> {
    let numbers = line.split_whitespace().map(|number| number.parse::<i16>().ok().map(|number| number as u8));
    let mut numbers = numbers.collect::<Option<Vec<u8>>>().filter(|numbers| numbers.len() > 1)?;
    // A row has one key where a layer has two, and leaves out the zeros at its end.
    numbers.insert(1, numbers[1]);
    numbers.resize(Layer::BYTES, 0);
    Some(Layer::from_bytes(numbers.try_into().ok()?))
}
