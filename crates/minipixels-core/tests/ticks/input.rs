use std::collections::BTreeSet;

use minipixels_core::input::{Action, Button, Event, Input, Key, MouseButton, PadButton};
use minipixels_core::math::{ivec2, vec2};
use proptest::prelude::*;

const DASH: Action = Action::named("dash");

fn send(input: &mut Input, changes: &[(Key, bool)]) {
    changes.iter().for_each(|&(key, down)| input.apply(Event::button(key, down)));
}

fn jump(input: &Input) -> [bool; 3] {
    [input.down(Action::Jump), input.pressed(Action::Jump), input.released(Action::Jump)]
}

proptest! {
    #![proptest_config(crate::common::seeded(200))]

    #[test]
    fn each_tick_sees_just_the_edges_since_the_last(ticks in prop::collection::vec(prop::collection::vec(any::<bool>(), 0..4), 1..20)) {
        let (mut input, mut is_down) = (Input::new(), false);
        for reports in ticks {
            let (mut pressed, mut released) = (false, false);
            for down in reports {
                input.apply(Event::button(Key::Space, down));
                pressed |= down && !is_down;
                released |= !down && is_down;
                is_down = down;
            }
            prop_assert_eq!(jump(&input), [is_down, pressed, released]);
            input.end_tick();
        }
    }
}

#[test]
fn a_tap_within_a_tick_has_both_edges() {
    let mut input = Input::new();
    send(&mut input, &[(Key::Space, true), (Key::Space, false)]);
    assert_eq!(jump(&input), [false, true, true]);
}

#[test]
fn auto_repeat_is_no_press_but_types() {
    let mut input = Input::new();
    send(&mut input, &[(Key::Space, true)]);
    input.end_tick();
    send(&mut input, &[(Key::Space, true)]);
    input.apply(Event::Text(' '));
    assert_eq!((jump(&input), input.typed()), ([true, false, false], &[' '][..]));
}

#[test]
fn losing_focus_releases_everything_and_nothing_arrives_until_it_returns() {
    let mut input = Input::new();
    send(&mut input, &[(Key::Space, true)]);
    input.apply(Event::button(MouseButton::Left, true));
    input.end_tick();
    input.apply(Event::Focus(false));
    for event in [Event::button(Key::Z, true), Event::Text('z'), Event::Wheel(ivec2(0, 120))] {
        assert!(input.ignores(event));
        input.apply(event);
    }
    assert_eq!(jump(&input), [false, false, true]);
    assert!(input.released(MouseButton::Left) && !input.down(Key::Z) && !input.has_focus());
    assert_eq!((input.typed(), input.wheel()), (&[][..], vec2(0.0, 0.0)));
    input.apply(Event::Focus(true));
    send(&mut input, &[(Key::Z, true)]);
    assert!(input.pressed(Action::Fire));
}

#[test]
fn on_azerty_the_key_that_types_z_moves_up() {
    let mut input = Input::new();
    input.apply(Event::button(Key::from_scan_code(0x11), true));
    input.apply(Event::Text('z'));
    assert_eq!((input.direction(), input.typed()), (vec2(0.0, -1.0), &['z'][..]));
    assert!(!input.down(Action::Fire));
}

#[test]
fn an_action_is_released_with_its_last_button() {
    let mut input = Input::new();
    send(&mut input, &[(Key::Left, true), (Key::A, true)]);
    for (key, is_last) in [(Key::Left, false), (Key::A, true)] {
        input.end_tick();
        send(&mut input, &[(key, false)]);
        assert_eq!((input.down(Action::Left), input.released(Action::Left)), (!is_last, is_last));
    }
}

#[test]
fn a_buffered_press_lasts_its_ticks_and_is_taken_once() {
    let mut input = Input::new();
    assert!(!input.pressed_within(Action::Jump, u32::MAX));
    send(&mut input, &[(Key::Space, true), (Key::Space, false)]);
    (0..6).for_each(|_| input.end_tick());
    assert!(!input.pressed_within(Action::Jump, 5));
    assert!(input.take_press(Action::Jump, 6));
    assert!(!input.take_press(Action::Jump, 6));
}

