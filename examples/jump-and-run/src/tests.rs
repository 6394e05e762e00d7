extern crate std;

use minipixels::prelude::*;

use crate::fox::{FOX, HEARTS};
use crate::stage::{State, Tally};
use crate::{JumpAndRun, Screen, assets, enemies, levels};

const PLAYTHROUGH: &str = include_str!("../tests/playthrough.replay");
const FIRST: Screen = Screen::Playing(levels::CLOVER_MEADOW);

fn title() -> Harness<JumpAndRun> {
    Harness::new(assets::CONFIG, JumpAndRun::new())
}

fn first_level() -> Harness<JumpAndRun> {
    let mut harness = title();
    harness.step(1).tap(Key::Enter).step_until(60, |game| game.scenes.current() == FIRST).step(1);
    harness
}

fn state(harness: &Harness<JumpAndRun>) -> &State {
    &harness.game().stage.state
}

fn put_fox(harness: &mut Harness<JumpAndRun>, place: Vec2) {
    harness.game_mut().stage.each_anywhere(&FOX, |fox, _| fox.position = place);
}

#[test]
fn the_playthrough_wins_and_allocates_nothing() {
    let mut harness = title();
    let length = harness.queue(PLAYTHROUGH);
    harness.canvas();
    let mut played = [false; levels::COUNT];
    let counted = allocation_counter::measure(|| {
        for _ in 0..length / 20 + 1 {
            harness.step(20).canvas();
            played[state(&harness).level.index()] = true;
        }
    });
    assert_eq!((harness.game().scenes.current(), played), (Screen::Victory, [true; 3]));
    assert_eq!(counted.count_total, 0);

    let coins = state(&harness).tally.coins;
    assert!(coins > 0);
    assert_eq!(harness.restart(JumpAndRun::new()).game().best, coins);
}

#[test]
fn an_enemy_takes_one_heart_from_the_side_and_is_stomped_from_above() {
    let mut harness = first_level();
    let beetle = harness.game().stage.find(&enemies::ENEMY).unwrap();
    let mut stomper = harness.clone();

    put_fox(&mut harness, beetle.position - vec2(20.0, 5.0));
    harness.step_until(60, |game| game.stage.state.fox.hearts < HEARTS);
    put_fox(&mut harness, beetle.position - vec2(20.0, 5.0));
    assert_eq!(state(harness.step(30)).fox.hearts, HEARTS - 1);

    put_fox(&mut stomper, beetle.position - vec2(4.0, 30.0));
    stomper.step_until(60, |game| game.stage.get(beetle.id()).is_none());
    assert_eq!(state(&stomper).fox.hearts, HEARTS);
}

#[test]
fn pits_cost_lives_from_the_checkpoint_until_the_game_is_over() {
    let mut harness = first_level();
    let flag = levels::CLOVER_MEADOW.objects_of("checkpoint").next().unwrap().position().to_vec2();
    put_fox(&mut harness, flag);
    for lives in (1..=Tally::START.lives).rev() {
        harness.step_until(200, |game| game.stage.find(&FOX).is_some()).step(2);
        assert_eq!((state(&harness).tally.lives, harness.game().stage.find(&FOX).unwrap().position), (lives, flag));
        put_fox(&mut harness, vec2(flag.x, 1000.0));
        harness.step(1);
    }
    harness.step_until(200, |game| game.scenes.current() == Screen::GameOver).step(1).tap(Key::Enter).step(60);
    assert_eq!((harness.game().scenes.current(), state(&harness).tally.lives), (FIRST, Tally::START.lives));
}

#[test]
fn escape_pauses_and_resumes() {
    let mut harness = first_level();
    let clock = state(&harness).clock;
    harness.tap(Action::Escape).step(30);
    assert_eq!((harness.game().scenes.current(), state(&harness).clock), (Screen::Pause, clock));
    assert_eq!(state(harness.tap(Action::Escape).step(5)).clock, clock + 5);
}

#[test]
#[ignore = "rewrites tests/playthrough.replay"]
fn find_a_playthrough() {
    const TICKS_IN_MOVE: u32 = 10;
    /// Wider than any level, in pixels.
    const LEVEL_LENGTH: u32 = 100_000;
    /// How many pixels of detour a coin is worth.
    const COIN_WORTH: u32 = 20;

    let mut start = title();
    start.record().step(90).tap(Key::Enter).step(40);
    let winner = start.search(
        &[(1, false), (1, true), (0, false), (0, true), (-1, false), (-1, true)],
        |harness, &(run, jump)| {
            harness.set(Action::Left, run < 0).set(Action::Right, run > 0).set(Action::Jump, jump).step(TICKS_IN_MOVE);
            // Waits out a fade, behind which nothing moves.
            harness.step_until(60, |game| game.scenes.clone().update(0.0).is_some());
        },
        |game| {
            let (state, fox) = (&game.stage.state, game.stage.find(&FOX)?);
            let (level, place) = (state.level.index(), fox.rect().position());
            let distance = match game.scenes.current() {
                Screen::Victory => 0,
                _ => (levels::COUNT - level) as u32 * LEVEL_LENGTH - place.x as u32 - state.tally.coins * COIN_WORTH,
            };
            let summary = (level, place.x / 6, place.y / 6, fox.velocity.y as i32 / 100);
            (state.fox.hearts == HEARTS).then_some((distance, summary))
        },
    );
    let mut winner = winner.expect("no way to the last gate");
    winner.release(Action::Left).release(Action::Right).release(Action::Jump).step(120);
    std::fs::write("tests/playthrough.replay", winner.recording().to_string()).unwrap();
}

#[test]
fn random_input_causes_no_panic_and_no_growth() {
    let mut harness = title();
    harness.step(1).canvas();
    assert_eq!(allocation_counter::measure(|| _ = harness.play_at_random(1, 2000)).bytes_current, 0);
}
