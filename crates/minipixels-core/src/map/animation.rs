//! Animated tiles.

use super::Map;
use super::stored::{directory, numbers};
use crate::assets::Reader;

impl Map {
    /// Lets `seconds` pass for the animated tiles. Call it once a tick, with `cx.dt`.
    pub fn animate(&mut self, seconds: f32) {
        self.microseconds += u64::from((seconds * 1e6 + 0.5) as u32);
        let Some(level) = self.level else { return };
        let mut animations = Reader::new(level.levels.part(directory::ANIMATIONS));
        while !animations.rest().is_empty() {
            let [id, period] = numbers(&mut animations);
            let mut frames = Reader::new(animations.bytes());
            let mut left = (self.microseconds / 1000).checked_rem(period as u64).unwrap_or(0) as i32;
            let shown = loop {
                let [shown, milliseconds] = numbers(&mut frames);
                left -= milliseconds;
                if left < 0 || frames.rest().is_empty() {
                    break shown;
                }
            };
            if let Some(tile) = self.tiles.get_mut(id as usize) {
                tile.frame_step = shown.wrapping_sub(id);
            }
        }
    }
}
