//! What one look at an image's pixels tells drawing to skip.

use super::kernels::{Blend, Runs, SLACK};
use super::{Image, Pixel};
use crate::math::IVec2;
use crate::memory;

impl Image {
    /// From this size, a picture is worth an [`Asset::large`](crate::assets::Asset::large).
    pub const LARGE: IVec2 = IVec2::new(Runs::WIDE as i32, 32);

    /// The bytes of each column's occupancy.
    #[inline(always)]
    pub(super) fn occupancy_pitch(&self) -> usize {
        usize::from(self.height) / 8 + 1
    }

    /// Learns the image's blend and occupancy. The pixels must not change afterwards.
    pub(super) fn survey(&mut self) {
        let (width, pitch) = (usize::from(self.width), self.occupancy_pitch());
        let (mut occupancy, mut blend) = (memory::zeroed::<u8>(width * pitch + size_of::<u64>()), Blend::Copy);
        let (mut x, mut y, mut reach, mut rest) = (0, usize::from(self.height), 0usize, self.pixels());
        // Backwards, as a visible pixel counts for the vectors that start to its left.
        while let [before @ .., pixel] = rest {
            if x == 0 {
                (x, y, reach) = (width, y - 1, 0);
            }
            (x, rest, blend) = (x - 1, before, blend.max(Blend::needed_by(*pixel)));
            reach = if *pixel == Pixel::TRANSPARENT { reach.saturating_sub(1) } else { SLACK };
            if let Some(byte) = occupancy.get_mut(x * pitch + y / 8) {
                *byte |= u8::from(reach > 0) << (y % 8);
            }
        }
        // It had none, but dropping that would still link code.
        core::mem::forget(self.occupancy.replace(occupancy));
        self.blend = blend;
    }

    /// Adds runs to a surveyed image, if it is a wide cut-out.
    pub(super) fn with_runs(mut self) -> Self {
        if self.blend == Blend::Cutout && usize::from(self.width) >= Runs::WIDE {
            self.runs = Some(Runs::of(self.pixels()).into());
        }
        self
    }
}
