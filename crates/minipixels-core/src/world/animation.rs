//! A clip that is being played.

use super::Clip;

/// A [`Clip`] and a position in it.
///
/// ```
/// # use minipixels_core::world::{Animation, Clip};
/// const IDLE: Clip = Clip::new(0, 2, 400);
/// const RUN: Clip = Clip::new(2, 6, 80);
/// let mut animation = Animation::new(IDLE);
/// animation.play(RUN); // Call it on every tick: only a change of clip rewinds.
/// animation.update(0.1);
/// assert_eq!(animation.frame(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    clip: Clip,
    /// Microseconds. Whole numbers keep a 100 ms frame at exactly six ticks.
    elapsed: u64,
    last_step: u32,
    /// Multiplies time; 1 at first. Negative values count as 0.
    pub speed: f32,
    paused: bool,
}

impl Animation {
    /// Plays `clip` from its start.
    pub const fn new(clip: Clip) -> Self {
        Self { clip, elapsed: 0, last_step: 0, speed: 1.0, paused: false }
    }

    /// Plays `clip`: from its start if it is not the current one, else from where it is.
    pub fn play(&mut self, clip: Clip) {
        if self.clip != clip {
            self.clip = clip;
            self.reset();
        }
        self.resume();
    }

    /// Shows one frame of the sheet until another clip is played.
    #[inline(never)]
    pub fn show(&mut self, frame: u16) {
        self.clip = Clip::still(frame);
    }

    /// Holds the current frame.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Carries on after [`pause`](Self::pause) or [`stop`](Self::stop).
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Rewinds and pauses.
    pub fn stop(&mut self) {
        self.reset();
        self.pause();
    }

    /// Rewinds, and stays playing or paused as it was.
    pub fn reset(&mut self) {
        self.elapsed = 0;
        self.last_step = 0;
    }

    /// Advances by `dt` seconds.
    pub fn update(&mut self, dt: f32) {
        // Rounding up keeps a frame that lasts a whole number of ticks from spilling into one more.
        self.last_step = if self.paused { 0 } else { (dt * self.speed * 1e6 + 0.9) as u32 };
        self.elapsed += u64::from(self.last_step);
    }

    /// The sheet frame to draw.
    pub fn frame(&self) -> usize {
        self.locate(self.elapsed).0
    }

    /// The current clip.
    pub fn clip(&self) -> Clip {
        self.clip
    }

    /// Whether it is neither paused nor finished.
    pub fn is_playing(&self) -> bool {
        !self.paused && !self.is_finished()
    }

    /// Whether the last frame of the last pass has had its time. A looping clip never finishes.
    pub fn is_finished(&self) -> bool {
        self.locate(self.elapsed).1
    }

    /// Whether the latest [`update`](Self::update) finished the clip. True for one tick.
    pub fn just_finished(&self) -> bool {
        self.is_finished() && !self.locate(self.elapsed - u64::from(self.last_step)).1
    }

    fn locate(&self, microseconds: u64) -> (usize, bool) {
        self.clip.locate((microseconds / 1000) as u32)
    }
}

impl Default for Animation {
    fn default() -> Self {
        Self::new(Clip::default())
    }
}
