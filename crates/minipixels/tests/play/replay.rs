use minipixels::input::{Event, PadState};
use minipixels::prelude::*;
use minipixels::{Replay, Setup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::walker::{CONFIG, Walker, panic_message, walker};

#[test]
fn a_person_can_write_one() {
    let mut harness = walker();
    harness.play("# to the right\n0 +right\n40 +jump  # over the gap\n\n42 -jump -right");
    assert_eq!((harness.ticks(), harness.game().x, harness.game().jumps), (43, 42, 1));
    harness.play("0 +dash +left\n2 -left end").step(1);
    assert_eq!((harness.ticks(), harness.game().x), (46, 36));
}

#[test]
fn spelling_order_and_line_ends_do_not_matter() {
    let clean = walker().play("0 +right +dash\n5 -right\n6 +jump").game().clone();
    for text in [
        "\u{FEFF}0 +right +dash\r\n5 -right\r\n6 +jump\r\n",
        "6\t+JUMP\n  0 +RIGHT\n5 -RIGHT\n0 +Dash",
        "0 +Right +LeftShift\n5 -Right\n6 +Space",
        "0 +right +left_shift\n5 -right\n6 +space",
    ] {
        assert_eq!(*walker().play(text).game(), clean, "{text}");
    }
}

/// Replays that players keep have to play in every later release.
#[test]
fn version_1_keeps_its_meaning() {
    let text = "minipixels-replay 1\nseed 42\nlevel Ice%20Cave\nsave 4d50533191030d1b010800780700000000000000\n\
                0 +D mouse=3,-4 +MouseLeft text=a text=%23\n2 -D wheel=0,120 touch=7,1,2 pad=1,4096,0,0,0,0,0,0\n\
                3 lift=7,1,2 unplug=1 focus=0\n5 end\n";
    assert_eq!(text.parse::<Replay>().unwrap().to_string(), text);
    let harness = Harness::from_replay(CONFIG, Walker::default(), text);
    let Walker { x, jumps, name, clicked, level, luck, .. } = harness.game();
    assert_eq!((*x, *jumps, name.as_str(), *clicked, *level), (9, 1, "a#", Some(ivec2(3, -4)), Some("Ice Cave")));
    assert_eq!((*luck, harness.ticks()), (math::Rng::new(42).bits(), 5));
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (text, line, hint) in [
        ("0 +right\nsoon +jump", 2, "`soon`"),
        ("-1 +jump", 1, "expected a tick"),
        ("4000000000 +jump", 1, "100000000"),
        ("\n\n3 jump", 3, "`+jump`"),
        ("3 mouse=1", 1, "mouse=X,Y"),
        ("3 pad=4,0,0,0,0,0,0,0", 1, "from 0 to 3"),
        ("3 text=%é1", 1, "%20"),
        ("minipixels-replay 2", 1, "update"),
        ("seed x", 1, "whole number"),
        ("save 4d5", 1, "hexadecimal"),
        ("5 end\n6 +jump", 2, "after the end"),
    ] {
        let error = text.parse::<Replay>().unwrap_err();
        assert!(error.line == line && error.message.contains(hint), "{text}: {error}");
    }
    assert!(panic_message(|| _ = walker().play("0 +right\n1 +jmup")).contains("line 2: `jmup`"));
    assert!(panic_message(|| _ = walker().play("seed 1")).contains("from_replay"));
}

#[test]
fn a_hash_mismatch_names_the_first_tick_that_differs() {
    let mut harness = walker();
    harness.hold(Action::Right);
    let hashes: String = (1..=9).map(|tick| format!("{tick} hash={:x}\n", harness.step(1).hash())).collect();
    assert_eq!(walker().play(&format!("0 +right\n{hashes}")).ticks(), 9);
    let message = panic_message(|| _ = walker().play(&format!("0 +right\n5 -right\n{hashes}")));
    assert!(message.contains("line 8: the frame first differs at tick 6"), "{message}");
}

fn any_event() -> impl Strategy<Value = Event> {
    let point = || any::<(i32, i32)>().prop_map(IVec2::from);
    let state = |(buttons, axes)| PadState { connected: true, buttons, axes };
    prop_oneof![
        4 => (0..512u16, any::<bool>()).prop_map(|(code, down)| Event::Button(Button::from_code(code), down)),
        2 => any::<char>().prop_map(Event::Text),
        2 => point().prop_map(Event::MouseMove),
        1 => point().prop_map(Event::Wheel),
        2 => (0..3u32, point(), any::<bool>()).prop_map(|(id, position, down)| Event::Touch { id, position, down }),
        1 => (0..4u8, any::<(u16, [i16; 6])>().prop_map(state)).prop_map(|(index, state)| Event::Pad(index, state)),
        1 => (0..4u8).prop_map(|index| Event::Pad(index, PadState::default())),
        1 => prop::bool::weighted(0.8).prop_map(Event::Focus),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_play_replays_the_same_from_its_text(
        seed: u64,
        level in prop::option::of(prop::collection::vec(any::<char>(), 0..5).prop_map(String::from_iter)),
        script in prop::collection::vec((any_event(), 0..3u32), 0..60),
    ) {
        let mut harness = Harness::with_setup(CONFIG, Walker::default(), Setup { seed, level, save: Vec::new() });
        harness.record();
        script.into_iter().for_each(|(event, ticks)| _ = harness.event(event).step(ticks));
        let again = Harness::from_replay(CONFIG, Walker::default(), &harness.recording().to_string());
        prop_assert_eq!(again.game(), harness.game());
    }
}
