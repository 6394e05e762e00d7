//! Menus, worked by each device.

use minipixels_core::input::{Action, Button, Event, Input, Key, MouseButton, PadButton};
use minipixels_core::math::ivec2;
use minipixels_core::world::Menu;

/// Rows of 15 pixels from y = 0: a button, a toggle, a slider from x = 94 to 153, and a binding.
struct Options {
    menu: Menu,
    input: Input,
    presses: u32,
    backs: u32,
    shake: bool,
    volume: f32,
}

impl Options {
    fn new() -> Self {
        let menu = Menu::new((80, 0), 160);
        let mut options = Self { menu, input: Input::new(), presses: 0, backs: 0, shake: false, volume: 0.5 };
        options.tick(&[]);
        options
    }

    fn tick(&mut self, events: &[Event]) {
        events.iter().for_each(|&event| self.input.apply(event));
        let mut rows = self.menu.update(&mut self.input);
        self.presses += u32::from(rows.button("Play"));
        rows.toggle("Shake", &mut self.shake);
        rows.slider("Volume", &mut self.volume);
        rows.binding("Jump", Action::Jump);
        self.backs += u32::from(rows.back());
        self.input.end_tick();
    }

    fn tap<B: Into<Button> + Copy>(&mut self, buttons: &[B]) {
        for &button in buttons {
            self.tick(&[Event::button(button, true)]);
            self.tick(&[Event::button(button, false)]);
        }
    }

    fn jump_buttons(&self) -> Vec<&str> {
        self.input.bindings(Action::Jump).map(Button::name).collect()
    }
}

#[test]
fn keys_and_a_pad_work_every_row() {
    let keys = [Key::Enter, Key::Down, Key::Space, Key::S, Key::Right, Key::D, Key::Escape].map(Button::from);
    let (south, down, right) = (PadButton::South, PadButton::Down, PadButton::Right);
    let pad = [south, down, south, PadButton::LeftStickDown, right, right, PadButton::East].map(Button::from);
    for buttons in [keys, pad] {
        let mut options = Options::new();
        options.tap(&buttons);
        assert_eq!((options.presses, options.shake, options.volume, options.backs), (1, true, 0.7, 1));
    }
}

#[test]
fn the_selection_wraps_and_a_held_direction_repeats() {
    let mut options = Options::new();
    options.tap(&[Key::Up, Key::Up]);
    options.tick(&[Event::button(Key::Left, true)]);
    (0..15).for_each(|_| options.tick(&[]));
    assert_eq!(options.volume, 0.4);
    (0..60).for_each(|_| options.tick(&[]));
    assert_eq!(options.volume, 0.0);
}

#[test]
fn the_mouse_hovers_clicks_and_drags() {
    let mut options = Options::new();
    let (to, left) = (|x, y| Event::MouseMove(ivec2(x, y)), |down| Event::button(MouseButton::Left, down));
    options.tick(&[to(10, 20)]);
    assert_eq!((options.menu.selected(), options.shake), (1, false));
    options.tick(&[left(true), left(false)]);
    options.tick(&[to(10, 100), left(true), left(false)]);
    options.tick(&[to(10, 35), left(true)]);
    assert_eq!((options.shake, options.volume), (true, 0.5), "a click beside the track or the menu changes nothing");
    options.tick(&[left(false)]);
    options.tick(&[to(94, 35), left(true)]);
    assert_eq!(options.volume, 0.0);
    options.tick(&[to(400, 5)]);
    options.tick(&[left(false), to(100, 35)]);
    assert_eq!((options.volume, options.presses), (1.0, 0));
}

#[test]
fn a_finger_taps() {
    let mut options = Options::new();
    for y in [20, 5] {
        options.tick(&[true, false].map(|down| Event::Touch { id: 9, position: ivec2(80, y), down }));
    }
    assert_eq!((options.shake, options.presses), (true, 1));
}

#[test]
fn a_binding_takes_the_next_button_and_escape_cancels() {
    let mut options = Options::new();
    options.tap(&[Key::Up, Key::Enter, Key::Escape]);
    assert_eq!((options.jump_buttons(), options.backs), (vec!["Space", "Pad A"], 0));
    options.tap(&[Key::Enter, Key::Up]);
    assert_eq!((options.jump_buttons(), options.menu.selected()), (vec!["Pad A", "Up"], 3));
    options.tap(&[Key::Up, Key::Up, Key::Up]);
    assert_eq!((options.menu.selected(), options.shake, options.presses), (0, false, 0), "up still only moves");
}
