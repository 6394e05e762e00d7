//! Lines.

use core::hint::select_unpredictable;
use core::ops::Range;

use crate::graphics::{Canvas, Color, Pixel};
use crate::math::IVec2;

/// A line from its upper end. It has one pixel for each step along its longer axis, the nearest to the true line.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub x: i64,
    pub y: i64,
    /// 1 if it goes to the right, else -1.
    pub direction: i64,
    // Below 2³², so that their products fit.
    pub across: u64,
    pub down: u64,
}

/// The upper point first.
#[inline(always)]
pub(super) fn downward(a: IVec2, b: IVec2) -> (IVec2, IVec2) {
    if a.y <= b.y { (a, b) } else { (b, a) }
}

impl Line {
    /// The same pixels whichever end comes first.
    #[inline(always)]
    pub fn new(a: IVec2, b: IVec2) -> Self {
        let (from, to) = downward(a, b);
        Self {
            x: from.x.into(),
            y: from.y.into(),
            direction: if to.x < from.x { -1 } else { 1 },
            across: from.x.abs_diff(to.x).into(),
            down: from.y.abs_diff(to.y).into(),
        }
    }
}

/// How a line moves along one axis.
#[derive(Clone, Copy)]
struct Axis {
    length: u64,
    index_step: usize,
}

impl Canvas {
    /// Draws a line, one pixel thick, with both its ends.
    #[inline]
    pub fn line(&mut self, from: impl Into<IVec2>, to: impl Into<IVec2>, color: Color) {
        self.draw_line(from.into(), to.into(), color.to_pixel());
    }

    #[inline(never)]
    fn draw_line(&mut self, from: IVec2, to: IVec2, pixel: Pixel) {
        self.count_call();
        let (line, clip) = (Line::new(from, to), &self.window.clip);
        if line.down == 0 {
            return self.fill_span(line.y, (from.x.min(to.x).into(), i64::from(from.x.max(to.x)) + 1), pixel);
        }
        let x = Axis { length: line.across, index_step: line.direction as usize };
        let y = Axis { length: line.down, index_step: self.image.width.into() };
        let is_steep = line.down >= line.across;
        let (long, short) = select_unpredictable(is_steep, (y, x), (x, y));
        let mut trace =
            Trace { long, short, index: self.index(line.x, line.y), error: long.length / 2, steps: long.length + 1 };
        if !(clip.contains(from.x.into(), from.y.into()) && clip.contains(to.x.into(), to.y.into())) {
            let columns = match line.direction {
                1 => clip.left - line.x..clip.right - line.x,
                _ => line.x + 1 - clip.right..line.x + 1 - clip.left,
            };
            let rows = clip.top - line.y..clip.bottom - line.y;
            trace = if is_steep { trace.clipped(rows, columns) } else { trace.clipped(columns, rows) };
        }
        if pixel.alpha() == 255 {
            trace.run(&mut self.image.buffer, |_| pixel);
        } else {
            trace.run(&mut self.image.buffer, |below| pixel.over(below));
        }
    }
}

/// The pixels of a line, as indices.
#[derive(Clone, Copy)]
struct Trace {
    long: Axis,
    short: Axis,
    index: usize,
    /// How far it is towards the next step along the short axis, out of the long one's length.
    error: u64,
    steps: u64,
}

impl Trace {
    /// The part of a whole line that is within these distances from its start.
    #[inline(never)]
    fn clipped(self, along_long: Range<i64>, along_short: Range<i64>) -> Self {
        let Self { long, short, index, .. } = self;
        // The first step at which the line has moved `distance` along its short axis.
        let step_reaching = |distance: i64| match distance {
            ..=0 => 0,
            _ if distance as u64 > short.length => long.length as i64 + 1,
            _ => (distance as u64 * long.length - long.length / 2).div_ceil(short.length) as i64,
        };
        let first = along_long.start.max(step_reaching(along_short.start));
        let end = along_long.end.min(step_reaching(along_short.end));
        if first >= end {
            return Self { steps: 0, ..self };
        }
        let travelled = first as u64 * short.length + long.length / 2;
        let index = index
            .wrapping_add((first as usize).wrapping_mul(long.index_step))
            .wrapping_add(((travelled / long.length) as usize).wrapping_mul(short.index_step));
        Self { index, error: travelled % long.length, steps: (end - first) as u64, ..self }
    }

    #[inline(always)]
    fn run(self, buffer: &mut [Pixel], put: impl Fn(Pixel) -> Pixel) {
        let Self { long, short, mut index, error, mut steps } = self;
        // As fractions of 2⁶⁴, so that a carry is a step aside. A double is exact enough to cross any canvas.
        let unit = (1u64 << 63) as f64 / long.length as i64 as f64;
        let (mut error, slope) = (
            ((error as i64 as f64 + 0.5) * unit) as i64 as u64 * 2,
            (short.length as i64 as f64 * unit) as i64 as u64 * 2,
        );
        let diagonal = long.index_step.wrapping_add(short.index_step);
        if steps == 0 {
            return;
        }
        while let Some(below) = buffer.get_mut(index) {
            *below = put(*below);
            let carry;
            (error, carry) = error.overflowing_add(slope);
            index = index.wrapping_add(select_unpredictable(carry, diagonal, long.index_step));
            steps -= 1;
            if steps == 0 {
                return;
            }
        }
    }
}
