//! Lines.

use super::Span;
use crate::graphics::{Canvas, Color};
use crate::math::IVec2;

/// A line from its upper end. It has one pixel for each step along its longer axis, the nearest to the true line.
#[derive(Clone, Copy)]
pub(super) struct Line {
    x: i64,
    y: i64,
    /// 1 if it goes to the right, else -1.
    direction: i64,
    // Below 2³², so that their products fit.
    across: u64,
    down: u64,
}

impl Line {
    /// The same pixels whichever end comes first.
    pub fn new(a: IVec2, b: IVec2) -> Self {
        let (from, to) = if a.y <= b.y { (a, b) } else { (b, a) };
        Self {
            x: from.x.into(),
            y: from.y.into(),
            direction: if to.x < from.x { -1 } else { 1 },
            across: from.x.abs_diff(to.x).into(),
            down: from.y.abs_diff(to.y).into(),
        }
    }

    /// The line's pixels on a row, if it reaches it.
    pub fn span(&self, y: i64) -> Option<Span> {
        let Self { across, down, .. } = *self;
        let row = u64::try_from(y - self.y).ok().filter(|&row| row <= down)?;
        let (first, last) = if down == 0 {
            (0, across)
        } else if down >= across {
            let step = (row * across + down / 2) / down;
            (step, step)
        } else {
            let first_on = |row: u64| (row * across - across / 2).div_ceil(down);
            (if row == 0 { 0 } else { first_on(row) }, if row == down { across } else { first_on(row + 1) - 1 })
        };
        let (first, last) = (self.x + self.direction * first as i64, self.x + self.direction * last as i64);
        Some((first.min(last), first.max(last) + 1))
    }
}

/// How a line moves along one axis, and how many steps from its start lie within the clip.
struct Axis {
    length: u64,
    index_step: usize,
    visible: core::ops::Range<i64>,
}

impl Canvas {
    /// Draws a line, one pixel thick, with both its ends.
    #[inline]
    pub fn line(&mut self, from: impl Into<IVec2>, to: impl Into<IVec2>, color: Color) {
        self.draw_line(from.into(), to.into(), color);
    }

    fn draw_line(&mut self, from: IVec2, to: IVec2, color: Color) {
        self.count_call();
        let (line, clip, pixel) = (Line::new(from, to), self.window.clip, color.to_pixel());
        if line.down == 0 {
            return self.fill_span(line.y, line.span(line.y).unwrap_or_default(), pixel);
        }
        let columns = match line.direction {
            1 => clip.left - line.x..clip.right - line.x,
            _ => line.x + 1 - clip.right..line.x + 1 - clip.left,
        };
        let x = Axis { length: line.across, index_step: line.direction as usize, visible: columns };
        let y = Axis {
            length: line.down,
            index_step: self.image.width.into(),
            visible: clip.top - line.y..clip.bottom - line.y,
        };
        let (long, short) = if line.down >= line.across { (y, x) } else { (x, y) };

        // The first step at which the line has moved `distance` along its short axis.
        let step_reaching = |distance: i64| match distance {
            ..=0 => 0,
            _ if distance as u64 > short.length => long.length as i64 + 1,
            _ => (distance as u64 * long.length - long.length / 2).div_ceil(short.length) as i64,
        };
        let first = long.visible.start.max(step_reaching(short.visible.start));
        let end = long.visible.end.min(step_reaching(short.visible.end));
        if first >= end {
            return;
        }
        let travelled = first as u64 * short.length + long.length / 2;
        let mut index = self
            .index(line.x, line.y)
            .wrapping_add((first as usize).wrapping_mul(long.index_step))
            .wrapping_add(((travelled / long.length) as usize).wrapping_mul(short.index_step));
        let mut error = (travelled % long.length) as i64 - long.length as i64;
        for _ in first..end {
            if let Some(below) = self.image.buffer.get_mut(index) {
                *below = if color.a == 255 { pixel } else { pixel.over(*below) };
            }
            error += short.length as i64;
            // A mask instead of a branch, which could not be predicted.
            let sideways = !(error >> 63);
            error -= long.length as i64 & sideways;
            index = index.wrapping_add(long.index_step).wrapping_add(short.index_step & sideways as usize);
        }
    }
}
