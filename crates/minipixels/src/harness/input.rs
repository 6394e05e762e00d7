//! The player's hands.

use minipixels_core::input::{Control, Event, MouseButton};
use minipixels_core::math::IVec2;

use super::Harness;
use crate::Game;

impl<G: Game> Harness<G> {
    /// Presses a button, or the first button bound to an action, from the next tick on.
    ///
    /// # Panics
    /// If the action has no button.
    #[track_caller]
    pub fn hold(&mut self, control: impl Into<Control>) -> &mut Self {
        self.set(control, true)
    }

    /// Lets go of a button, or of every button bound to an action.
    #[track_caller]
    pub fn release(&mut self, control: impl Into<Control>) -> &mut Self {
        self.set(control, false)
    }

    /// [`hold`](Self::hold) if `down`, else [`release`](Self::release).
    #[track_caller]
    pub fn set(&mut self, control: impl Into<Control>, down: bool) -> &mut Self {
        let control = control.into();
        assert!(self.cx.input.bindings(control).next().is_some(), "the game has bound no button to this action");
        self.feed(|feed, _| feed.control(control, down));
        self
    }

    /// Holds a button or action for one tick, which this runs.
    #[track_caller]
    pub fn tap(&mut self, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        self.hold(control).step(1).release(control)
    }

    /// Moves the mouse to a canvas pixel.
    pub fn move_mouse(&mut self, position: impl Into<IVec2>) -> &mut Self {
        self.event(Event::MouseMove(position.into()))
    }

    /// Moves the mouse, presses its left button for one tick and releases it for another.
    pub fn click(&mut self, position: impl Into<IVec2>) -> &mut Self {
        self.move_mouse(position).tap(MouseButton::Left).step(1)
    }

    /// Types `text`, one character a tick.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |harness, character| harness.event(Event::Text(character)).step(1))
    }

    /// Gives the next tick any event: the wheel, a touch, a gamepad, a loss of focus.
    pub fn event(&mut self, event: Event) -> &mut Self {
        self.feed(|feed, _| feed.event(event));
        self
    }
}
