use super::button::{BUTTONS_PER_PAD, FIRST_PAD};
use super::state::Status;
use super::{Action, Button, Control, Input};
use crate::math::Vec2;

/// How many gamepads can be in use at once.
pub const MAX_PADS: usize = 4;

const AXIS_RANGE: f32 = i16::MAX as f32;
const STICK_DEAD_ZONE: f32 = 0.24;
const TRIGGER_DEAD_ZONE: f32 = 0.12;
/// An axis counts as a held button from half-way on, and until it is back at three eighths, so noise is no press.
const AXIS_PRESS: i32 = 16_384;
const AXIS_RELEASE: i32 = 12_288;
/// From this button on, each axis has two: its negative side, then its positive side.
const FIRST_AXIS_BUTTON: u16 = 16;

/// A button of any gamepad, by its place on an Xbox-style pad. Sticks and triggers count as buttons too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    Start,
    Select,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    LeftShoulder,
    RightShoulder,
    /// A on Xbox, cross on PlayStation.
    South = 12,
    /// B on Xbox, circle on PlayStation.
    East,
    /// X on Xbox, square on PlayStation.
    West,
    /// Y on Xbox, triangle on PlayStation.
    North,
    LeftStickLeft,
    LeftStickRight,
    LeftStickUp,
    LeftStickDown,
    RightStickLeft,
    RightStickRight,
    RightStickUp,
    RightStickDown,
    LeftTrigger = 25,
    RightTrigger = 27,
}

impl PadButton {
    pub(super) const NAMES: &str = "Pad Up|Pad Down|Pad Left|Pad Right|Pad Start|Pad Select|Pad LS|Pad RS|Pad LB|Pad RB|?|?|\
        Pad A|Pad B|Pad X|Pad Y|Stick Left|Stick Right|Stick Up|Stick Down|\
        Right Stick Left|Right Stick Right|Right Stick Up|Right Stick Down|?|Pad LT|?|Pad RT";

    /// This button on one pad alone, to bind for one of several players. An `index` past 3 counts as 3.
    pub fn on_pad(self, index: usize) -> Button {
        let any = Button::from(self);
        any.on_pad(index.min(MAX_PADS - 1)).unwrap_or(any)
    }

    /// Its bit in [`PadState::buttons`]; 0 for those that follow from an axis.
    pub const fn bit(self) -> u16 {
        (1u32 << self as u32) as u16
    }
}

/// What a platform reads from one gamepad, before dead zones. The default is an unplugged pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PadState {
    /// Whether a pad is plugged in.
    pub connected: bool,
    /// The [`PadButton::bit`] of each held button. This is the layout of XInput's `wButtons`.
    pub buttons: u16,
    /// Left stick x and y, right stick x and y (right and down are positive), then the left and right trigger from 0.
    pub axes: [i16; 6],
}

/// One player's gamepad, from [`Input::pad`]. An unplugged pad is at rest.
#[derive(Clone, Copy)]
pub struct Pad<'a> {
    input: &'a Input,
    index: usize,
}

impl Pad<'_> {
    /// Whether a pad is plugged in at this index.
    pub fn is_connected(self) -> bool {
        self.state().connected
    }

    /// Like [`Input::down`], for this pad alone.
    pub fn down(self, control: impl Into<Control>) -> bool {
        self.status(control.into()).down()
    }

    /// Like [`Input::pressed`], for this pad alone.
    pub fn pressed(self, control: impl Into<Control>) -> bool {
        self.status(control.into()).pressed()
    }

    /// Like [`Input::released`], for this pad alone.
    pub fn released(self, control: impl Into<Control>) -> bool {
        self.status(control.into()).released()
    }

    /// Like [`Input::direction`], for this pad alone.
    pub fn direction(self) -> Vec2 {
        let axis = |negative, positive| f32::from(self.down(positive)) - f32::from(self.down(negative));
        Vec2::new(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down))
    }

    /// The left stick, with y pointing down: zero inside a round dead zone of 24%, then growing to a length of 1.
    pub fn left_stick(self) -> Vec2 {
        let [x, y, ..] = self.state().axes;
        stick(x, y)
    }

    /// The right stick, like [`left_stick`](Self::left_stick).
    pub fn right_stick(self) -> Vec2 {
        let [_, _, x, y, ..] = self.state().axes;
        stick(x, y)
    }

    /// The left trigger, from 0 to 1 after a dead zone of 12%.
    pub fn left_trigger(self) -> f32 {
        past_dead_zone(f32::from(self.state().axes[4]) / AXIS_RANGE, TRIGGER_DEAD_ZONE)
    }

    /// The right trigger, like [`left_trigger`](Self::left_trigger).
    pub fn right_trigger(self) -> f32 {
        past_dead_zone(f32::from(self.state().axes[5]) / AXIS_RANGE, TRIGGER_DEAD_ZONE)
    }

    /// The last report from the device, for dead zones of your own.
    pub fn state(self) -> PadState {
        self.input.pads.get(self.index).copied().unwrap_or_default()
    }

    fn status(self, control: Control) -> Status {
        self.input.status_of(self.input.bindings.buttons(control).filter_map(|button| button.on_pad(self.index)))
    }
}

fn past_dead_zone(amount: f32, dead_zone: f32) -> f32 {
    (amount.min(1.0) - dead_zone).max(0.0) / (1.0 - dead_zone)
}

fn stick(x: i16, y: i16) -> Vec2 {
    let raw = Vec2::new(x.into(), y.into()) / AXIS_RANGE;
    let length = raw.length();
    raw * (past_dead_zone(length, STICK_DEAD_ZONE) / length.max(STICK_DEAD_ZONE))
}

impl Input {
    /// The gamepad at `index`, from 0 to 3. A pad keeps its index for as long as it is plugged in.
    pub fn pad(&self, index: usize) -> Pad<'_> {
        Pad { input: self, index }
    }

    pub(super) fn set_pad(&mut self, index: usize, state: PadState) {
        let Some(pad) = self.pads.get_mut(index) else { return };
        *pad = state;
        for number in 0..BUTTONS_PER_PAD {
            let of_slot = |slot: usize| Button::from_code(FIRST_PAD + BUTTONS_PER_PAD * slot as u16 + number);
            let own = of_slot(index + 1);
            let down = match number.checked_sub(FIRST_AXIS_BUTTON) {
                None => state.buttons >> number & 1 != 0,
                Some(side) => {
                    let value = i32::from(state.axes.get(usize::from(side / 2)).copied().unwrap_or(0));
                    let threshold = if self.held[own.index()] { AXIS_RELEASE } else { AXIS_PRESS };
                    (if side & 1 == 0 { -value } else { value }) >= threshold
                }
            };
            if down != self.held[own.index()] {
                self.set(own, down);
                self.set(of_slot(0), (1..MAX_PADS + 1).any(|slot| self.held[of_slot(slot).index()]));
            }
        }
    }
}
