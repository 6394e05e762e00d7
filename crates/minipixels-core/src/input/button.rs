use super::key::nth_name;
use super::{Key, MAX_PADS, PadButton};

/// One past the largest [`Button::code`].
pub(super) const BUTTON_COUNT: usize = 512;
const FIRST_MOUSE: u16 = 256;
pub(super) const FIRST_FINGER: u16 = 264;
/// The buttons of "any pad" come first, then those of each pad.
pub(super) const FIRST_PAD: u16 = 288;
pub(super) const BUTTONS_PER_PAD: u16 = 32;

const MOUSE_NAMES: &str = "Mouse Left|Mouse Right|Mouse Middle|Mouse Back|Mouse Forward";

/// A button of the mouse. The first finger on a touch screen also counts as `Left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pushed in.
    Middle,
    /// The first side button.
    Back,
    /// The second side button.
    Forward,
}

/// Anything that is either down or up: a [`Key`], a [`MouseButton`] or a [`PadButton`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Button(u16);

impl Button {
    /// A number that stays the same in every release, for keeping bindings in a save.
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The inverse of [`Button::code`].
    pub const fn from_code(code: u16) -> Self {
        Self(code % BUTTON_COUNT as u16)
    }

    /// Every button that [has a name of its own](Self::is_named).
    pub fn all() -> impl Iterator<Item = Self> {
        (0..BUTTON_COUNT as u16).map(Self).filter(|button| button.is_named())
    }

    /// Whether no other button has its name. False for unknown keys and for the buttons of a single pad.
    pub fn is_named(self) -> bool {
        self.0 < FIRST_PAD + BUTTONS_PER_PAD && self.name() != "?"
    }

    /// A name to show to the player, such as `Space`, `Mouse Left` or `Pad A`.
    pub fn name(self) -> &'static str {
        match self.0 {
            ..FIRST_MOUSE => Key::from_scan_code(self.0 as u8).name(),
            FIRST_MOUSE..FIRST_PAD => nth_name(MOUSE_NAMES, usize::from(self.0 - FIRST_MOUSE)),
            _ => nth_name(PadButton::NAMES, usize::from(self.0 % BUTTONS_PER_PAD)),
        }
    }

    /// Whether this is on the keyboard.
    pub const fn is_key(self) -> bool {
        self.0 < FIRST_MOUSE
    }

    /// Whether this is on a gamepad.
    pub const fn is_pad(self) -> bool {
        self.0 >= FIRST_PAD
    }

    /// This button on pad `index` alone, if it is a button of any pad.
    pub(super) const fn on_pad(self, index: usize) -> Option<Self> {
        if self.0 / BUTTONS_PER_PAD == FIRST_PAD / BUTTONS_PER_PAD && index < MAX_PADS {
            Some(Self(self.0 + BUTTONS_PER_PAD * (index as u16 + 1)))
        } else {
            None
        }
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize % BUTTON_COUNT
    }
}

impl core::fmt::Debug for Button {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.write_str(self.name())
    }
}

impl From<Key> for Button {
    #[inline]
    fn from(key: Key) -> Self {
        Self(key.scan_code().into())
    }
}

impl From<MouseButton> for Button {
    #[inline]
    fn from(button: MouseButton) -> Self {
        Self(FIRST_MOUSE + button as u16)
    }
}

impl From<PadButton> for Button {
    #[inline]
    fn from(button: PadButton) -> Self {
        Self(FIRST_PAD + button as u16)
    }
}
