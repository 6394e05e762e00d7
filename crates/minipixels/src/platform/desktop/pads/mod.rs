//! Gamepads: the kernel's event devices on Linux, gilrs on macOS.

#[cfg(target_os = "linux")]
mod evdev;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;

use minipixels_core::input::{Event, MAX_PADS, PadState};

#[cfg(target_os = "linux")]
use linux::Devices;
#[cfg(target_os = "macos")]
use macos::Devices;

pub(super) struct Pads {
    devices: Devices,
    slots: Slots,
}

impl Pads {
    pub(super) fn new() -> Self {
        Self { devices: Devices::new(), slots: Slots::default() }
    }

    /// Reports each change since the last call, so that a tap between two frames is not lost.
    pub(super) fn poll(&mut self, report: &mut dyn FnMut(Event)) {
        while let Some((device, state)) = self.devices.next_change() {
            self.slots.update(device, state).into_iter().for_each(&mut *report);
        }
        // The engine forgets the pads while the window has no focus.
        for (index, slot) in (0..).zip(self.slots.0) {
            report(Event::Pad(index, slot.map(|(_, state)| state).unwrap_or_default()));
        }
    }
}

/// The device behind each player's pad, and its state.
#[derive(Default)]
struct Slots([Option<(usize, PadState)>; MAX_PADS]);

impl Slots {
    /// A new device takes the first free slot, and keeps it until it is unplugged.
    fn update(&mut self, device: usize, state: PadState) -> Option<Event> {
        let known = self.0.iter().position(|slot| slot.is_some_and(|(owner, _)| owner == device));
        let index = known.or_else(|| self.0.iter().position(Option::is_none))?;
        self.0[index] = state.connected.then_some((device, state));
        Some(Event::Pad(index as u8, state))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLUGGED: PadState = PadState { connected: true, buttons: 0, axes: [0; 6] };

    #[test]
    fn a_pad_keeps_its_index_and_a_fifth_waits_for_a_free_one() {
        let mut slots = Slots::default();
        for (index, device) in (0..).zip([20, 7, 13, 2]) {
            assert_eq!(slots.update(device, PLUGGED), Some(Event::Pad(index, PLUGGED)));
        }
        assert_eq!(slots.update(30, PLUGGED), None);
        assert_eq!(slots.update(7, PadState::default()), Some(Event::Pad(1, PadState::default())));
        assert_eq!(slots.update(13, PLUGGED), Some(Event::Pad(2, PLUGGED)));
        assert_eq!(slots.update(30, PLUGGED), Some(Event::Pad(1, PLUGGED)));
    }
}
