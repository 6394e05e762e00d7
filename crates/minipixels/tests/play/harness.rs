use std::path::Path;

use minipixels::prelude::*;

use crate::walker::{CONFIG, DASH, Walker, panic_message, walker};

#[test]
fn it_holds_taps_clicks_and_types() {
    let mut harness = walker();
    harness.hold(Action::Right).step(2).hold(DASH).step(1).release(Action::Right);
    harness.tap(Action::Jump).tap(Key::Space).click((3, 4)).type_text("Zoë");
    let Walker { x, jumps, clicked, name, .. } = harness.game();
    assert_eq!((*x, *jumps, *clicked, name.as_str()), (5, 2, Some(ivec2(3, 4)), "Zoë"));
    assert_eq!(harness.ticks(), 10);
}

#[test]
fn it_stops_when_the_game_quits() {
    let mut harness = walker();
    harness.step(3).tap(Action::Escape).step(10);
    assert_eq!((harness.has_quit(), harness.ticks()), (true, 4));
}

#[test]
fn waiting_in_vain_and_unbound_actions_fail() {
    assert_eq!(walker().hold(Action::Right).step_until(9, |game| game.x == 9).ticks(), 9);
    assert!(panic_message(|| _ = walker().step_until(9, |game| game.x == 9)).contains("after 9 ticks"));
    assert!(panic_message(|| _ = walker().hold(Action::named("fly"))).contains("no button"));
}

#[test]
fn a_clone_goes_its_own_way_and_its_recording_replays() {
    let mut trunk = walker();
    trunk.record().hold(Action::Right).step(4);
    let mut branch = trunk.clone();
    branch.hold(DASH).step(2);
    trunk.step(2);
    for (harness, x) in [(trunk, 6), (branch, 10)] {
        assert_eq!(harness.game().x, x);
        let again = Harness::from_replay(CONFIG, Walker::default(), &harness.recording().to_string());
        assert_eq!(again.game(), harness.game());
    }
}

#[test]
fn a_long_recording_is_freed_without_recursion() {
    let mut harness = walker();
    harness.record();
    (0..200_000).for_each(|index| _ = harness.set(Key::Q, index % 2 == 0));
    assert_eq!(harness.recording().to_string().matches('Q').count(), 200_000);
}

#[test]
fn the_screen_follows_the_game() {
    let mut harness = walker();
    let start = harness.hash();
    assert_eq!(harness.assert_hash(start).screen().pixel((0, 4)), Color::WHITE);
    harness.game_mut().x = 9;
    assert_eq!(harness.screen().pixel((0, 4)), Color::BLACK);
    assert_eq!(harness.canvas().counters.draw_calls, 2);
    assert!(panic_message(|| _ = harness.assert_hash(start)).contains(&format!("{start:016x}")));
}

fn path_after<'a>(message: &'a str, label: &str) -> &'a Path {
    Path::new(message.lines().find_map(|line| line.trim().strip_prefix(label)).expect(message))
}

#[test]
fn a_screen_mismatch_leaves_the_actual_picture_and_a_diff() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("start.png");
    let missing = panic_message(|| _ = walker().assert_screen(&reference));
    assert!(missing.contains("MINIPIXELS_UPDATE=1") && !reference.exists());

    std::fs::copy(path_after(&missing, "actual: "), &reference).unwrap();
    walker().assert_screen(&reference);

    let mismatch = panic_message(|| _ = walker().tap(Action::Right).assert_screen(&reference));
    assert!(mismatch.contains("at tick 1, 4 pixels differ from the reference, the first at 0,4"), "{mismatch}");
    walker().tap(Action::Right).assert_screen(path_after(&mismatch, "actual: "));
    std::fs::remove_file(path_after(&mismatch, "diff: ")).unwrap();
    std::fs::remove_file(path_after(&mismatch, "actual: ")).unwrap();
}

#[test]
fn a_sound_mismatch_says_when() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("jump.wav");
    let jump_at = |tick| _ = walker().record_sound().play(&format!("{tick} +jump\n60 end")).assert_sound(&reference);
    let missing = panic_message(|| jump_at(30));
    std::fs::copy(path_after(&missing, "actual: "), &reference).unwrap();
    jump_at(30);
    let mismatch = panic_message(|| jump_at(40));
    assert!(mismatch.contains("(1.000 s), first after 0.50"), "{mismatch}");
    std::fs::remove_file(path_after(&mismatch, "actual: ")).unwrap();
}

#[test]
fn random_play_follows_its_seed_and_outlasts_escape() {
    let play = |seed| walker().tap(Key::Escape).play_at_random(seed, 3000).game().clone();
    let game = play(1);
    assert!(game.seen.len() > 3000 && game.jumps > 0 && game.clicked.is_some() && !game.name.is_empty());
    assert!(game == play(1) && game != play(2));
}
