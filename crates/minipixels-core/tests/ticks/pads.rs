use minipixels_core::input::{Action, Event, Input, Key, PadButton, PadState};
use minipixels_core::math::{Vec2, vec2};

fn pad(index: u8, buttons: u16, [x, y]: [i16; 2]) -> Event {
    Event::Pad(index, PadState { connected: true, buttons, axes: [x, y, 0, 0, 0, 0] })
}

#[test]
fn any_pad_works_the_default_actions_and_each_can_be_asked_alone() {
    let mut input = Input::new();
    input.apply(pad(3, PadButton::South.bit(), [0, i16::MIN]));
    input.apply(Event::button(Key::Right, true));
    assert!(input.pressed(Action::Jump) && input.pad(3).pressed(Action::Jump) && !input.pad(0).down(Action::Jump));
    assert_eq!((input.direction(), input.pad(3).direction()), (vec2(1.0, -1.0), vec2(0.0, -1.0)));
    assert_eq!([0, 3, 4].map(|index| input.pad(index).is_connected()), [false, true, false]);
    assert!(!input.pad(9).down(Action::Jump));
}

#[test]
fn an_action_can_belong_to_one_players_pad() {
    const SECOND_JUMP: Action = Action::named("second jump");
    let mut input = Input::new();
    input.bind(SECOND_JUMP, PadButton::South.on_pad(1));
    for index in [0, 1] {
        input.apply(pad(index, PadButton::South.bit(), [0, 0]));
        assert_eq!(input.pressed(SECOND_JUMP), index == 1);
    }
}

#[test]
fn unplugging_releases_that_pads_buttons_only() {
    let mut input = Input::new();
    input.apply(pad(0, PadButton::South.bit() | PadButton::West.bit(), [0, 0]));
    input.apply(pad(1, PadButton::South.bit(), [0, 0]));
    input.end_tick();
    input.apply(Event::Pad(0, PadState::default()));
    assert!(input.down(Action::Jump) && input.released(Action::Fire) && input.pad(0).released(Action::Jump));
}

#[test]
fn a_stick_that_trembles_at_the_threshold_presses_once() {
    let mut input = Input::new();
    let presses = [16_000, 16_500, 16_000, 16_500, 13_000, 16_500].into_iter().filter(|&x| {
        input.end_tick();
        input.apply(pad(0, 0, [x, 0]));
        input.pressed(Action::Right)
    });
    assert_eq!(presses.count(), 1);
}

#[test]
fn sticks_rest_in_a_round_dead_zone_and_never_exceed_one() {
    let stick = |axes| {
        let mut input = Input::new();
        input.apply(pad(0, 0, axes));
        input.pad(0).left_stick()
    };
    assert_eq!([[0, 0], [5000, -5000]].map(stick), [Vec2::ZERO; 2]);
    assert!((0.0..0.02).contains(&stick([8100, 0]).x));
    for axes in [[i16::MAX, 0], [i16::MIN, i16::MIN]] {
        assert!((stick(axes).length() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn a_trigger_is_an_amount_and_a_button() {
    let mut input = Input::new();
    input.apply(Event::Pad(0, PadState { connected: true, buttons: 0, axes: [0, 0, 0, 0, 3000, i16::MAX] }));
    assert_eq!((input.pad(0).left_trigger(), input.pad(0).right_trigger()), (0.0, 1.0));
    assert!(input.pressed(PadButton::RightTrigger) && !input.down(PadButton::LeftTrigger));
}

#[test]
fn a_pad_is_at_rest_without_focus() {
    let (mut input, held) = (Input::new(), pad(0, PadButton::South.bit(), [i16::MAX, 0]));
    for event in [held, Event::Focus(false), held] {
        input.apply(event);
    }
    assert!(!input.down(Action::Jump) && input.pad(0).left_stick() == Vec2::ZERO && input.pad(0).is_connected());
    input.apply(Event::Focus(true));
    assert!(!input.ignores(held));
}
