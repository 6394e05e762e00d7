/// Counts down ticks: for cooldowns, invulnerability, spawners and tweens.
///
/// ```
/// # use minipixels_core::time::Timer;
/// let mut spawner = Timer::repeating(30);
/// let spawned = (0..90).filter(|_| spawner.tick()).count();
/// assert_eq!(spawned, 3);
/// ```
///
/// The default timer has finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timer {
    duration: u32,
    remaining: u32,
    repeats: bool,
}

impl Timer {
    /// A timer that goes off once, on call number `ticks` of [`tick`](Self::tick). With 0 it has already finished.
    pub const fn once(ticks: u32) -> Self {
        Self { duration: ticks, remaining: ticks, repeats: false }
    }

    /// A timer that goes off every `ticks` calls of [`tick`](Self::tick).
    pub const fn repeating(ticks: u32) -> Self {
        Self { repeats: true, ..Self::once(ticks) }
    }

    /// Counts one tick, and returns whether the timer went off on it.
    pub const fn tick(&mut self) -> bool {
        let goes_off = self.remaining == 1;
        self.remaining = if goes_off && self.repeats { self.duration } else { self.remaining.saturating_sub(1) };
        goes_off
    }

    /// Starts again from the full duration.
    pub const fn restart(&mut self) {
        self.remaining = self.duration;
    }

    /// Finishes without going off.
    pub const fn stop(&mut self) {
        self.remaining = 0;
    }

    /// Whether it has yet to go off.
    pub const fn is_running(&self) -> bool {
        self.remaining > 0
    }

    /// Ticks until it goes off.
    pub const fn remaining(&self) -> u32 {
        self.remaining
    }

    /// From 0 at the start to 1 when finished, ready for an `Ease`.
    pub fn progress(&self) -> f32 {
        1.0 - self.remaining as f32 / self.duration.max(1) as f32
    }
}
