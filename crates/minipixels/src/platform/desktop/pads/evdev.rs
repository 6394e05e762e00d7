//! What the events of a Linux gamepad mean. The numbers are those of the kernel's `input-event-codes.h`.

use minipixels_core::input::{PadButton, PadState};

const EV_KEY: u16 = 1;
const EV_ABS: u16 = 3;

/// The first button of a pad without a driver of its own, and of one that follows the kernel's layout.
const BTN_JOYSTICK: u16 = 0x120;
const BTN_SOUTH: u16 = 0x130;
const BTN_EAST: u16 = 0x131;
const BTN_NORTH: u16 = 0x133;
const BTN_WEST: u16 = 0x134;
const BTN_TL: u16 = 0x136;
const BTN_TR: u16 = 0x137;
const BTN_TL2: u16 = 0x138;
const BTN_TR2: u16 = 0x139;
const BTN_SELECT: u16 = 0x13A;
const BTN_START: u16 = 0x13B;
const BTN_THUMBL: u16 = 0x13D;
const BTN_THUMBR: u16 = 0x13E;
const BTN_DPAD_UP: u16 = 0x220;
/// Older kernels give a wireless Xbox 360 pad's directions these four codes.
const BTN_TRIGGER_HAPPY1: u16 = 0x2C0;

const ABS_X: u16 = 0;
const ABS_Y: u16 = 1;
const ABS_Z: u16 = 2;
const ABS_RX: u16 = 3;
const ABS_RY: u16 = 4;
const ABS_RZ: u16 = 5;
const ABS_GAS: u16 = 9;
const ABS_BRAKE: u16 = 10;
const ABS_HAT0X: u16 = 16;
const ABS_HAT0Y: u16 = 17;
pub(super) const AXIS_COUNT: usize = 18;

/// Sony's and Nintendo's drivers name the face buttons by place. The others follow the Xbox pad, whose X, on the
/// left, has the code of `BTN_NORTH`.
const VENDORS_BY_PLACE: [u16; 2] = [0x054C, 0x057E];
const LEFT_TRIGGER: usize = 4;
const RIGHT_TRIGGER: usize = 5;

/// Whether a device's `capabilities/key` in sysfs, hexadecimal words with the highest first, are those of a pad.
pub(super) fn has_pad_buttons(capabilities: &str) -> bool {
    [BTN_JOYSTICK, BTN_SOUTH].map(u32::from).iter().any(|code| {
        let word = capabilities.split_whitespace().nth_back((code / usize::BITS) as usize);
        word.and_then(|word| usize::from_str_radix(word, 16).ok())
            .is_some_and(|bits| bits >> (code % usize::BITS) & 1 != 0)
    })
}

/// One pad's state, kept up from its events.
pub(super) struct Decoder {
    pub(super) state: PadState,
    vendor: u16,
    /// The least and greatest value of each axis; equal for an axis that the pad lacks.
    ranges: [(i32, i32); AXIS_COUNT],
}

impl Decoder {
    pub(super) fn new(vendor: u16, ranges: [(i32, i32); AXIS_COUNT]) -> Self {
        Self { state: PadState { connected: true, ..PadState::default() }, vendor, ranges }
    }

    pub(super) fn apply(&mut self, kind: u16, code: u16, value: i32) {
        match kind {
            EV_KEY => self.apply_button(code, value != 0),
            EV_ABS => self.apply_axis(code, value),
            _ => {}
        }
    }

    fn apply_button(&mut self, code: u16, down: bool) {
        use PadButton::{Down, East, Left, North, Right, South, Up, West};
        /// The usual order of a plain USB pad's buttons.
        const PLAIN: [u16; 12] = [
            BTN_WEST, BTN_EAST, BTN_SOUTH, BTN_NORTH, BTN_TL, BTN_TR, BTN_TL2, BTN_TR2, BTN_SELECT, BTN_START,
            BTN_THUMBL, BTN_THUMBR,
        ];
        let offset_from = |first: u16| usize::from(code.wrapping_sub(first));
        let by_place = VENDORS_BY_PLACE.contains(&self.vendor);
        let has_analogue_triggers = self.has(ABS_GAS) || self.has(ABS_RX) && self.has(ABS_Z);
        let button = match PLAIN.get(offset_from(BTN_JOYSTICK)).copied().unwrap_or(code) {
            BTN_SOUTH => South,
            BTN_EAST => East,
            BTN_NORTH if by_place => North,
            BTN_WEST if !by_place => North,
            BTN_NORTH | BTN_WEST => West,
            BTN_TL => PadButton::LeftShoulder,
            BTN_TR => PadButton::RightShoulder,
            BTN_SELECT => PadButton::Select,
            BTN_START => PadButton::Start,
            BTN_THUMBL => PadButton::LeftStick,
            BTN_THUMBR => PadButton::RightStick,
            trigger @ (BTN_TL2 | BTN_TR2) if !has_analogue_triggers => {
                self.state.axes[LEFT_TRIGGER + usize::from(trigger - BTN_TL2)] = i16::MAX * i16::from(down);
                return;
            }
            _ => {
                let direction = [Up, Down, Left, Right].get(offset_from(BTN_DPAD_UP));
                let Some(&button) = direction.or([Left, Right, Up, Down].get(offset_from(BTN_TRIGGER_HAPPY1))) else {
                    return;
                };
                button
            }
        };
        self.set(button, down);
    }

