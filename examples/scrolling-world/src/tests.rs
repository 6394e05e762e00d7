use super::*;

const PLAYTHROUGH: &str = include_str!("../tests/playthrough.replay");

fn start() -> Harness<ScrollingWorld> {
    Harness::new(assets::CONFIG, ScrollingWorld::new())
}

#[test]
fn the_fox_gets_home_without_an_allocation() {
    let mut harness = start();
    let ticks = harness.queue(PLAYTHROUGH);
    harness.draw_every_tick().step(1);
    let counted = allocation_counter::measure(|| _ = harness.step(ticks - 1));
    assert!(harness.game().is_home);
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_fox_and_the_camera_stop_at_the_edges_of_the_world() {
    let mut harness = start();
    let game = harness.hold(Action::Left).step(120).game();
    assert_eq!((game.fox.body.rect().x, game.camera.rect().x), (0, 0));

    let mut harness = start();
    let game = harness.play(PLAYTHROUGH).hold(Action::Right).step(120).game();
    let edge = game.map.bounds().right();
    assert_eq!((game.fox.body.rect().right(), game.camera.rect().right()), (edge, edge));
}

#[test]
fn the_first_hill_looks_right() {
    start().hold(Action::Right).step(90).assert_screen("tests/hill.png");
}

#[test]
fn random_input_causes_no_panic_and_no_growth() {
    let mut harness = start();
    harness.step(1).canvas();
    assert_eq!(allocation_counter::measure(|| _ = harness.play_at_random(1, 5000)).bytes_current, 0);
}
