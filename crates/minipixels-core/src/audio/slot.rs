//! The game's side of one voice.

use super::{BLOCK, Command, SAMPLE_RATE, Voice};
use crate::math::lerp;

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Slot {
    pub(super) playing: bool,
    /// Whether the mixer has yet to hear of a change.
    pub(super) changed: bool,
    pub(super) paused: bool,
    pub(super) stop_after_fade: bool,
    pub(super) command: Command,
    /// A pointer, so that a game without fades links none of this.
    pub(super) step_fade: Option<fn(&mut Self, f32)>,
    /// The volume that a fade leads to, and the seconds that it has left.
    pub(super) fade_target: f32,
    pub(super) fade_seconds: f32,
}

impl Slot {
    pub(super) const FREE: Self = Self {
        playing: false,
        changed: false,
        paused: false,
        stop_after_fade: false,
        command: Command::NONE,
        step_fade: None,
        fade_target: 0.0,
        fade_seconds: 0.0,
    };

    #[inline(always)]
    pub(super) fn is(&self, voice: Voice) -> bool {
        self.playing && self.command.id == voice.0
    }

    /// Moves a fade on by one tick.
    pub(super) fn step_fade(&mut self, dt: f32) {
        if self.paused || !self.playing {
            return;
        }
        let left = self.fade_seconds - dt;
        // Half a tick absorbs the rounding of the repeated subtraction.
        let left = if left > dt * 0.5 { left } else { 0.0 };
        let volume = &mut self.command.sound.volume;
        *volume = lerp(self.fade_target, *volume, left / self.fade_seconds);
        (self.fade_seconds, self.changed) = (left, true);
        self.command.glide = (dt * (SAMPLE_RATE as f32 / BLOCK as f32)) as u8;
        if left == 0.0 {
            (self.step_fade, self.playing) = (None, !self.stop_after_fade);
        }
    }
}
