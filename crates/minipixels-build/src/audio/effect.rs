//! The keys of an asset of type `effect`.

use std::ops::RangeInclusive;

use minipixels_core::audio::{Effect, Wave};

use crate::manifest::json::{Fields, Node};
use crate::{Result, suggest};

/// The effects that a manifest can start from, by name.
const PRESETS: &[(&str, Effect)] = &[
    ("jump", Effect::JUMP),
    ("coin", Effect::COIN),
    ("hurt", Effect::HURT),
    ("explosion", Effect::EXPLOSION),
    ("laser", Effect::LASER),
    ("power-up", Effect::POWER_UP),
    ("blip", Effect::BLIP),
];

const WAVES: &[(&str, Wave)] = &[
    ("square", Wave::Square),
    ("saw", Wave::Saw),
    ("triangle", Wave::Triangle),
    ("sine", Wave::Sine),
    ("noise", Wave::Noise),
];

type Setter = fn(Effect, f32) -> Effect;

const SECONDS: RangeInclusive<f64> = 0.0..=2.55;
const SLIDE: RangeInclusive<f64> = -508.0..=508.0;
const SETTINGS: &[(&str, RangeInclusive<f64>, Setter)] = &[
    ("note", 0.0..=255.0, Effect::note),
    ("slide", SLIDE, Effect::slide),
    ("attack", SECONDS, Effect::attack),
    ("hold", SECONDS, Effect::hold),
    ("decay", SECONDS, Effect::decay),
    ("punch", 0.0..=1.0, Effect::punch),
    ("duty", 0.0..=1.0, Effect::duty),
    ("vibrato", 0.0..=15.0, Effect::vibrato),
    ("vibratoRate", 0.0..=100.0, Effect::vibrato_rate),
    ("leap", -127.0..=127.0, Effect::leap),
    ("leapTime", SECONDS, Effect::leap_time),
    ("repeat", SECONDS, Effect::repeat),
    ("lowPass", 0.0..=255.0, Effect::low_pass),
    ("lowPassSlide", SLIDE, Effect::low_pass_slide),
    ("level", 0.0..=1.0, Effect::level),
];

/// The preset of this name, however it is spelled: `power-up`, `powerUp` or `POWER_UP`.
pub fn preset(name: &str) -> Option<Effect> {
    find(PRESETS, name)
}

/// The preset with its settings changed.
pub fn read_effect(fields: &mut Fields) -> Effect {
    let mut effect =
        fields.optional("preset", |node| named(node, PRESETS, "preset")).unwrap_or(Effect::new(Wave::Square));
    effect = fields.optional("wave", |node| named(node, WAVES, "wave")).map_or(effect, |wave| effect.wave(wave));
    for (key, range, set) in SETTINGS {
        effect =
            fields.optional(key, |node| node.number(range.clone())).map_or(effect, |value| set(effect, value as f32));
    }
    effect
}

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    let letters = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
    table.iter().find(|(known, _)| letters(known) == letters(name)).map(|&(_, value)| value)
}

fn named<T: Copy>(node: Node, table: &[(&str, T)], what: &str) -> Result<T> {
    let name = node.text()?;
    let names: Vec<_> = table.iter().map(|&(name, _)| name).collect();
    find(table, name).ok_or_else(|| node.error(format!("unknown {what} `{name}`")).help(suggest(name, &names)))
}
