/// A place on the keyboard, named for what a US layout prints there.
///
/// `Key::W` is the key above `Key::S` on every layout, also on AZERTY, where it types a Z. For what the player
/// typed, see [`Input::typed`](super::Input::typed).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u8);

impl Key {
    /// The key with this PC scan code (set 1). An extended key, which has the `E0` prefix, adds `0x80`.
    pub const fn from_scan_code(code: u8) -> Self {
        Self(code)
    }

    /// The inverse of [`Key::from_scan_code`].
    pub const fn scan_code(self) -> u8 {
        self.0
    }

    /// A name to show to the player, such as `Left Shift`; `?` for a key that has no constant here.
    pub fn name(self) -> &'static str {
        SCAN_CODES.iter().position(|&code| code == self.0).map_or("?", |index| nth_name(NAMES, index))
    }
}

impl core::fmt::Debug for Key {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.write_str(self.name())
    }
}

/// One name out of a list separated by `|`, which is a fifth of the size of a slice of strings.
pub(super) fn nth_name(names: &'static str, index: usize) -> &'static str {
    names.split('|').nth(index).unwrap_or("?")
}

macro_rules! keys {
    ($($key:ident = $code:literal $name:literal,)*) => {
        #[allow(non_upper_case_globals, reason = "they read as the variants of an enum")]
        impl Key {
            $(
                #[doc = concat!("The ", $name, " key.")]
                pub const $key: Self = Self($code);
            )*
        }

        const SCAN_CODES: &[u8] = &[$($code),*];
        const NAMES: &str = concat!($($name, "|"),*);
    };
}

keys! {
    Escape = 0x01 "Escape", Digit1 = 0x02 "1", Digit2 = 0x03 "2", Digit3 = 0x04 "3", Digit4 = 0x05 "4",
    Digit5 = 0x06 "5", Digit6 = 0x07 "6", Digit7 = 0x08 "7", Digit8 = 0x09 "8", Digit9 = 0x0A "9", Digit0 = 0x0B "0",
    Minus = 0x0C "Minus", Equal = 0x0D "Equal", Backspace = 0x0E "Backspace", Tab = 0x0F "Tab", Q = 0x10 "Q",
    W = 0x11 "W", E = 0x12 "E", R = 0x13 "R", T = 0x14 "T", Y = 0x15 "Y", U = 0x16 "U", I = 0x17 "I", O = 0x18 "O",
    P = 0x19 "P", LeftBracket = 0x1A "Left Bracket", RightBracket = 0x1B "Right Bracket", Enter = 0x1C "Enter",
    LeftCtrl = 0x1D "Left Ctrl", A = 0x1E "A", S = 0x1F "S", D = 0x20 "D", F = 0x21 "F", G = 0x22 "G", H = 0x23 "H",
    J = 0x24 "J", K = 0x25 "K", L = 0x26 "L", Semicolon = 0x27 "Semicolon", Quote = 0x28 "Quote",
    Backquote = 0x29 "Backquote", LeftShift = 0x2A "Left Shift", Backslash = 0x2B "Backslash", Z = 0x2C "Z",
    X = 0x2D "X", C = 0x2E "C", V = 0x2F "V", B = 0x30 "B", N = 0x31 "N", M = 0x32 "M", Comma = 0x33 "Comma",
    Period = 0x34 "Period", Slash = 0x35 "Slash", RightShift = 0x36 "Right Shift",
    NumpadMultiply = 0x37 "Numpad Multiply", LeftAlt = 0x38 "Left Alt", Space = 0x39 "Space",
    CapsLock = 0x3A "Caps Lock", F1 = 0x3B "F1", F2 = 0x3C "F2", F3 = 0x3D "F3", F4 = 0x3E "F4", F5 = 0x3F "F5",
    F6 = 0x40 "F6", F7 = 0x41 "F7", F8 = 0x42 "F8", F9 = 0x43 "F9", F10 = 0x44 "F10", Pause = 0x45 "Pause",
    ScrollLock = 0x46 "Scroll Lock", Numpad7 = 0x47 "Numpad 7", Numpad8 = 0x48 "Numpad 8", Numpad9 = 0x49 "Numpad 9",
    NumpadSubtract = 0x4A "Numpad Subtract", Numpad4 = 0x4B "Numpad 4", Numpad5 = 0x4C "Numpad 5",
    Numpad6 = 0x4D "Numpad 6", NumpadAdd = 0x4E "Numpad Add", Numpad1 = 0x4F "Numpad 1", Numpad2 = 0x50 "Numpad 2",
    Numpad3 = 0x51 "Numpad 3", Numpad0 = 0x52 "Numpad 0", NumpadDecimal = 0x53 "Numpad Decimal",
    IntlBackslash = 0x56 "Intl Backslash", F11 = 0x57 "F11", F12 = 0x58 "F12", NumpadEqual = 0x59 "Numpad Equal",
    F13 = 0x64 "F13", F14 = 0x65 "F14", F15 = 0x66 "F15", F16 = 0x67 "F16", F17 = 0x68 "F17", F18 = 0x69 "F18",
    F19 = 0x6A "F19", F20 = 0x6B "F20", F21 = 0x6C "F21", F22 = 0x6D "F22", F23 = 0x6E "F23", Kana = 0x70 "Kana",
    IntlRo = 0x73 "Intl Ro", F24 = 0x76 "F24", Convert = 0x79 "Convert", NonConvert = 0x7B "Non Convert",
    IntlYen = 0x7D "Intl Yen", NumpadComma = 0x7E "Numpad Comma", NumpadEnter = 0x9C "Numpad Enter",
    RightCtrl = 0x9D "Right Ctrl", NumpadDivide = 0xB5 "Numpad Divide", PrintScreen = 0xB7 "Print Screen",
    RightAlt = 0xB8 "Right Alt", NumLock = 0xC5 "Num Lock", Home = 0xC7 "Home", Up = 0xC8 "Up",
    PageUp = 0xC9 "Page Up", Left = 0xCB "Left", Right = 0xCD "Right", End = 0xCF "End", Down = 0xD0 "Down",
    PageDown = 0xD1 "Page Down", Insert = 0xD2 "Insert", Delete = 0xD3 "Delete", LeftSuper = 0xDB "Left Super",
    RightSuper = 0xDC "Right Super", Menu = 0xDD "Menu",
}
