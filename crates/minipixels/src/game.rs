use core::ops::DerefMut;

use minipixels_core::graphics::{Canvas, Counters};

use crate::Context;

/// A game. The engine calls `start`, then `update` at a fixed rate and `draw` after it, and at last `shutdown`.
pub trait Game {
    /// Runs once, before the first tick. The place to bind actions and read saves.
    fn start(&mut self, _cx: &mut Context) {}

    /// Advances the game by one tick of [`Context::dt`] seconds.
    fn update(&mut self, cx: &mut Context);

    /// Draws the game as it stands. A slow machine, a test or a fast-forward may run several ticks between two calls.
    ///
    /// The canvas still holds the last frame.
    fn draw(&self, canvas: &mut Canvas);

    /// Runs once, when the game quits or its window is closed. A browser may close a tab without it.
    fn shutdown(&mut self, _cx: &mut Context) {}
}

/// The game behind a reference or a wrapper, as a game itself.
pub(crate) struct Behind<P>(pub(crate) P);

impl<P: DerefMut<Target: Game>> Game for Behind<P> {
    fn start(&mut self, cx: &mut Context) {
        self.0.start(cx);
    }

    fn update(&mut self, cx: &mut Context) {
        self.0.update(cx);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn shutdown(&mut self, cx: &mut Context) {
        self.0.shutdown(cx);
    }
}

#[inline]
pub(crate) fn draw_frame(game: &dyn Game, canvas: &mut Canvas) {
    canvas.counters = Counters::default();
    game.draw(canvas);
}
