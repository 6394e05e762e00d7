extern crate std;

mod search;

use minipixels::prelude::*;

use crate::progress::Prize;
use crate::{Phase, TinyFlight, assets, hud, levels, room};

const PLAYTHROUGH: &str = include_str!("../../tests/playthrough.replay");

fn title() -> Harness<TinyFlight> {
    Harness::new(assets::CONFIG, TinyFlight::new())
}

/// Plays the start of the playthrough.
fn play_until(done: impl FnMut(&TinyFlight) -> bool) -> Harness<TinyFlight> {
    let mut harness = title();
    let length = harness.queue(PLAYTHROUGH);
    harness.step_until(length, done);
    harness
}

#[test]
fn the_playthrough_visits_every_room_and_takes_every_star_home() {
    let mut visited = BTreeSet::new();
    let harness = play_until(|game| {
        visited.insert(game.world.state.screen.number);
        assert!(game.world.len() < game.world.capacity());
        game.world.state.phase == Phase::Home
    });
    let progress = &harness.game().world.state.progress;
    assert_eq!(visited.len(), room::ROOMS);
    assert_eq!(levels::WORLD.room().objects().filter(|object| object.is("star")).count() as u32, hud::STARS);
    assert_eq!((progress.count(Prize::Star), progress.count(Prize::Door), progress.deaths), (hud::STARS, 4, 0));
}

#[test]
fn nothing_allocates_after_start_up() {
    let mut harness = title();
    let length = harness.queue(PLAYTHROUGH);
    harness.canvas();
    let counted = allocation_counter::measure(|| {
        for _ in 0..length / 20 + 1 {
            harness.step(20).canvas();
        }
    });
    assert_eq!(harness.game().world.state.phase, Phase::Home);
    assert_eq!(counted.count_total, 0);
}

#[test]
fn thorns_send_pip_back_to_try_again() {
    let mut harness = title();
    harness.tap(Action::Jump).hold(Action::Right);
    while harness.game().world.state.screen.bounds.x == 0 {
        harness.tap(Action::Jump).step(25);
    }
    harness.step_until(600, |game| game.world.state.phase == Phase::Fallen).release(Action::Right);
    harness.step_until(60, |game| game.world.state.phase == Phase::Flying);
    let state = &harness.game().world.state;
    assert_eq!(state.progress.deaths, 1);
    assert!(IRect::at(room::START, IVec2::splat(room::TILE)).contains(state.pip.rect.center()));
}

#[test]
fn the_next_run_goes_on_from_the_last_lantern() {
    let mut harness = play_until(|game| game.world.state.progress.count(Prize::Door) == 1);
    let lantern = harness.game().world.state.progress.lantern;
    harness.restart(TinyFlight::new()).tap(Action::Jump);
    let state = &harness.game().world.state;
    assert!(state.screen.bounds.contains(lantern));
    assert_eq!(state.progress.count(Prize::Key), 1);

    harness.restart(TinyFlight::new()).tap(Action::Fire).tap(Action::Jump);
    assert_eq!(harness.game().world.state.progress.count(Prize::Key), 0);
}

#[test]
fn every_lantern_is_safe_for_two_seconds() {
    let lanterns = levels::WORLD.room().objects().filter(|object| object.is("lantern"));
    let (safe, deadly): (Vec<_>, Vec<_>) = lanterns.map(|lantern| lantern.position()).partition(|&lantern| {
        let mut harness = title();
        harness.game_mut().world.state.progress.lantern = lantern;
        harness.tap(Action::Jump).step(120).game().world.state.progress.deaths == 0
    });
    assert_eq!(deadly, []);
    assert!(safe.len() > room::ROOMS / 2);
}

#[test]
fn random_input_causes_no_panic_and_no_growth() {
    let mut harness = title();
    harness.step(1).canvas();
    assert_eq!(allocation_counter::measure(|| _ = harness.play_at_random(1, 5000)).bytes_current, 0);
}
