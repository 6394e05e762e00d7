//! The clock, timers and input.

mod clock;
#[path = "../common/mod.rs"]
mod common;
mod input;
mod pads;
