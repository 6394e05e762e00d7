//! Rectangles that a frame marks for the debug overlay.

use alloc::vec::Vec;

use super::Canvas;
use super::view::Window;
use crate::math::{IRect, IVec2};

#[derive(Default)]
pub(super) struct DebugBoxes {
    /// A function, so that a game without the overlay links only the test for it.
    collect: Option<fn(&mut Canvas, IRect)>,
    rects: Vec<IRect>,
}

impl Canvas {
    /// Marks a collision box, which the debug overlay outlines. It draws nothing, and is free while the overlay is off.
    #[inline]
    pub fn debug_box(&mut self, rect: impl Into<IRect>) {
        if let Some(collect) = self.debug_boxes.collect {
            collect(self, rect.into());
        }
    }

    #[inline(always)]
    pub(crate) fn collects_debug_boxes(&self) -> bool {
        self.debug_boxes.collect.is_some()
    }

    /// Forgets the marked boxes, and says whether to keep those marked from now on. The overlay calls this.
    pub fn collect_debug_boxes(&mut self, collect: bool) {
        self.debug_boxes.rects.clear();
        self.debug_boxes.collect = collect.then_some(keep_if_visible);
    }

    /// The visible boxes that have been marked, in the coordinates of the whole canvas.
    pub fn debug_boxes(&self) -> &[IRect] {
        &self.debug_boxes.rects
    }
}

fn keep_if_visible(canvas: &mut Canvas, rect: IRect) {
    let visible = canvas.visible();
    if rect.overlaps(visible) {
        let first = Window::whole(canvas.size()).index(0, 0);
        let (corner, width) = ((canvas.index(visible.x.into(), visible.y.into()) - first) as i32, canvas.width());
        canvas.debug_boxes.rects.push(rect.moved(IVec2::new(corner % width, corner / width) - visible.position()));
    }
}
