use super::{Button, PadState};
use crate::math::IVec2;

/// A change of input, as a platform reports it and a replay stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key or mouse button went down (`true`) or up. Auto-repeat may be reported: it is ignored.
    Button(Button, bool),
    /// A character was typed, by auto-repeat too. Of the control characters only backspace, U+0008, is kept.
    Text(char),
    /// The mouse is now at this canvas pixel, which may lie outside the canvas.
    MouseMove(IVec2),
    /// The wheel turned, in units of [`Event::WHEEL_NOTCH`]. Positive is right, and away from the player.
    Wheel(IVec2),
    /// A finger came down or moved (`down`), or lifted.
    Touch {
        /// Any number that tells this finger from the others that are down.
        id: u32,
        /// In canvas pixels.
        position: IVec2,
        /// Whether the finger is on the screen.
        down: bool,
    },
    /// The whole state of the pad with this index. It may be reported every frame, changed or not.
    Pad(u8, PadState),
    /// The window gained (`true`) or lost the keyboard focus.
    Focus(bool),
}

impl Event {
    /// What [`Event::Wheel`] reports for one click of a wheel.
    pub const WHEEL_NOTCH: i32 = 120;

    /// A key, mouse button or pad button went down or up.
    #[inline]
    pub fn button(button: impl Into<Button>, down: bool) -> Self {
        Self::Button(button.into(), down)
    }
}
