//! Images cut into frames.

use super::Sprite;
use super::image::limited;
use super::sprite::{HAS_PIVOT, Origin, Region};
use crate::math::{IRect, IVec2};

/// An image cut into a grid of frames, counted from 0, row by row. Made by [`Sprite::sheet`].
#[derive(Clone, Copy)]
#[must_use]
pub struct Sheet<'a> {
    source: Origin<'a>,
    region: Region,
    frame: [u16; 2],
    spacing: u16,
    margin: u16,
    pivot: [i16; 2],
    flags: u8,
    // These follow from the rest. Kept so that a constant sheet works them out at compile time.
    first: Region,
    /// Columns and rows, at least 1.
    grid: [u16; 2],
}

impl<'a> Sheet<'a> {
    pub(super) const fn new(sprite: Sprite<'a>, frame_width: i32, frame_height: i32) -> Self {
        let Sprite { source, region, pivot, flags, .. } = sprite;
        let frame = [limited(frame_width), limited(frame_height)];
        Self {
            source,
            region,
            frame,
            spacing: 0,
            margin: 0,
            pivot,
            flags: flags & HAS_PIVOT,
            first: region,
            grid: [1; 2],
        }
        .counted()
    }

    /// Pixels between frames.
    pub const fn spacing(self, spacing: i32) -> Self {
        Self { spacing: limited(spacing), ..self }.counted()
    }

    /// Pixels around the whole grid, on every side.
    pub const fn margin(self, margin: i32) -> Self {
        Self { margin: limited(margin), ..self }.counted()
    }

    /// Gives every frame this [pivot](Sprite::pivot).
    pub const fn pivot(self, x: i32, y: i32) -> Self {
        Self { pivot: [x as i16, y as i16], flags: HAS_PIVOT, ..self }
    }

    const fn counted(self) -> Self {
        let (size, margin) = (self.frame_size(), self.margin as i32);
        Self {
            first: self.region.part(IRect::new(margin, margin, size.x, size.y)),
            grid: [self.fitting(self.region.width, self.frame[0]), self.fitting(self.region.height, self.frame[1])],
            ..self
        }
    }

    const fn fitting(&self, length: u16, frame: u16) -> u16 {
        match (length + self.spacing).saturating_sub(2 * self.margin).checked_div(frame + self.spacing) {
            None | Some(0) => 1,
            Some(count) => count,
        }
    }

    /// Frames in a row.
    pub const fn columns(&self) -> usize {
        self.grid[0] as usize
    }

    /// How many frames there are: at least 1.
    #[expect(clippy::len_without_is_empty, reason = "a sheet is never empty")]
    pub const fn len(&self) -> usize {
        self.columns() * self.grid[1] as usize
    }

    /// The size of one frame.
    pub const fn frame_size(&self) -> IVec2 {
        IVec2::new(self.frame[0] as i32, self.frame[1] as i32)
    }

    /// The whole image, uncut.
    pub const fn whole(&self) -> Sprite<'a> {
        Sprite::new(self.source, self.region)
    }

    /// One frame. Past the last it starts again, so `frame(tick / 6)` animates.
    pub const fn frame(&self, index: usize) -> Sprite<'a> {
        let (row, column) = divide(index as u32, self.grid[0]);
        let (row, mut region) = (divide(row, self.grid[1]).1, self.first);
        region.x += column as u16 * (region.width + self.spacing);
        region.y += row as u16 * (region.height + self.spacing);
        Sprite { pivot: self.pivot, flags: self.flags, ..Sprite::new(self.source, region) }
    }
}

/// The quotient and remainder, without dividing when there is no need.
#[inline(always)]
const fn divide(value: u32, divisor: u16) -> (u32, u32) {
    let divisor = divisor as u32;
    if value < divisor || divisor == 0 { (0, value) } else { (value / divisor, value % divisor) }
}

/// The first frame.
impl<'a> From<Sheet<'a>> for Sprite<'a> {
    #[inline]
    fn from(sheet: Sheet<'a>) -> Self {
        sheet.frame(0)
    }
}

impl core::fmt::Debug for Sheet<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "Sheet({} frames of {}x{})", self.len(), self.frame[0], self.frame[1])
    }
}