    fn apply_axis(&mut self, code: u16, value: i32) {
        let index = match code {
            ABS_HAT0X => return self.set_directions(PadButton::Left, PadButton::Right, value),
            ABS_HAT0Y => return self.set_directions(PadButton::Up, PadButton::Down, value),
            ABS_X => 0,
            ABS_Y => 1,
            // Z and RZ are the triggers of a pad with RX and RY, and the right stick of one without.
            ABS_Z if self.has(ABS_RX) => LEFT_TRIGGER,
            ABS_RZ if self.has(ABS_RX) => RIGHT_TRIGGER,
            ABS_RX | ABS_Z => 2,
            ABS_RY | ABS_RZ => 3,
            ABS_BRAKE => LEFT_TRIGGER,
            ABS_GAS => RIGHT_TRIGGER,
            _ => return,
        };
        let (least, greatest) = self.ranges[usize::from(code)];
        let travel = (value as f32 - least as f32) / (greatest as f32 - least as f32);
        let amount = if index < LEFT_TRIGGER { travel * 2.0 - 1.0 } else { travel };
        self.state.axes[index] = (amount * f32::from(i16::MAX)) as i16;
    }

    fn has(&self, axis: u16) -> bool {
        let (least, greatest) = self.ranges[usize::from(axis)];
        least < greatest
    }

    fn set_directions(&mut self, negative: PadButton, positive: PadButton, value: i32) {
        self.set(negative, value < 0);
        self.set(positive, value > 0);
    }

    fn set(&mut self, button: PadButton, down: bool) {
        self.state.buttons = self.state.buttons & !button.bit() | if down { button.bit() } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MICROSOFT: u16 = 0x045E;
    const SONY: u16 = 0x054C;
    const FULL: i16 = i16::MAX;

    fn play(vendor: u16, axes: &[(u16, i32, i32)], events: &[(u16, u16, i32)]) -> PadState {
        let mut ranges = [(0, 0); AXIS_COUNT];
        axes.iter().for_each(|&(code, least, greatest)| ranges[usize::from(code)] = (least, greatest));
        let mut decoder = Decoder::new(vendor, ranges);
        events.iter().for_each(|&(kind, code, value)| decoder.apply(kind, code, value));
        decoder.state
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn pads_are_told_from_keyboards_and_mice() {
        assert!(has_pad_buttons("7cdb000000000000 0 0 0 0\n"));
        assert!(has_pad_buttons("fff00000000 0 0 0 0\n"));
        assert!(!has_pad_buttons("1f0000 0 0 0 0\n"));
        assert!(!has_pad_buttons("402000000 3803078f800d001 feffffdfffefffff fffffffffffffffe\n"));
    }

    #[test]
    fn the_left_face_button_is_west_on_every_make() {
        assert_eq!(play(MICROSOFT, &[], &[(EV_KEY, BTN_NORTH, 1)]).buttons, PadButton::West.bit());
        assert_eq!(play(SONY, &[], &[(EV_KEY, BTN_WEST, 1)]).buttons, PadButton::West.bit());
        assert_eq!(play(0x0079, &[], &[(EV_KEY, BTN_JOYSTICK + 3, 1)]).buttons, PadButton::West.bit());
    }

    #[test]
    fn a_wired_xbox_pad_has_its_triggers_on_z() {
        let axes = [(ABS_Y, -32768, 32767), (ABS_RX, -32768, 32767), (ABS_Z, 0, 255)];
        let state = play(MICROSOFT, &axes, &[(EV_ABS, ABS_Y, -32768), (EV_ABS, ABS_RX, 32767), (EV_ABS, ABS_Z, 255)]);
        assert_eq!(state.axes, [0, -FULL, FULL, 0, FULL, 0]);
    }

    #[test]
    fn a_bluetooth_xbox_pad_has_its_right_stick_on_z() {
        let axes = [(ABS_Z, 0, 65535), (ABS_GAS, 0, 1023)];
        assert_eq!(
            play(MICROSOFT, &axes, &[(EV_ABS, ABS_Z, 0), (EV_ABS, ABS_GAS, 1023)]).axes,
            [0, 0, -FULL, 0, 0, FULL]
        );
    }

    #[test]
    fn a_trigger_without_travel_is_all_or_nothing() {
        assert_eq!(play(0x057E, &[(ABS_RX, -1, 1)], &[(EV_KEY, BTN_TR2, 1)]).axes[RIGHT_TRIGGER], FULL);
    }

    #[test]
    fn a_hat_and_direction_buttons_both_work_the_direction_pad() {
        let events = [(EV_ABS, ABS_HAT0X, -1), (EV_ABS, ABS_HAT0X, 1), (EV_KEY, BTN_DPAD_UP + 1, 1)];
        assert_eq!(play(SONY, &[], &events).buttons, PadButton::Right.bit() | PadButton::Down.bit());
    }
}
