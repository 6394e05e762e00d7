use alloc::string::String;

use super::action::Bindings;
use super::button::BUTTON_COUNT;
use super::touch::{Finger, MAX_FINGERS};
use super::{Action, Button, Control, Event, MAX_PADS, PadState};
use crate::math::{IVec2, Vec2};

const MAX_TYPED_PER_TICK: usize = 32;
const BACKSPACE: char = '\u{8}';

/// What the player is doing during one tick.
///
/// Exactly one tick sees each press and each release, whatever the frame rate. A tap that is over within a tick is
/// both [`pressed`](Self::pressed) and [`released`](Self::released) on it.
#[derive(Clone)]
// In this order, the small fields have short offsets.
#[repr(C)]
pub struct Input {
    /// Counts ticks from 1. Edges are stamped with it, so a new tick has nothing to clear; 0 stands for never.
    now: u32,
    unfocused: bool,
    pub(super) mouse: IVec2,
    previous_mouse: IVec2,
    wheel: IVec2,
    typed_count: usize,
    pub(super) pads: [PadState; MAX_PADS],
    typed: [char; MAX_TYPED_PER_TICK],
    pub(super) fingers: [Finger; MAX_FINGERS],
    pub(super) bindings: Bindings,
    pub(super) held: [bool; BUTTON_COUNT],
    /// For each button, the tick of its last release and that of its last press.
    edges: [[u32; 2]; BUTTON_COUNT],
}

/// Several buttons seen as one.
#[derive(Clone, Copy)]
pub(super) struct Status(u8);

impl Status {
    const DOWN: u8 = 1;
    const PRESSED: u8 = 2;
    const ANY_RELEASED: u8 = 4;

    pub(super) fn down(self) -> bool {
        self.0 & Self::DOWN != 0
    }

    pub(super) fn pressed(self) -> bool {
        self.0 & Self::PRESSED != 0
    }

    pub(super) fn released(self) -> bool {
        self.0 & Self::ANY_RELEASED != 0 && (self.pressed() || !self.down())
    }
}

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}

impl Input {
    /// Nothing held, with the default bindings.
    pub const fn new() -> Self {
        Self {
            now: 1,
            unfocused: false,
            mouse: IVec2::ZERO,
            previous_mouse: IVec2::ZERO,
            wheel: IVec2::ZERO,
            typed_count: 0,
            pads: [PadState { connected: false, buttons: 0, axes: [0; 6] }; MAX_PADS],
            typed: ['\0'; MAX_TYPED_PER_TICK],
            fingers: [Finger::NONE; MAX_FINGERS],
            bindings: Bindings::new(),
            held: [false; BUTTON_COUNT],
            edges: [[0; 2]; BUTTON_COUNT],
        }
    }

    /// Whether the button, or any button of the action, is held.
    pub fn down(&self, control: impl Into<Control>) -> bool {
        self.status(control.into()).down()
    }

