//! Fixed ticks and timers.
