//! Keeps what the player has rebound.

use alloc::vec::Vec;

use minipixels_core::input::{Action, Button};

use crate::Context;

impl Context {
    /// Stores every button of `action` under `key`, for [`load_bindings`](Self::load_bindings) on the next run.
    /// Returns false, like [`Saves::set`](crate::Saves::set), if there is no room.
    pub fn save_bindings(&mut self, key: &str, action: Action) -> bool {
        let codes: Vec<u8> = self.input.bindings(action).flat_map(|button| button.code().to_le_bytes()).collect();
        self.saves.set_bytes(key, &codes)
    }

    /// Gives `action` exactly the buttons that were saved under `key`. If there is no such key it keeps those that it
    /// has, so call this in `start`, after binding the defaults.
    pub fn load_bindings(&mut self, key: &str, action: Action) {
        if let Some((codes, [])) = self.saves.get_bytes(key).map(<[u8]>::as_chunks) {
            self.input.unbind_all(action);
            for &code in codes {
                self.input.bind(action, Button::from_code(u16::from_le_bytes(code)));
            }
        }
    }
}
