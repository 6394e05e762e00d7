use minipixels_core::input::Key;
use winit::keyboard::KeyCode;

/// Matches the keys that have one name in both enumerations, then those written as `winit's = ours`.
macro_rules! translate {
    ($code:expr; $($same:ident)*; $($theirs:ident = $ours:ident)*) => {
        match $code {
            $(KeyCode::$same => Some(Key::$same),)*
            $(KeyCode::$theirs => Some(Key::$ours),)*
            _ => None,
        }
    };
}

pub(super) fn from_winit(code: KeyCode) -> Option<Key> {
    translate! {
        code;

        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumLock
        NumpadAdd NumpadComma NumpadDecimal NumpadDivide NumpadEnter NumpadEqual NumpadMultiply NumpadSubtract
        Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash
        Backspace CapsLock Enter Escape Space Tab Pause PrintScreen ScrollLock
        Delete End Home Insert PageDown PageUp Convert NonConvert IntlBackslash IntlRo IntlYen;

        KeyA = A  KeyB = B  KeyC = C  KeyD = D  KeyE = E  KeyF = F  KeyG = G  KeyH = H  KeyI = I
        KeyJ = J  KeyK = K  KeyL = L  KeyM = M  KeyN = N  KeyO = O  KeyP = P  KeyQ = Q  KeyR = R
        KeyS = S  KeyT = T  KeyU = U  KeyV = V  KeyW = W  KeyX = X  KeyY = Y  KeyZ = Z
        ArrowDown = Down  ArrowLeft = Left  ArrowRight = Right  ArrowUp = Up
        AltLeft = LeftAlt  AltRight = RightAlt  ControlLeft = LeftCtrl  ControlRight = RightCtrl
        ShiftLeft = LeftShift  ShiftRight = RightShift  SuperLeft = LeftSuper  SuperRight = RightSuper
        BracketLeft = LeftBracket  BracketRight = RightBracket  ContextMenu = Menu  KanaMode = Kana
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::collections::HashSet;

    use minipixels_core::input::Button;
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;

    use super::*;

    #[test]
    fn every_named_key_can_be_pressed() {
        let codes = (0..256).filter_map(|number| match PhysicalKey::from_scancode(number) {
            PhysicalKey::Code(code) => from_winit(code),
            PhysicalKey::Unidentified(_) => None,
        });
        let reached: HashSet<Button> = codes.map(Button::from).collect();
        assert_eq!(reached, Button::all().filter(|button| button.is_key()).collect());
    }
}