    /// Whether the button, or any button of the action, went down since the last tick. Auto-repeat is no press.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.status(control.into()).pressed()
    }

    /// Whether the button, or the last held button of the action, went up since the last tick.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.status(control.into()).released()
    }

    /// Whether there was a press on this tick or the `ticks` before it that has not been [consumed](Self::consume).
    pub fn pressed_within(&self, control: impl Into<Control>, ticks: u32) -> bool {
        let oldest = self.now.saturating_sub(ticks).max(1);
        self.bindings.buttons(control.into()).any(|button| self.edges[button.index()][1] >= oldest)
    }

    /// Forgets the last press, so that neither `pressed` nor `pressed_within` reports it again.
    pub fn consume(&mut self, control: impl Into<Control>) {
        for button in self.bindings.buttons(control.into()) {
            self.edges[button.index()][1] = 0;
        }
    }

    /// A buffered press: [`pressed_within`](Self::pressed_within), then [`consume`](Self::consume).
    ///
    /// `on_ground && input.take_press(Action::Jump, 6)` accepts a jump pressed just before landing, once.
    pub fn take_press(&mut self, control: impl Into<Control>, ticks: u32) -> bool {
        let control = control.into();
        let pressed = self.pressed_within(control, ticks);
        self.consume(control);
        pressed
    }

    /// A key, mouse button or pad button that went down since the last tick, for "press any key" and rebinding.
    pub fn any_pressed(&self) -> Option<Button> {
        self.edges.iter().position(|edges| edges[1] == self.now).map(|code| Button::from_code(code as u16))
    }

    /// -1 while only `negative` is down, 1 while only `positive` is, else 0.
    pub fn axis(&self, negative: impl Into<Control>, positive: impl Into<Control>) -> i32 {
        i32::from(self.down(positive)) - i32::from(self.down(negative))
    }

    /// The four direction actions as -1, 0 or 1 on each axis, with y pointing down. Diagonals are not shortened.
    pub fn direction(&self) -> Vec2 {
        Vec2::new(self.axis(Action::Left, Action::Right) as f32, self.axis(Action::Up, Action::Down) as f32)
    }

    /// The canvas pixel under the mouse or the first finger. It may lie outside the canvas.
    pub fn mouse(&self) -> IVec2 {
        self.mouse
    }

    /// Whether [`mouse`](Self::mouse) changed since the last tick.
    pub fn mouse_moved(&self) -> bool {
        self.mouse != self.previous_mouse
    }

    /// How many notches the wheel turned since the last tick: right, and away from the player. Trackpads give fractions.
    pub fn wheel(&self) -> Vec2 {
        Vec2::new(self.wheel.x as f32, self.wheel.y as f32) / Event::WHEEL_NOTCH as f32
    }

    /// The characters typed since the last tick (at most 32), in the player's layout. Backspace is `'\u{8}'`.
    pub fn typed(&self) -> &[char] {
        self.typed.get(..self.typed_count).unwrap_or_default()
    }

    /// Applies this tick's typing to `text`, which grows to at most `max_characters`.
    pub fn edit_text(&self, text: &mut String, max_characters: usize) {
        for &character in self.typed() {
            if character == BACKSPACE {
                text.pop();
            } else if text.chars().count() < max_characters {
                text.push(character);
            }
        }
    }

    /// Whether the window has the keyboard focus. Without it, everything is up.
    pub fn has_focus(&self) -> bool {
        !self.unfocused
    }

    /// Takes in an event for the coming tick. The engine calls this.
    // Inlined so that a platform links only the kinds of event that it reports.
    #[inline(always)]
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Focus(focused) => self.set_focus(focused),
            _ if self.unfocused => {}
            Event::Button(button, down) => self.set(button, down),
            Event::Text(character) => self.type_character(character),
            Event::MouseMove(position) => self.mouse = position,
            Event::Wheel(turn) => {
                self.wheel = IVec2::new(self.wheel.x.wrapping_add(turn.x), self.wheel.y.wrapping_add(turn.y));
            }
            Event::Touch { id, position, down } => self.set_finger(id, position, down),
            Event::Pad(index, state) => self.set_pad(index.into(), state),
        }
    }

    /// Whether [`apply`](Self::apply) would ignore `event`, so that a recording can leave it out.
    pub fn ignores(&self, event: Event) -> bool {
        match event {
            Event::Focus(focused) => focused == self.has_focus(),
            _ if self.unfocused => true,
            Event::Button(button, down) => self.held[button.index()] == down,
            Event::MouseMove(position) => position == self.mouse,
            Event::Pad(index, state) => self.pads.get(usize::from(index)).is_none_or(|&known| known == state),
            Event::Text(_) | Event::Wheel(_) | Event::Touch { .. } => false,
        }
    }

    /// Forgets this tick's presses, releases, text and wheel. The engine calls this after `update`.
    #[inline]
    pub fn end_tick(&mut self) {
        self.now = self.now.wrapping_add(1);
        self.previous_mouse = self.mouse;
        self.wheel = IVec2::ZERO;
        self.typed_count = 0;
    }

    #[inline(never)]
    fn status(&self, control: Control) -> Status {
        self.status_of(self.bindings.buttons(control))
    }

    #[inline]
    pub(super) fn status_of(&self, buttons: impl IntoIterator<Item = Button>) -> Status {
        let mut bits = 0;
        for button in buttons {
            let [released_at, pressed_at] = self.edges[button.index()];
            bits |= u8::from(self.held[button.index()]) * Status::DOWN;
            bits |= u8::from(pressed_at == self.now) * Status::PRESSED;
            bits |= u8::from(released_at == self.now) * Status::ANY_RELEASED;
        }
        Status(bits)
    }

    #[inline(never)]
    pub(super) fn set(&mut self, button: Button, down: bool) {
        if core::mem::replace(&mut self.held[button.index()], down) != down {
            self.edges[button.index()][usize::from(down)] = self.now;
        }
    }

    fn set_focus(&mut self, focused: bool) {
        self.unfocused = !focused;
        if !focused {
            for code in 0..BUTTON_COUNT as u16 {
                self.set(Button::from_code(code), false);
            }
            for pad in &mut self.pads {
                *pad = PadState { connected: pad.connected, ..PadState::default() };
            }
        }
    }

    fn type_character(&mut self, character: char) {
        if let Some(slot) = self.typed.get_mut(self.typed_count)
            && (character == BACKSPACE || !matches!(character, '\0'..' ' | '\u{7F}'))
        {
            *slot = character;
            self.typed_count += 1;
        }
    }
}
