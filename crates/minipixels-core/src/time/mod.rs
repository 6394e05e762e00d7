//! Fixed ticks from a wall clock, and timers that count them.

mod clock;
mod timer;

pub use clock::Clock;
pub use timer::Timer;
