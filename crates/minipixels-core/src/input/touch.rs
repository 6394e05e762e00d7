use super::button::FIRST_FINGER;
use super::{Button, Input, MouseButton};
use crate::math::IVec2;

pub(super) const MAX_FINGERS: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Finger {
    id: u32,
    position: IVec2,
}

impl Finger {
    pub(super) const NONE: Self = Self { id: 0, position: IVec2::ZERO };
}

/// A finger on the screen, from [`Input::touches`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    /// From 0 to 9, and the same for as long as this finger is down. Finger 0 also works the mouse.
    pub finger: usize,
    /// In canvas pixels.
    pub position: IVec2,
    /// Whether it came down since the last tick.
    pub pressed: bool,
    /// Whether it lifted since the last tick.
    pub released: bool,
}

fn button_of(finger: usize) -> Button {
    Button::from_code(FIRST_FINGER + finger as u16)
}

impl Input {
    /// The fingers that are on the screen or have just lifted.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        self.fingers.iter().enumerate().filter_map(|(finger, &Finger { position, .. })| {
            let status = self.status_of([button_of(finger)]);
            let touch = Touch { finger, position, pressed: status.pressed(), released: status.released() };
            (status.down() || touch.released).then_some(touch)
        })
    }

    pub(super) fn set_finger(&mut self, id: u32, position: IVec2, down: bool) {
        let is_down = |finger: usize| self.held[button_of(finger).index()];
        let known = (0..MAX_FINGERS).find(|&finger| is_down(finger) && self.fingers[finger].id == id);
        let Some(finger) = known.or_else(|| (0..MAX_FINGERS).find(|&finger| down && !is_down(finger))) else { return };
        self.fingers[finger] = Finger { id, position };
        self.set(button_of(finger), down);
        if finger == 0 {
            self.mouse = position;
            self.set(MouseButton::Left.into(), down);
        }
    }
}
