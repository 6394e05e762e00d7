//! Input that no player would think of.

use alloc::vec::Vec;

use minipixels_core::input::{Action, Button, Event, Key, MAX_PADS, MouseButton, PadState};
use minipixels_core::math::{IVec2, Rng};

use super::Harness;
use crate::Game;

const ACTIONS: [Action; 6] = [Action::Left, Action::Right, Action::Up, Action::Down, Action::Jump, Action::Fire];
const CHARACTERS: [char; 6] = ['a', 'Z', ' ', '\u{8}', 'é', '猫'];
/// The chance in each tick of some input, and that of a frame.
const CHANCE: f32 = 0.125;

impl<G: Game> Harness<G> {
    /// Runs `ticks` ticks of random keys, clicks, text, touches and gamepads, to find what makes the game panic.
    ///
    /// The same seed gives the same input. It draws about one tick in eight, and goes on where the game would quit.
    /// For a long run, the environment variable `MINIPIXELS_RANDOM_TICKS` takes the place of `ticks`.
    ///
    /// # Panics
    /// If that variable is not a number.
    #[track_caller]
    pub fn play_at_random(&mut self, seed: u64, ticks: u32) -> &mut Self {
        #[cfg(feature = "std")]
        let ticks = std::env::var("MINIPIXELS_RANDOM_TICKS")
            .map_or(ticks, |text| text.parse().expect("MINIPIXELS_RANDOM_TICKS must be a whole number"));
        let (mut rng, buttons) = (Rng::new(seed), Vec::from_iter(Button::all()));
        let mut held = Button::from(Key::Enter);
        for _ in 0..ticks {
            if rng.chance(CHANCE) {
                self.give_random_input(&mut rng, &buttons, &mut held);
            }
            self.cx.quit = false;
            self.step(1);
            if rng.chance(CHANCE) {
                self.canvas();
            }
        }
        self
    }

    /// Apart from the actions only one button is `held` at a time, since stuck ones would cancel each other out.
    fn give_random_input(&mut self, rng: &mut Rng, buttons: &[Button], held: &mut Button) {
        let size = self.cx.size();
        let position = IVec2::new(rng.range(-size.x / 4..size.x * 5 / 4), rng.range(-size.y / 4..size.y * 5 / 4));
        let (down, pad) = (rng.chance(0.5), rng.range(0..MAX_PADS) as u8);
        let mut press =
            |harness: &mut Self, button: Button| _ = harness.release(core::mem::replace(held, button)).hold(button);
        match rng.range(0..64) {
            0 => _ = self.event(Event::Focus(false)).event(Event::Focus(true)),
            1 => _ = self.event(Event::Text(CHARACTERS[rng.range(0..CHARACTERS.len())])),
            2 => _ = self.event(Event::Wheel(IVec2::new(0, rng.range(-3..=3) * Event::WHEEL_NOTCH))),
            3 => _ = self.event(Event::Touch { id: rng.range(0..16), position, down }),
            4 => {
                let axes = core::array::from_fn(|_| rng.bits() as i16);
                self.event(Event::Pad(pad, PadState { connected: true, buttons: rng.bits() as u16, axes }));
            }
            5..12 => (0..MAX_PADS as u8).for_each(|pad| _ = self.event(Event::Pad(pad, PadState::default()))),
            12..16 => _ = self.move_mouse(position),
            16..18 => press(self, MouseButton::Left.into()),
            18..20 => press(self, Key::Enter.into()),
            20..26 => press(self, buttons[rng.range(0..buttons.len())]),
            _ => self.feed(|feed, _| feed.control(ACTIONS[rng.range(0..ACTIONS.len())].into(), down)),
        }
    }
}
