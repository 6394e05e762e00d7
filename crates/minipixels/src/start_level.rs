//! Starting a game in the middle, for `run --level` and the restart key.

use minipixels_core::map::{Level, Levels};

use crate::Context;

impl Context {
    /// The level that `minipixels run --level`, a replay or a restart with F5 asks for. Read it in
    /// [`Game::start`](crate::Game::start).
    ///
    /// A packaged game gets `None`, and so links none of the code that acts on it.
    #[inline]
    pub fn start_level(&mut self) -> Option<&'static str> {
        #[cfg(feature = "dev")]
        return self.level_request.read();
        #[cfg(not(feature = "dev"))]
        None
    }

    /// The one of `levels` that [`start_level`](Self::start_level) names. A wrong name ends the run with a list of them.
    #[inline]
    pub fn start_level_in(&mut self, levels: &'static Levels) -> Option<Level> {
        let level = levels.find(self.start_level()?);
        #[cfg(feature = "dev")]
        if level.is_none() {
            self.level_request.refuse(levels);
        }
        level
    }

    /// Names the level that is being played, so that F5 under `run --watch` restarts there.
    #[inline]
    pub fn set_current_level(&mut self, _name: &str) {
        #[cfg(feature = "dev")]
        self.level_request.current.iter_mut().for_each(|current| current.replace_range(.., _name));
    }
}
