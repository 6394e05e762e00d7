//! The game, played without a window.

mod bot;

use minipixels::Setup;
use minipixels::prelude::*;

use crate::options::DASH;
use crate::wizard::{MAX_HEARTS, WIZARD};
use crate::{CONFIG, Dungeon, Screen, levels};

const FADE_TICKS: u32 = 40;

fn screen(harness: &Harness<Dungeon>) -> Screen {
    harness.game().scenes.current()
}

/// Presses each key in turn, as a player in a menu does.
fn press(harness: &mut Harness<Dungeon>, keys: &[Key]) {
    for &key in keys {
        harness.step(2).tap(key).step(2);
    }
}

fn descend(harness: &mut Harness<Dungeon>) {
    press(harness, &[Key::Enter]);
    harness.step(FADE_TICKS);
    assert_eq!(screen(harness), Screen::Play);
}

#[test]
fn the_playthrough_beats_the_king() {
    let harness = Harness::from_replay(CONFIG, Dungeon::new(), include_str!("../../tests/playthrough.replay"));
    let state = harness.game().stage.state();
    assert_eq!((screen(&harness), state.rooms.room().level), (Screen::Result, levels::THRONE_ROOM));
    assert!(state.has_won);
    assert_eq!((state.score, harness.game().high_score), (8500, 8500));
}

#[test]
fn a_run_can_start_in_any_room() {
    for level in levels::ALL.iter() {
        let setup = Setup { level: Some(level.name().into()), ..Setup::default() };
        let mut harness = Harness::with_setup(CONFIG, Dungeon::new(), setup);
        let world = &harness.step(2).game().stage.world;
        let wizard = world.find(&WIZARD).expect("a wizard").rect();
        assert_eq!(world.state.rooms.room().level, level);
        assert!(world.state.rooms.bounds().contains(wizard.center()) && !world.blocks(wizard), "{level:?}");
    }
}

#[test]
fn bolts_fly_towards_the_mouse() {
    let mut harness = Harness::new(CONFIG, Dungeon::new());
    descend(&mut harness);
    let state = harness.game().stage.state();
    let target = state.camera.to_screen(state.wizard) + ivec2(30, 40);
    harness.click(target).step(1);
    let bolt = harness.game().stage.world.iter().find(|entity| entity.kind() == "bolt").expect("a bolt");
    assert!(bolt.velocity.normalized().distance(vec2(0.6, 0.8)) < 0.02);
}

#[test]
fn gates_hold_during_a_fight_and_a_lost_run_starts_afresh() {
    let mut harness = Harness::new(CONFIG, Dungeon::new());
    descend(&mut harness);
    harness.hold(Action::Right).step_until(6000, |game| game.scenes.current() == Screen::Result).release(Action::Right);
    let state = harness.game().stage.state();
    assert_eq!((state.hearts, state.has_won, state.rooms.room().level), (0, false, levels::GATEHOUSE));

    descend(&mut harness);
    assert_eq!(harness.game().stage.state().hearts, MAX_HEARTS);
}

#[test]
fn options_and_the_high_score_survive_a_restart() {
    let mut harness = Harness::new(CONFIG, Dungeon::new());
    press(&mut harness, &[Key::Down, Key::Enter]);
    assert_eq!(screen(&harness), Screen::Options);
    press(&mut harness, &[Key::Left, Key::Left]);
    press(&mut harness, &[Key::Up, Key::Up, Key::Up, Key::Enter, Key::Q, Key::Escape]);
    descend(&mut harness);
    bot::play(&mut harness, |game| game.high_score > 0);
    let high_score = harness.game().high_score;
    assert!(high_score > 0);

    harness.restart(Dungeon::new());
    assert_eq!(harness.game().high_score, high_score);
    assert!((harness.context().audio.bus_volume(Bus::Music) - 0.5).abs() < 0.01);
    descend(&mut harness);
    assert!(!harness.tap(Key::Space).game().stage.state().dash.is_running());
    assert!(harness.tap(Key::Q).game().stage.state().dash.is_running());

    // Pause, Options, Reset all.
    press(&mut harness, &[Key::Escape, Key::Down, Key::Enter, Key::Up, Key::Up, Key::Enter]);
    harness.restart(Dungeon::new());
    assert_eq!(harness.context().input.bindings(DASH).next(), Some(Key::Space.into()));
    assert_eq!(harness.game().high_score, high_score);
}

#[test]
fn random_input_causes_no_panic_and_no_growth() {
    let mut harness = Harness::new(CONFIG, Dungeon::new());
    harness.step(1).canvas();
    assert_eq!(allocation_counter::measure(|| _ = harness.play_at_random(1, 5000)).bytes_current, 0);
}
