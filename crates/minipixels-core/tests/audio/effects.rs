use minipixels_core::audio::{Effect, Wave};
use proptest::prelude::*;

use crate::common::seeded;
use crate::{Desk, left, rising_crossings};

const PRESETS: [Effect; 7] =
    [Effect::JUMP, Effect::COIN, Effect::HURT, Effect::EXPLOSION, Effect::LASER, Effect::POWER_UP, Effect::BLIP];

fn samples(effect: Effect) -> Vec<i16> {
    left(&effect.sound().render())
}

fn held(wave: Wave) -> Effect {
    Effect::new(wave).hold(1.0).decay(0.0)
}

#[test]
fn presets_and_their_variations_are_audible_different_and_end_in_silence() {
    let mut all = Vec::new();
    for effect in PRESETS.into_iter().flat_map(|preset| (0..4).map(move |seed| preset.vary(seed))) {
        let samples = samples(effect);
        let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        assert!((3000..32_000).contains(&peak), "{effect:?} peaks at {peak}");
        assert!(samples[samples.len() - 1].abs() < 50, "{effect:?} ends with a click");
        assert!(!all.contains(&samples));
        all.push(samples);
    }
    assert_eq!(Effect::COIN.vary(0), Effect::COIN);
}

#[test]
fn notes_slides_leaps_and_repeats_give_their_pitches() {
    let cycles = |effect| rising_crossings(&samples(effect));
    for wave in [Wave::Square, Wave::Saw, Wave::Triangle, Wave::Sine] {
        assert!(cycles(held(wave)).abs_diff(440) <= 1, "{wave:?}");
    }
    // An octave in a second: 440 / ln 2.
    assert!(cycles(held(Wave::Sine).slide(12.0)).abs_diff(635) <= 2);
    assert!(cycles(held(Wave::Sine).leap(12.0).leap_time(0.75)).abs_diff(550) <= 2);
    // Each of the five leaps may be a block late, which is 1.3 cycles.
    assert!(cycles(held(Wave::Sine).leap(12.0).leap_time(0.1).repeat(0.2)).abs_diff(660) <= 7);
}

#[test]
fn the_envelope_has_its_times_and_levels() {
    let samples = samples(Effect::new(Wave::Triangle).note(100.0).attack(0.2).hold(0.2).decay(0.2).level(0.5));
    assert_eq!(samples.len(), 26_460);
    let level_at = |frame: usize| f32::from(*samples[frame - 100..frame + 100].iter().max().unwrap()) / 32_767.0;
    for (frame, expected) in [(4410, 0.25), (13_230, 0.5), (22_050, 0.125)] {
        assert!((level_at(frame) - expected).abs() < 0.02);
    }
}

#[test]
fn a_held_effect_loops_without_a_dip() {
    let mut desk = Desk::new(1);
    desk.voices.play(&held(Wave::Square).hold(0.05).note(84.0).sound().looping(true));
    desk.step(30);
    assert!(desk.left().chunks_exact(50).all(|cycle| cycle.iter().any(|&sample| sample > 8000)));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_settings_leave_the_mixer_sound(bytes: [u8; 16], pitch in 0f32..9.0) {
        let mut desk = Desk::new(2);
        let voice = desk.voices.play(&Effect::from_bytes(bytes).sound().pitch(pitch).looping(true));
        desk.step(10);
        desk.voices.stop(voice);
        desk.voices.play(&crate::steady(1000).looping(true));
        prop_assert_eq!(desk.step(50), [1000; 2]);
    }
}