#[test]
fn rebinding_replaces_the_buttons_of_one_kind_of_device() {
    let mut input = Input::new();
    input.rebind(Action::Left, Key::J);
    let expected = [PadButton::Left.into(), PadButton::LeftStickLeft.into(), Button::from(Key::J)];
    assert!(input.bindings(Action::Left).eq(expected));
    assert!(input.bind(DASH, MouseButton::Right) && input.bind(Action::named("DASH"), MouseButton::Right));
    assert_eq!(input.bindings(DASH).count(), 1);
    input.apply(Event::button(MouseButton::Right, true));
    assert_eq!((input.pressed(DASH), input.any_pressed()), (true, Some(MouseButton::Right.into())));
    input.unbind_all(DASH);
    assert!(!input.down(DASH));
    input.reset_bindings();
    assert_eq!(input.bindings(Action::Left).next(), Some(Key::Left.into()));
}

#[test]
fn a_full_table_of_bindings_says_so() {
    let mut input = Input::new();
    assert_eq!(Button::all().filter(|&button| input.bind(DASH, button)).count(), 128 - 24);
    assert_eq!(input.bindings(Action::Escape).count(), 2);
}

#[test]
fn buttons_have_distinct_printable_names() {
    let names: BTreeSet<String> = Button::all().map(|button| button.name().replace(' ', "").to_lowercase()).collect();
    assert_eq!(names.len(), Button::all().count());
    assert!(!names.contains(""));
    let some = [Key::LeftShift.into(), Key::Digit1.into(), MouseButton::Middle.into(), PadButton::RightTrigger.into()];
    assert_eq!(some.map(Button::name), ["Left Shift", "1", "Mouse Middle", "Pad RT"]);
    assert_eq!(Key::from_scan_code(0xFF).name(), "?");
}

#[test]
fn typing_edits_a_text_field() {
    let (mut input, mut name) = (Input::new(), String::from("Zo"));
    "x\u{8}ë\r\t!?".chars().for_each(|character| input.apply(Event::Text(character)));
    input.edit_text(&mut name, 4);
    assert_eq!(name, "Zoë!");
    input.end_tick();
    assert_eq!(input.typed(), []);
}

#[test]
fn the_wheel_adds_up_over_a_tick() {
    let mut input = Input::new();
    [120, 60].into_iter().for_each(|turn| input.apply(Event::Wheel(ivec2(0, turn))));
    assert_eq!(input.wheel(), vec2(0.0, 1.5));
    input.end_tick();
    assert_eq!(input.wheel(), vec2(0.0, 0.0));
}

#[test]
fn fingers_keep_their_numbers_and_the_first_works_the_mouse() {
    let mut input = Input::new();
    let fingers = |input: &Input| -> Vec<_> {
        input.touches().map(|touch| (touch.finger, touch.position.x, touch.pressed, touch.released)).collect()
    };
    input.apply(Event::Touch { id: 77, position: ivec2(1, 0), down: true });
    input.apply(Event::Touch { id: 5, position: ivec2(2, 0), down: true });
    assert_eq!(fingers(&input), [(0, 1, true, false), (1, 2, true, false)]);
    assert!(input.pressed(MouseButton::Left) && input.mouse() == ivec2(1, 0) && input.mouse_moved());
    assert_eq!(input.any_pressed(), Some(MouseButton::Left.into()));
    input.end_tick();
    input.apply(Event::Touch { id: 77, position: ivec2(1, 0), down: false });
    input.apply(Event::Touch { id: 5, position: ivec2(3, 0), down: true });
    assert_eq!(fingers(&input), [(0, 1, false, true), (1, 3, false, false)]);
    assert!(input.released(MouseButton::Left) && !input.mouse_moved());
}
