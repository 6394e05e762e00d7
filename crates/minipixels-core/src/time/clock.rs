/// Microseconds in a second, and so the length of a tick in microseconds times the tick rate.
const SECOND: u32 = 1_000_000;
const TICK: i32 = SECOND as i32;
const MAX_FRAME_MICROSECONDS: u32 = 250_000;
/// Ticks in a frame, at up to 60 ticks a second. Faster games get as many for each 60.
const MAX_TICKS_PER_FRAME: u32 = 5;
/// A tick may run this much early. With the debt drawn to zero, no frame at 60, 120 or 240 Hz begins near that
/// threshold, so jitter never moves a tick to another frame.
const EARLY: i32 = TICK * 3 / 8;
/// A frame this close to a whole number of ticks is taken to be in step with the display.
const NEAR: i32 = TICK / 4;
/// The drift that such a frame forgives: 0.25%, which covers 59.94 Hz and its like.
const FORGIVEN: i32 = TICK / 400;

/// Turns the times at which frames begin into a number of fixed ticks for each.
///
/// It takes the time as an argument, in microseconds from any start.
#[derive(Clone, Debug)]
pub struct Clock {
    rate: u32,
    /// When the last frame that ran a tick began. Only differences are used, so it may wrap.
    last: u32,
    /// Time not yet simulated, less than a tick either way.
    debt: i32,
    counted_time: u32,
    counted_frames: u32,
    fps: u32,
}

impl Clock {
    /// The highest tick rate.
    pub const MAX_RATE: u32 = 1000;

    /// A clock of `rate` ticks a second, which is brought into the range 1 to 1,000.
    #[inline]
    pub fn new(rate: u32) -> Self {
        let rate = rate.clamp(1, Self::MAX_RATE);
        Self { rate, last: 0, debt: 0, counted_time: 0, counted_frames: 0, fps: rate }
    }

    /// Makes one tick due at `now`, and forgets the time before.
    #[inline]
    pub fn start(&mut self, now: u64) {
        self.last = now as u32;
        self.debt = TICK;
    }

    /// The number of ticks to run in a frame that begins at `now`. Time lost in a stall is dropped.
    pub fn advance(&mut self, now: u64) -> u32 {
        let elapsed = (now as u32).wrapping_sub(self.last);
        let step = elapsed.saturating_mul(self.rate).min(MAX_FRAME_MICROSECONDS * self.rate + SECOND) as i32;
        let ticks = (self.debt + step + EARLY) as u32 / SECOND;
        if ticks == 0 {
            return 0;
        }
        self.last = now as u32;
        let excess = step - ticks as i32 * TICK;
        self.debt += excess;
        if excess.abs() < NEAR {
            self.debt -= self.debt.clamp(-FORGIVEN, FORGIVEN);
        }

        self.counted_frames += 1;
        self.counted_time = self.counted_time.saturating_add(elapsed);
        if self.counted_time >= SECOND {
            let milliseconds = self.counted_time / 1000;
            self.fps = (self.counted_frames * 1000 + milliseconds / 2) / milliseconds;
            (self.counted_frames, self.counted_time) = (0, 0);
        }
        ticks.min(MAX_TICKS_PER_FRAME * self.rate.div_ceil(60))
    }

    /// Microseconds from `now` until the next tick is due, and at most a quarter of a second.
    pub fn time_to_next_tick(&self, now: u64) -> u32 {
        let interval = ((TICK - self.debt) as u32).checked_div(self.rate).unwrap_or(0);
        interval.saturating_sub((now as u32).wrapping_sub(self.last)).min(MAX_FRAME_MICROSECONDS)
    }

    /// Frames that ran a tick during the last whole second; the tick rate until one has passed.
    pub fn fps(&self) -> u32 {
        self.fps
    }
}
