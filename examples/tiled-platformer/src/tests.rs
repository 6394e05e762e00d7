use super::*;
use crate::miner::MINER;

const PLAYTHROUGH: &str = include_str!("../tests/playthrough.replay");

fn start() -> Harness<CrystalMine> {
    Harness::new(assets::CONFIG, CrystalMine::new())
}

fn miner_position(game: &CrystalMine) -> Option<Vec2> {
    game.world.find(&MINER).map(|miner| miner.position)
}

#[test]
fn every_object_of_the_map_becomes_an_entity() {
    assert_eq!(start().step(1).game().world.len(), levels::MINE.objects().count());
}

#[test]
fn the_miner_escapes_with_every_coin_and_starts_again_without_an_allocation() {
    let mut harness = start();
    let ticks = harness.queue(PLAYTHROUGH);
    harness.draw_every_tick().step(1);
    let counted = allocation_counter::measure(|| {
        let game = harness.step(ticks - 1).game();
        assert_eq!((game.scenes.current(), game.world.state.coins), (Screen::Escaped, game.world.state.all_coins));
        let game = harness.step(2).tap(Key::Enter).step(60).game();
        assert_eq!((game.scenes.current(), game.world.state.coins), (Screen::Playing, 0));
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn walking_into_a_slime_starts_the_level_again() {
    let mut harness = start();
    let spawn = miner_position(harness.step(1).game());
    harness.hold(Action::Right).step_until(600, |game| game.world.state.outcome == Some(Outcome::Hurt));
    assert_eq!(miner_position(harness.game()), None);
    harness.release(Action::Right).step_until(120, |game| game.world.state.outcome.is_none());
    assert_eq!(miner_position(harness.game()), spawn);
}

#[test]
fn escape_pauses_and_resumes() {
    let mut harness = start();
    let paused_at = miner_position(harness.hold(Action::Right).step(20).tap(Action::Escape).game());
    harness.step(60).assert_screen("tests/paused.png");
    assert_eq!((miner_position(harness.game()), harness.has_quit()), (paused_at, false));
    assert_ne!(miner_position(harness.tap(Action::Escape).step(5).game()), paused_at);
}

#[test]
fn the_first_gallery_looks_right() {
    start().hold(Action::Right).step(50).hold(Action::Jump).step(20).assert_screen("tests/gallery.png");
}

#[test]
fn random_input_causes_no_panic_and_no_growth() {
    let mut harness = start();
    harness.step(1).canvas();
    assert_eq!(allocation_counter::measure(|| _ = harness.play_at_random(1, 5000)).bytes_current, 0);
}
