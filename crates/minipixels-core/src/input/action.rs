use super::button::{BUTTON_COUNT, FIRST_PAD};
use super::{Button, Input, Key, MouseButton, PadButton};

const MAX_BINDINGS: usize = 128;
/// A binding is one number: these bits are its button, and the others its action.
const BUTTON_BITS: u32 = BUTTON_COUNT as u32 - 1;

/// Something that the player does, whichever buttons are bound to it.
///
/// ```
/// # use minipixels_core::input::{Action, Input, Key, PadButton};
/// const DASH: Action = Action::named("dash");
///
/// # let mut input = Input::new();
/// input.bind(DASH, Key::LeftShift);
/// input.bind(DASH, PadButton::RightShoulder);
/// assert!(!input.pressed(DASH));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(u32);

#[allow(non_upper_case_globals, reason = "they read as the variants of an enum")]
impl Action {
    /// The left arrow, A, the d-pad and the left stick.
    pub const Left: Self = Self::named("left");
    /// The right arrow, D, the d-pad and the left stick.
    pub const Right: Self = Self::named("right");
    /// The up arrow, W, the d-pad and the left stick.
    pub const Up: Self = Self::named("up");
    /// The down arrow, S, the d-pad and the left stick.
    pub const Down: Self = Self::named("down");
    /// Space and the pad's south button.
    pub const Jump: Self = Self::named("jump");
    /// Z, X and the pad's west and east buttons.
    pub const Fire: Self = Self::named("fire");
    /// Escape and the pad's start button.
    pub const Escape: Self = Self::named("escape");

    /// An action of the game's own. Replays call it by this name, in any letter case.
    ///
    /// Keep it in a `const`: only a hash of the name is left in the executable.
    pub const fn named(name: &str) -> Self {
        const FNV_OFFSET: u32 = 0x811C_9DC5;
        const FNV_PRIME: u32 = 0x0100_0193;
        let mut hash = FNV_OFFSET;
        let mut rest = name.as_bytes();
        while let [byte, tail @ ..] = rest {
            hash = (hash ^ byte.to_ascii_lowercase() as u32).wrapping_mul(FNV_PRIME);
            rest = tail;
        }
        // The lowest bit above the button's is always set, so that no action equals a button.
        Self((hash ^ hash << 16) & !BUTTON_BITS | BUTTON_COUNT as u32)
    }

    const fn key(self, key: Key) -> u32 {
        self.0 | key.scan_code() as u32
    }

    const fn pad(self, button: PadButton) -> u32 {
        self.0 | (FIRST_PAD as u32 + button as u32)
    }

    fn binding(self, button: Button) -> u32 {
        self.0 | u32::from(button.code())
    }
}

/// What [`Input`] can be asked about: an [`Action`] or any kind of [`Button`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Control(u32);

impl From<Action> for Control {
    #[inline]
    fn from(action: Action) -> Self {
        Self(action.0)
    }
}

macro_rules! control_from_button {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Control {
            #[inline]
            fn from(button: $kind) -> Self {
                Self(Button::code(button.into()).into())
            }
        }
    )*};
}
control_from_button!(Button, Key, MouseButton, PadButton);

const DEFAULT_BINDINGS: [u32; 24] = [
    Action::Left.key(Key::Left),
    Action::Left.key(Key::A),
    Action::Left.pad(PadButton::Left),
    Action::Left.pad(PadButton::LeftStickLeft),
    Action::Right.key(Key::Right),
    Action::Right.key(Key::D),
    Action::Right.pad(PadButton::Right),
    Action::Right.pad(PadButton::LeftStickRight),
    Action::Up.key(Key::Up),
    Action::Up.key(Key::W),
    Action::Up.pad(PadButton::Up),
    Action::Up.pad(PadButton::LeftStickUp),
    Action::Down.key(Key::Down),
    Action::Down.key(Key::S),
    Action::Down.pad(PadButton::Down),
    Action::Down.pad(PadButton::LeftStickDown),
    Action::Jump.key(Key::Space),
    Action::Jump.pad(PadButton::South),
    Action::Fire.key(Key::Z),
    Action::Fire.key(Key::X),
    Action::Fire.pad(PadButton::West),
    Action::Fire.pad(PadButton::East),
    Action::Escape.key(Key::Escape),
    Action::Escape.pad(PadButton::Start),
];

/// Which buttons work which actions, in the order they were bound.
#[derive(Clone)]
pub(super) struct Bindings {
    /// Zero marks the end.
    entries: [u32; MAX_BINDINGS],
}

impl Bindings {
    #[inline]
    pub(super) const fn new() -> Self {
        let mut entries = [0; MAX_BINDINGS];
        entries.split_at_mut(DEFAULT_BINDINGS.len()).0.copy_from_slice(&DEFAULT_BINDINGS);
        Self { entries }
    }

    /// The buttons bound to an action; a button stands for itself.
    #[inline]
    pub(super) fn buttons(&self, control: Control) -> impl Iterator<Item = Button> {
        let mut itself = (control.0 <= BUTTON_BITS).then_some(control.0);
        let mut entries = if itself.is_some() { [].iter() } else { self.entries.iter() };
        core::iter::from_fn(move || {
            let entry = itself.take().or_else(|| {
                entries
                    .by_ref()
                    .copied()
                    .take_while(|&entry| entry != 0)
                    .find(|entry| entry & !BUTTON_BITS == control.0)
            })?;
            Some(Button::from_code(entry as u16))
        })
    }

    fn add(&mut self, binding: u32) -> bool {
        let slot = self.entries.iter_mut().find(|entry| **entry == binding || **entry == 0);
        slot.map(|entry| *entry = binding).is_some()
    }

    fn remove(&mut self, binding: u32, compared_bits: u32) {
        for entry in core::mem::replace(&mut self.entries, [0; MAX_BINDINGS]) {
            if entry & compared_bits != binding {
                self.add(entry);
            }
        }
    }
}

impl Input {
    /// Adds `button` to those that work `action`. Returns false if all 128 bindings are taken.
    pub fn bind(&mut self, action: Action, button: impl Into<Button>) -> bool {
        self.bindings.add(action.binding(button.into()))
    }

    /// Stops `button` from working `action`.
    pub fn unbind(&mut self, action: Action, button: impl Into<Button>) {
        self.bindings.remove(action.binding(button.into()), u32::MAX);
    }

    /// Leaves `action` with no button.
    pub fn unbind_all(&mut self, action: Action) {
        self.bindings.remove(action.0, !BUTTON_BITS);
    }

    /// Makes `button` the only one that works `action` on its kind of device: gamepad, or keyboard and mouse.
    pub fn rebind(&mut self, action: Action, button: impl Into<Button>) {
        let button = button.into();
        loop {
            let Some(old) = self.bindings(action).find(|old| old.is_pad() == button.is_pad()) else { break };
            self.unbind(action, old);
        }
        self.bind(action, button);
    }

    /// Goes back to the default bindings, and so unbinds the game's own actions.
    pub fn reset_bindings(&mut self) {
        self.bindings = Bindings::new();
    }

    /// The buttons that work `action`, in the order they were bound. A button gives itself.
    pub fn bindings(&self, action: impl Into<Control>) -> impl Iterator<Item = Button> {
        self.bindings.buttons(action.into())
    }
}
