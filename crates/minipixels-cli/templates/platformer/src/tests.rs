//! `cargo test` plays the game without a window.

use super::*;

fn hero_position(game: &MyGame) -> Vec2 {
    game.0.find(&HERO).expect("the level has a spawn").position
}

#[test]
fn the_hero_lands_and_can_jump() {
    let mut harness = Harness::new(assets::CONFIG, MyGame::new());
    let standing = hero_position(harness.step(60).game());
    assert!(hero_position(harness.hold(Action::Jump).step(15).game()).y < standing.y - 16.0);
}

#[test]
fn escape_pauses_and_resumes() {
    let mut harness = Harness::new(assets::CONFIG, MyGame::new());
    let paused_at = hero_position(harness.tap(Action::Escape).game());
    assert_eq!(hero_position(harness.hold(Action::Right).step(30).game()), paused_at);
    assert!(hero_position(harness.tap(Action::Escape).step(10).game()).x > paused_at.x);
}
