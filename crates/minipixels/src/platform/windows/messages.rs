//! The window's messages, turned into events.

use core::mem::MaybeUninit;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicPtr, Ordering};

use minipixels_core::input::{Button, Event, Key, MouseButton};
use minipixels_core::math::IVec2;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture, VK_SHIFT};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::Session;
use super::window::Window;

/// The session, while nothing else uses it. Windows also sends messages from inside other calls, such as a panic's box.
static RECEIVER: AtomicPtr<Session> = AtomicPtr::new(null_mut());

const FIRST_HIGH_SURROGATE: u32 = 0xD800;
const FIRST_LOW_SURROGATE: u32 = 0xDC00;
const SURROGATE_BITS: u32 = 10;

/// Lets `session` handle the messages that arrive during `action`.
#[inline(always)]
pub(super) fn deliver_to(session: &mut Session, action: impl FnOnce()) {
    RECEIVER.store((&raw mut *session).cast(), Ordering::Relaxed);
    action();
    RECEIVER.store(null_mut(), Ordering::Relaxed);
}

/// Works through the messages that are waiting.
pub(super) fn dispatch_all(window: Window, makes_text: bool) {
    let mut message = MaybeUninit::uninit();
    // SAFETY: `message` is read only after Windows has filled it in.
    unsafe {
        while PeekMessageW(message.as_mut_ptr(), null_mut(), 0, 0, PM_REMOVE) != 0 {
            // The window's timer is only for the loops in which Windows keeps the thread.
            if message.assume_init_ref().message == WM_TIMER && message.assume_init_ref().hwnd == window.0 {
                continue;
            }
            if makes_text {
                TranslateMessage(message.as_ptr());
            }
            DispatchMessageW(message.as_ptr());
        }
    }
}

/// The window procedure.
pub(super) unsafe extern "system" fn receive(window: HWND, message: u32, word: WPARAM, long: LPARAM) -> LRESULT {
    // Left to Windows, the first would destroy the window under the game, and with the second Alt and F10 would stop
    // it in a menu that is not there.
    let is_ours = message == WM_CLOSE || message == WM_SYSCOMMAND && word as u32 == SC_KEYMENU;
    // SAFETY: the arguments are those that Windows gave.
    let result = if is_ours { 0 } else { unsafe { DefWindowProcW(window, message, word, long) } };
    let session = RECEIVER.swap(null_mut(), Ordering::Relaxed);
    // SAFETY: `deliver_to` lends the session, and while this call has it, calls nested in it find null.
    if let Some(session) = unsafe { session.as_mut() } {
        session.handle(message, word as u32, long as u32);
    }
    RECEIVER.store(session, Ordering::Relaxed);
    result
}

impl Session<'_> {
    fn handle(&mut self, message: u32, word: u32, long: u32) {
        let app = &mut *self.app;
        match message {
            WM_CLOSE => self.is_closed = true,
            WM_PAINT => self.present(),
            // While the player drags the window or its edge, this keeps the game going.
            WM_TIMER => self.frame(),
            WM_SETFOCUS | WM_KILLFOCUS => app.event(Event::Focus(message == WM_SETFOCUS)),
            WM_KEYDOWN | WM_KEYUP | WM_SYSKEYDOWN | WM_SYSKEYUP => {
                let flags = long >> 16;
                let key = Key::from_scan_code(flags as u8 & 0x7F | ((flags & KF_EXTENDED) >> 1) as u8);
                if message == WM_KEYUP && word == VK_SHIFT.into() {
                    // Of two held Shift keys, only the one that comes up last is reported.
                    report_button(self, Key::LeftShift.into(), false);
                    report_button(self, Key::RightShift.into(), false);
                }
                report_button(self, key.into(), flags & KF_UP == 0);
            }
            // Ahead of the app, which would ignore them, so that their code is left out.
            WM_CHAR | WM_MOUSEFIRST..=WM_MOUSELAST if app.config().keys_and_pads_only => {}
            WM_CHAR => self.type_unit(word),
            WM_MOUSEWHEEL | WM_MOUSEHWHEEL => {
                let turn = word as i32 >> 16;
                app.event(Event::Wheel(if message == WM_MOUSEWHEEL {
                    IVec2::new(0, turn)
                } else {
                    IVec2::new(turn, 0)
                }));
            }
            WM_MOUSEFIRST..=WM_MOUSELAST => self.report_mouse(word, long),
            WM_SETCURSOR if !app.config().show_cursor && long as u16 == HTCLIENT as u16 => {
                // SAFETY: null hides the pointer.
                unsafe { SetCursor(null_mut()) };
            }
            #[cfg(feature = "dev")]
            WM_WINDOWPOSCHANGED if !app.is_fullscreen() => {
                self.window.placement().into_iter().for_each(|place| app.set_window(place))
            }
            _ => {}
        }
    }

    /// Takes one UTF-16 unit of typed text.
    fn type_unit(&mut self, unit: u32) {
        let previous = core::mem::replace(&mut self.previous_unit, unit);
        let code = match unit >> SURROGATE_BITS == FIRST_LOW_SURROGATE >> SURROGATE_BITS {
            true => (previous.wrapping_sub(FIRST_HIGH_SURROGATE) << SURROGATE_BITS | (unit - FIRST_LOW_SURROGATE))
                .wrapping_add(0x10000),
            false => unit,
        };
        if let Some(character) = char::from_u32(code) {
            self.app.event(Event::Text(character));
        }
    }

    /// Every mouse message tells the position and all the buttons.
    fn report_mouse(&mut self, held: u32, position: u32) {
        let position = IVec2::new((position as i16).into(), position as i32 >> 16);
        self.app.event(Event::MouseMove(self.app.viewport(self.window.size()).to_canvas(position)));
        // Shift and Ctrl lie between the first two buttons and the other three.
        let buttons = held & 0b11 | held >> 2 & 0b11100;
        for number in 0..MouseButton::Forward as u16 + 1 {
            let button = Button::from_code(Button::from(MouseButton::Left).code() + number);
            report_button(self, button, buttons >> number & 1 != 0);
        }
        // SAFETY: the handle is valid. With the capture, a button that is let go outside the window is reported too.
        unsafe {
            if buttons == 0 {
                ReleaseCapture();
            } else {
                SetCapture(self.window.0);
            }
        }
    }
}

#[inline(never)]
fn report_button(session: &mut Session, button: Button, down: bool) {
    session.app.event(Event::Button(button, down));
}
