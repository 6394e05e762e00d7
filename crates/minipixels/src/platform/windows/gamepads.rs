//! Gamepads, through XInput.

use core::ffi::c_void;
use core::mem::transmute;

use minipixels_core::input::{Event, MAX_PADS, PadState};
use windows_sys::Win32::UI::Input::XboxController::XINPUT_STATE;

use super::system;
use crate::app::App;

/// Asking for a pad that is not there is slow, so each empty slot is asked once in this many frames.
const SEARCH_INTERVAL: u8 = 64;
/// No two empty slots are asked in the same frame.
const FIRST_WAITS: [u8; MAX_PADS] = [1, 2, 3, 4];

type GetState = unsafe extern "system" fn(u32, *mut XINPUT_STATE) -> u32;

pub(super) struct Gamepads {
    /// Looked up at run time, as some editions of Windows lack XInput.
    get_state: Option<GetState>,
    /// For each slot, the frames until it is asked again.
    waits: [u8; MAX_PADS],
}

impl Gamepads {
    pub(super) fn new() -> Self {
        let address = system::find(c"xinput1_4", c"XInputGetState");
        // SAFETY: this is the function's signature, and null becomes `None`.
        Self { get_state: unsafe { transmute::<*const c_void, Option<GetState>>(address) }, waits: FIRST_WAITS }
    }

    pub(super) fn poll(&mut self, app: &mut App) {
        let Some(get_state) = self.get_state else { return };
        for index in 0..MAX_PADS {
            let wait = &mut self.waits[index];
            *wait -= 1;
            if *wait == 0 {
                *wait = if report(get_state, index as u8, app) { 1 } else { SEARCH_INTERVAL };
            }
        }
    }
}

/// Reports the state of a slot, and returns whether it has a pad.
#[inline(never)]
fn report(get_state: GetState, index: u8, app: &mut App) -> bool {
    let mut state = XINPUT_STATE::default();
    // SAFETY: `state` is what the function fills in.
    let connected = unsafe { get_state(index.into(), &mut state) } == 0;
    let pad = state.Gamepad;
    // XInput's y points up, and `!` flips it without overflowing.
    let (left, right) = (widen(pad.bLeftTrigger), widen(pad.bRightTrigger));
    let axes = [pad.sThumbLX, !pad.sThumbLY, pad.sThumbRX, !pad.sThumbRY, left, right];
    app.event(Event::Pad(index, PadState { connected, buttons: pad.wButtons, axes }));
    connected
}

/// From 0 to 255, to 0 to 32,767.
fn widen(trigger: u8) -> i16 {
    (u16::from_le_bytes([trigger; 2]) >> 1) as i16
}
