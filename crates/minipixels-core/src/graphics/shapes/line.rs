//! Lines.

use core::hint::select_unpredictable;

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

    /// The line's pixels on each of its rows from `top` down.
    pub fn spans_from(&self, top: i64) -> LineSpans {
        let Self { across, down, .. } = *self;
        let row = (top - self.y).clamp(0, down as i64) as u64;
        // A steep line has one pixel a row. A shallow one runs on until the next row's first.
        let (is_steep, divisor) = (down >= across, down.max(1));
        let dividend = if is_steep { row * across + down / 2 } else { (row + 1) * across - across / 2 - 1 };
        let before = if is_steep || row == 0 { 0 } else { (dividend - across) / divisor + 1 };
        LineSpans {
            line: *self,
            y: self.y + row as i64,
            first: before,
            last: if down == 0 { across } else { dividend / divisor },
            remainder: dividend % divisor,
            step: (across / divisor, across % divisor),
        }
    }

    /// The row below its last.
    #[inline(always)]
    pub fn bottom(&self) -> i64 {
        self.y + self.down as i64 + 1
    }
}

/// Walks down a line without dividing.
pub(super) struct LineSpans {
    line: Line,
    /// The row that comes next.
    pub y: i64,
    first: u64,
    last: u64,
    remainder: u64,
    step: (u64, u64),
}

impl LineSpans {
    #[inline(always)]
    pub fn advance(&mut self) -> Span {
        let Line { x, direction, across, down, .. } = self.line;
        let (first, last) = (self.first as i64, self.last.min(across) as i64);
        let first = if down >= across { last } else { first };
        self.remainder += self.step.1;
        let carry = self.remainder >= down;
        self.remainder -= select_unpredictable(carry, down, 0);
        (self.y, self.first, self.last) = (self.y + 1, self.last + 1, self.last + self.step.0 + u64::from(carry));
        if direction < 0 { (x - last, x - first + 1) } else { (x + first, x + last + 1) }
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
            return self.fill_span(line.y, line.spans_from(line.y).advance(), pixel);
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
