use minipixels_core::graphics::Canvas;

use crate::game::draw_frame;
use crate::overlay::Overlay;
use crate::{Context, Game};

/// A game in a window, with all that it reads and draws on.
#[repr(C)]
pub(crate) struct Stage {
    pub(crate) game: &'static mut dyn Game,
    pub(crate) overlay: Option<&'static mut Overlay>,
    pub(crate) canvas: Canvas,
    pub(crate) cx: Context,
}

impl Stage {
    /// Runs `ticks` ticks, or fewer if the game quits, then draws.
    #[inline]
    pub(crate) fn advance(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if !self.cx.quit {
                self.run_tick();
            }
        }
        self.draw();
    }

    #[inline]
    pub(crate) fn run_tick(&mut self) {
        #[cfg(feature = "print")]
        crate::overlay::watches::clear();
        self.cx.run_tick(self.game);
    }

    #[inline]
    pub(crate) fn draw(&mut self) {
        draw_frame(self.game, &mut self.canvas);
    }
}
