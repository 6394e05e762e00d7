//! From `main` to a platform's loop.

use alloc::boxed::Box;
use core::mem::ManuallyDrop;

use crate::game::Behind;
use crate::{Config, Context, Game};

/// Plays `game` until it quits. On the web it returns at once, and the browser drives the game.
///
/// [`main!`](crate::main) calls this.
#[inline]
pub fn run(config: &'static Config, first_context: fn(&'static Config) -> Context, game: impl Game + 'static) {
    // A game is never dropped, but without `ManuallyDrop` its vtable would link the code for that.
    let game = Box::leak(Box::new(Behind(ManuallyDrop::new(game))));
    #[cfg(feature = "dev")]
    {
        // Development builds make their own, from the options that they are run with.
        let _ = first_context;
        crate::dev::run(config, game);
    }
    #[cfg(not(feature = "dev"))]
    {
        // Out of the optimiser's sight, the constant is copied in one piece and not taken apart into code.
        crate::platform::run(crate::app::App::new(config, core::hint::black_box(first_context)(config), game));
    }
}
