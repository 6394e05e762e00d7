//! Keys, mouse, touch and gamepads as a game sees them: one unchanging [`Input`] per tick.

mod action;
mod button;
mod event;
mod key;
mod pad;
mod state;
mod touch;

pub use action::{Action, Control};
pub use button::{Button, MouseButton};
pub use event::Event;
pub use key::Key;
pub use pad::{MAX_PADS, Pad, PadButton, PadState};
pub use state::Input;
pub use touch::Touch;
