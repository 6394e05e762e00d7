//! Which frames an animation shows, and for how long.

/// A run of frames in a sheet, with their durations and their order of play.
///
/// The importer makes one for each Aseprite tag. A clip loops unless [`once`](Self::once) or
/// [`repeat`](Self::repeat) limits it.
///
/// ```
/// # use minipixels_core::world::Clip;
/// const RUN: Clip = Clip::new(4, 6, 80);
/// const LAND: Clip = Clip::timed(10, &[40, 120]).once();
/// assert_eq!(RUN.frame_at(0.1), 5);
/// assert_eq!(LAND.frame_at(9.0), 11);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clip {
    /// Overrides `milliseconds` for each frame that it has.
    durations: &'static [u16],
    first: u16,
    count: u16,
    milliseconds: u16,
    /// 0 is for ever.
    passes: u8,
    /// `REVERSED` and `PING_PONG`.
    order: u8,
    locator: Locator,
}

const REVERSED: u8 = 1;
const PING_PONG: u8 = 2;

/// A function, so that a game whose clips are all even loops links nothing else. It is no part of a clip's identity.
#[derive(Clone, Copy, Debug)]
struct Locator(fn(&Clip, u32) -> (usize, bool));

impl PartialEq for Locator {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Locator {}

impl Clip {
    /// `count` frames (at least 1) from frame `first`, each shown for `milliseconds`.
    pub const fn new(first: u16, count: u16, milliseconds: u16) -> Self {
        let count = if count == 0 { 1 } else { count };
        Self { durations: &[], first, count, milliseconds, passes: 0, order: 0, locator: Locator(Self::locate_evenly) }
    }

    /// One frame for each duration, in milliseconds, from frame `first`.
    pub const fn timed(first: u16, durations: &'static [u16]) -> Self {
        Self { durations, locator: Locator(Self::locate_any), ..Self::new(first, durations.len() as u16, 0) }
    }

    /// A single frame that never changes.
    pub const fn still(frame: u16) -> Self {
        Self::new(frame, 1, 0)
    }

    /// Starts at the last frame and plays backwards.
    pub const fn reversed(self) -> Self {
        Self { order: self.order | REVERSED, locator: Locator(Self::locate_any), ..self }
    }

    /// Turns round at each end, without showing the end frame twice.
    pub const fn ping_pong(self) -> Self {
        Self { order: self.order | PING_PONG, locator: Locator(Self::locate_any), ..self }
    }

    /// Plays one pass and stays on its last frame.
    pub const fn once(self) -> Self {
        self.repeat(1)
    }

    /// Plays `passes` times and stays on the last frame; 0 loops for ever.
    ///
    /// As in Aseprite, each direction of a ping-pong is one pass.
    pub const fn repeat(self, passes: u8) -> Self {
        Self { passes, locator: Locator(Self::locate_any), ..self }
    }

    /// The sheet frame that shows `seconds` after the start. Scenery needs no more than this and a clock.
    pub fn frame_at(&self, seconds: f32) -> usize {
        self.locate((seconds * 1000.0) as u32).0
    }

    /// The sheet frame at a time, and whether the clip is over by then.
    pub(super) fn locate(&self, milliseconds: u32) -> (usize, bool) {
        (self.locator.0)(self, milliseconds)
    }

    fn locate_evenly(&self, milliseconds: u32) -> (usize, bool) {
        let (count, step) = (u32::from(self.count), milliseconds.checked_div(self.milliseconds.into()));
        let index = step.unwrap_or(count.wrapping_sub(1)).checked_rem(count).unwrap_or(0);
        (usize::from(self.first) + index as usize, false)
    }

    fn locate_any(&self, mut milliseconds: u32) -> (usize, bool) {
        let (reversed, ping_pong) = (self.order & REVERSED != 0, self.order & PING_PONG != 0);
        let last = usize::from(self.count) - 1;
        let steps_in_cycle = if ping_pong { (2 * last).max(1) } else { last + 1 };
        let steps = match usize::from(self.passes) {
            0 => steps_in_cycle,
            passes if ping_pong => passes * last + 1,
            passes => passes * steps_in_cycle,
        };
        loop {
            let (mut end, mut frame, mut step) = (0u32, 0, 0);
            for _ in 0..steps {
                let forward = if step > last { 2 * last - step } else { step };
                let index = if reversed { last - forward } else { forward };
                frame = usize::from(self.first) + index;
                let duration = self.durations.get(index).unwrap_or(&self.milliseconds);
                end = end.wrapping_add(u32::from(*duration));
                if milliseconds < end {
                    return (frame, false);
                }
                step = if step + 1 < steps_in_cycle { step + 1 } else { 0 };
            }
            if self.passes > 0 || end == 0 {
                return (frame, self.passes > 0);
            }
            milliseconds %= end;
        }
    }
}

impl Default for Clip {
    fn default() -> Self {
        Self::still(0)
    }
}
