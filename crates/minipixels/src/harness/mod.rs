//! Plays a game without a window, for tests and searches.

mod input;
mod log;
mod random;
#[cfg(feature = "dev")]
mod references;
mod replays;
mod search;
mod sound;

use alloc::boxed::Box;

use log::Log;
use minipixels_core::graphics::{Canvas, Image};
use minipixels_core::math::IVec2;
use replays::or_panic;

use crate::game::draw_frame;
use crate::replay::{Feed, Player};
use crate::{Config, Context, Game, ReplayError, Setup};

/// Runs a game tick by tick under plain `cargo test`, with no window, sound device or real save.
///
/// ```
/// # use minipixels::prelude::*;
/// # #[derive(Default)]
/// # struct Walker { x: i32 }
/// # impl Game for Walker {
/// #     fn update(&mut self, cx: &mut Context) { self.x += cx.input.axis(Action::Left, Action::Right); }
/// #     fn draw(&self, _: &mut Canvas) {}
/// # }
/// let mut harness = minipixels::Harness::new(Config::new("Walker", 64, 64), Walker::default());
/// harness.hold(Action::Right).step(30);
/// assert_eq!(harness.game().x, 30);
/// ```
///
/// It draws only when asked for the screen, so stepping costs no more than the game's `update`. If the game is
/// `Clone`, so is the harness: a search over inputs clones it at each branch.
pub struct Harness<G> {
    game: G,
    cx: Context,
    screen: Screen,
    draws_every_tick: bool,
    player: Option<Player>,
    log: Log,
}

#[derive(Default)]
struct Screen {
    /// Made on first use, which keeps a search's clones small.
    canvas: Option<Canvas>,
    is_current: bool,
}

impl Screen {
    fn draw(&mut self, game: &dyn Game, size: IVec2) -> &Canvas {
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(size.x, size.y));
        if !core::mem::replace(&mut self.is_current, true) {
            draw_frame(game, canvas);
        }
        canvas
    }
}

impl<G: Clone> Clone for Harness<G> {
    fn clone(&self) -> Self {
        let mut screen = Screen::default();
        if let (true, Some(canvas)) = (self.draws_every_tick, &self.screen.canvas) {
            let copy = screen.canvas.insert(Canvas::new(canvas.width(), canvas.height()));
            copy.sprite(canvas.image(), IVec2::ZERO);
            screen.is_current = self.screen.is_current;
        }
        let Self { game, cx, draws_every_tick, player, log, .. } = self;
        let (game, cx, player, log) = (game.clone(), cx.clone(), player.clone(), log.clone());
        Self { game, cx, screen, draws_every_tick: *draws_every_tick, player, log }
    }
}

impl<G: Game> Harness<G> {
    /// Starts `game` with seed 0 and no save.
    pub fn new(config: Config, game: G) -> Self {
        Self::with_setup(config, game, Setup::default())
    }

    /// Starts `game` with a seed, a level and a save of your choice.
    ///
    /// # Panics
    /// If the game has no such level.
    #[track_caller]
    pub fn with_setup(config: Config, game: G, setup: Setup) -> Self {
        let harness = Self::start(config, game, setup);
        #[cfg(feature = "dev")]
        if let Err(message) = harness.cx.level_request.check() {
            panic!("{message}");
        }
        harness
    }

    pub(crate) fn start(config: Config, mut game: G, setup: Setup) -> Self {
        let mut cx = Context::isolated(Box::leak(Box::new(config)), &setup);
        cx.run_start(&mut game);
        Self { game, cx, screen: Screen::default(), draws_every_tick: false, player: None, log: Log::new(setup) }
    }

    /// Shuts this game down and starts `game` with its saves, as a player does on the next day.
    pub fn restart(&mut self, game: G) -> &mut Self {
        self.shutdown();
        let setup = Setup { save: self.cx.saves.to_file().unwrap_or_default().into(), ..self.log.setup().clone() };
        *self = Self::with_setup(*self.cx.config, game, setup);
        self
    }

    /// Runs `ticks` ticks, or fewer if the game quits.
    ///
    /// # Panics
    /// If a [queued](Self::queue) replay names an unknown action or its hashes differ.
    #[track_caller]
    pub fn step(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            if !self.cx.quit {
                or_panic(self.run_tick().and_then(|()| self.check_hash()));
            }
        }
        self
    }

    /// Runs until `done` is true of the game.
    ///
    /// # Panics
    /// If it is still false after `max_ticks` ticks.
    #[track_caller]
    pub fn step_until(&mut self, max_ticks: u32, mut done: impl FnMut(&G) -> bool) -> &mut Self {
        let reached = done(&self.game) || (0..max_ticks).any(|_| done(&self.step(1).game));
        assert!(reached, "the condition is still false after {max_ticks} ticks");
        self
    }

    /// Draws after each tick from now on, as a window does. For games whose `draw` builds on the last frame.
    pub fn draw_every_tick(&mut self) -> &mut Self {
        self.draws_every_tick = true;
        self
    }

    /// The game, to read its state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, to put it into the state under test.
    pub fn game_mut(&mut self) -> &mut G {
        self.screen.is_current = false;
        &mut self.game
    }

    /// What the game's `update` gets: its input, saves and random numbers.
    pub fn context(&mut self) -> &mut Context {
        &mut self.cx
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u32 {
        self.cx.tick
    }

    /// Whether the game has asked to quit, or Escape has.
    pub fn has_quit(&self) -> bool {
        self.cx.quit
    }

    /// The canvas as the game draws it now, with its counters.
    pub fn canvas(&mut self) -> &Canvas {
        self.screen.draw(&self.game, self.cx.size())
    }

    /// The picture as the game draws it now.
    pub fn screen(&mut self) -> &Image {
        self.canvas().image()
    }

    /// The frame hash, which `minipixels run --headless` also prints.
    pub fn hash(&mut self) -> u64 {
        self.screen().hash()
    }

    /// Panics, naming both hashes, unless the frame hash is `expected`.
    #[track_caller]
    pub fn assert_hash(&mut self, expected: u64) -> &mut Self {
        let (actual, tick) = (self.hash(), self.cx.tick);
        assert!(actual == expected, "the frame hash at tick {tick} is {actual:#018x}, not {expected:#018x}");
        self
    }

    pub(crate) fn run_tick(&mut self) -> Result<(), ReplayError> {
        self.feed_replay()?;
        self.cx.run_tick(&mut self.game);
        self.screen.is_current = false;
        if self.draws_every_tick {
            self.canvas();
        }
        Ok(())
    }

    pub(crate) fn shutdown(&mut self) {
        self.cx.run_shutdown(&mut self.game);
    }

    fn feed<T>(&mut self, give: impl FnOnce(&mut Feed<'_>, Option<&mut Player>) -> T) -> T {
        let record = &mut |event| self.log.push(self.cx.tick, event);
        give(&mut Feed { input: &mut self.cx.input, record }, self.player.as_mut())
    }
}
