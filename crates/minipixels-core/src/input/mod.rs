//! Keys, mouse, touch, gamepads and actions.
