use gilrs::{Axis, Button, Gilrs, GilrsBuilder};
use minipixels_core::input::{PadButton, PadState};

const BUTTONS: [(Button, PadButton); 14] = [
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::Start, PadButton::Start),
    (Button::Select, PadButton::Select),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::LeftTrigger, PadButton::LeftShoulder),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
];

/// `None` if the system gives no access to pads.
pub(super) struct Devices(Option<Gilrs>);

impl Devices {
    pub(super) fn new() -> Self {
        // The engine has dead zones of its own, so `next_change` runs only the one filter that it needs.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self(builder.with_force_feedback(false).build().ok())
    }

    /// A device's number and its new state.
    pub(super) fn next_change(&mut self) -> Option<(usize, PadState)> {
        let gilrs = self.0.as_mut()?;
        let event = gilrs::ev::filter::axis_dpad_to_button(gilrs.next_event(), gilrs)?;
        gilrs.update(&event);
        let Some(pad) = gilrs.connected_gamepad(event.id) else { return Some((event.id.into(), PadState::default())) };
        let held = BUTTONS.iter().filter(|(theirs, _)| pad.is_pressed(*theirs));
        let trigger = |button| pad.button_data(button).map_or(0.0, |data| data.value());
        let axes = [
            pad.value(Axis::LeftStickX),
            -pad.value(Axis::LeftStickY),
            pad.value(Axis::RightStickX),
            -pad.value(Axis::RightStickY),
            trigger(Button::LeftTrigger2),
            trigger(Button::RightTrigger2),
        ];
        let state = PadState {
            connected: true,
            buttons: held.fold(0, |bits, (_, ours)| bits | ours.bit()),
            axes: axes.map(|value| (value * f32::from(i16::MAX)) as i16),
        };
        Some((event.id.into(), state))
    }
}
