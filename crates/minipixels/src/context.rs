use minipixels_core::input::{Input, Key};
use minipixels_core::math::{IRect, IVec2, Rng};

use crate::audio::Audio;
#[cfg(feature = "dev")]
use crate::dev::LevelRequest;
use crate::{Config, Game, Renderer, Saves, Setup};

/// All that [`Game::update`] may know and do.
#[derive(Clone)]
// In this order, the small fields have short offsets.
#[repr(C)]
pub struct Context {
    /// The length of a tick in seconds. It never varies.
    pub dt: f32,
    /// Random numbers: different on each run, and the same again in its replay.
    pub rng: Rng,
    /// Whether the Escape key quits, which it never does on the web. It starts as [`Config::escape_quits`].
    pub escape_quits: bool,
    /// Effects and music.
    pub audio: Audio,
    /// Values that outlive the game.
    pub saves: Saves,
    pub(crate) quit: bool,
    pub(crate) fullscreen: bool,
    pub(crate) renderer: Renderer,
    pub(crate) renderer_fallback: Option<&'static str>,
    pub(crate) fps: u32,
    pub(crate) tick: u32,
    #[cfg(feature = "dev")]
    pub(crate) level_request: LevelRequest,
    pub(crate) config: &'static Config,
    /// The keyboard, mouse, touch screen and gamepads.
    pub input: Input,
}

/// What a game starts with, but for its seed. As a constant it takes a third of the bytes of the code that would build it.
pub const fn first_context(config: &'static Config) -> Context {
    Context::new(config, 0)
}

impl Context {
    pub(crate) const fn new(config: &'static Config, seed: u64) -> Self {
        Self {
            dt: 1.0 / config.tick_rate as f32,
            rng: Rng::new(seed),
            escape_quits: config.escape_quits,
            audio: Audio::new(config),
            saves: Saves::new(Some(config.id)),
            quit: false,
            fullscreen: config.fullscreen,
            renderer: Renderer::Cpu,
            renderer_fallback: None,
            fps: config.tick_rate,
            tick: 0,
            #[cfg(feature = "dev")]
            level_request: LevelRequest::NONE,
            config,
            input: Input::new(),
        }
    }

    /// A context that starts as `setup` says, and touches nothing outside the game.
    pub(crate) fn isolated(config: &'static Config, setup: &Setup) -> Self {
        let mut cx = Self::new(config, setup.seed);
        cx.audio.offline = true;
        cx.saves = Saves::in_memory(&setup.save);
        #[cfg(feature = "dev")]
        (cx.level_request = LevelRequest::new(setup.level.as_deref()));
        cx
    }

    /// The number of this tick, from 0.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Seconds of game time before this tick.
    pub fn time(&self) -> f32 {
        self.tick as f32 / self.config.tick_rate as f32
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.config.tick_rate
    }

    /// The size of the canvas in pixels.
    pub fn size(&self) -> IVec2 {
        self.config.size
    }

    /// The whole canvas as a rectangle.
    pub fn screen(&self) -> IRect {
        IRect::at(IVec2::ZERO, self.config.size)
    }

    /// Ends the game after this tick. On the web, the page then offers a restart.
    pub fn quit(&mut self) {
        self.quit = true;
    }

    /// Frames drawn in the last second. For display only: it depends on the machine, and a replay does not hold it.
    pub fn fps(&self) -> u32 {
        self.fps
    }

    /// Which of `Gpu` and `Cpu` presents the canvas. For display only.
    pub fn renderer(&self) -> Renderer {
        self.renderer
    }

    /// Why [`Renderer::Auto`] fell back to the CPU, if it did. For display only.
    pub fn renderer_fallback(&self) -> Option<&'static str> {
        self.renderer_fallback
    }

    /// Whether the game fills the screen. For display only.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Enters or leaves full screen, as Alt+Enter and F11 do.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen = fullscreen;
    }

    #[inline]
    pub(crate) fn run_start(&mut self, game: &mut dyn Game) {
        if let Some(preload) = self.config.preload {
            preload();
        }
        game.start(self);
    }

    /// One tick, the same in a window, a headless run and a test.
    #[inline]
    pub(crate) fn run_tick(&mut self, game: &mut dyn Game) {
        // Read first, so that a game that handles Escape by turning this back on does not quit on the same press.
        let escape_quits = crate::platform::ESCAPE_QUITS && self.escape_quits;
        game.update(self);
        self.quit |= escape_quits && self.input.pressed(Key::Escape);
        self.saves.write_if_due(self.tick);
        self.audio.end_tick();
        self.input.end_tick();
        self.tick = self.tick.wrapping_add(1);
    }

    #[inline]
    pub(crate) fn run_shutdown(&mut self, game: &mut dyn Game) {
        game.shutdown(self);
        self.saves.write_if_due(u32::MAX);
    }
}
