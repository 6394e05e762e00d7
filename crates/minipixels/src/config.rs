use minipixels_core::graphics::ScaleMode;
use minipixels_core::math::IVec2;
use minipixels_core::time::Clock;

use crate::overlay;
use crate::stage::Stage;
use crate::title::{Title, WriteTitle};

/// The longest side of a canvas.
const MAX_SIDE: i32 = 8192;

/// What puts the finished canvas on the screen. The game itself is always drawn by the CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Renderer {
    /// `Gpu` where it works, else `Cpu`.
    #[default]
    Auto,
    /// OpenGL, with vsync.
    Gpu,
    /// The system's own way to copy pixels to a window.
    Cpu,
}

/// A game's settings. `minipixels.json` generates one as `assets::CONFIG`.
///
/// Every method is `const`, so a value out of range is a compile error in [`main!`](crate::main).
#[derive(Clone, Copy, Debug)]
pub struct Config {
    pub(crate) title: &'static str,
    pub(crate) id: &'static str,
    pub(crate) size: IVec2,
    pub(crate) tick_rate: u32,
    pub(crate) voices: u8,
    pub(crate) scale: u8,
    pub(crate) scale_mode: ScaleMode,
    pub(crate) renderer: Renderer,
    pub(crate) smooth: bool,
    pub(crate) fullscreen: bool,
    pub(crate) escape_quits: bool,
    pub(crate) show_cursor: bool,
    pub(crate) keys_and_pads_only: bool,
    pub(crate) touch_pad: bool,
    pub(crate) debug_overlay: bool,
    /// A function, so that games without the overlay or `watch!` link none of it.
    pub(crate) draw_overlay: Option<fn(&mut Stage, u64)>,
    pub(crate) preload: Option<fn()>,
    pub(crate) write_title: Option<WriteTitle>,
}

impl Config {
    /// A game with a canvas of `width` by `height` pixels, each from 1 to 8,192.
    pub const fn new(title: &'static str, width: i32, height: i32) -> Self {
        assert!(
            width >= 1 && width <= MAX_SIDE && height >= 1 && height <= MAX_SIDE,
            "each side of the canvas must be from 1 to 8192 pixels"
        );
        Self {
            title,
            id: title,
            size: IVec2::new(width, height),
            tick_rate: 60,
            voices: 32,
            scale: 0,
            scale_mode: ScaleMode::Integer,
            renderer: Renderer::Auto,
            smooth: false,
            fullscreen: false,
            escape_quits: true,
            show_cursor: true,
            keys_and_pads_only: false,
            touch_pad: true,
            debug_overlay: false,
            draw_overlay: None,
            preload: None,
            write_title: None,
        }
        .fps_in_title(cfg!(debug_assertions))
        .debug_overlay(false)
    }

    /// The name under which saves are kept. The default is the title.
    ///
    /// Characters that a file name cannot hold are escaped. Once players have saves, never change it.
    pub const fn id(mut self, id: &'static str) -> Self {
        self.id = id;
        self
    }

    /// Ticks a second, from 1 to 1,000. The default is 60.
    pub const fn tick_rate(mut self, rate: u32) -> Self {
        assert!(rate >= 1 && rate <= Clock::MAX_RATE, "the tick rate must be from 1 to 1000");
        self.tick_rate = rate;
        self
    }

    /// How many effects can play at once, from 1 to 128, besides the music. The default is 32.
    pub const fn voices(mut self, count: u8) -> Self {
        assert!(count >= 1 && count <= crate::audio::Voices::MAX_COUNT, "the count of voices must be from 1 to 128");
        self.voices = count;
        self
    }

    /// Screen pixels to a canvas pixel in the first window, lowered until that fits. The default, 0, is the most that fit.
    pub const fn scale(mut self, scale: u8) -> Self {
        self.scale = scale;
        self
    }

    /// How the canvas fills the window. The default is [`ScaleMode::Integer`].
    pub const fn scale_mode(mut self, mode: ScaleMode) -> Self {
        self.scale_mode = mode;
        self
    }

    /// Whether scaling blends neighbouring pixels. Off by default.
    pub const fn smooth(mut self, smooth: bool) -> Self {
        self.smooth = smooth;
        self
    }

    /// What presents the canvas. The default is [`Renderer::Auto`].
    pub const fn renderer(mut self, renderer: Renderer) -> Self {
        self.renderer = renderer;
        self
    }

    /// Whether the game starts in full screen. Off by default.
    pub const fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.fullscreen = fullscreen;
        self
    }

    /// Whether the Escape key quits, which it never does on the web. On by default.
    pub const fn escape_quits(mut self, quits: bool) -> Self {
        self.escape_quits = quits;
        self
    }

    /// Whether the system's mouse pointer shows over the game. On by default.
    pub const fn show_cursor(mut self, show: bool) -> Self {
        self.show_cursor = show;
        self
    }

    /// Whether to ignore the mouse, touches and typed text, which leaves out their code. Off by default.
    ///
    /// A web page's on-screen pad still works.
    pub const fn keys_and_pads_only(mut self, only: bool) -> Self {
        self.keys_and_pads_only = only;
        self
    }

    /// Whether a web page on a touch screen shows a gamepad for the default actions. On by default.
    pub const fn touch_pad(mut self, show: bool) -> Self {
        self.touch_pad = show;
        self
    }

    /// Whether the window's title shows the frame rate. On by default in debug builds.
    pub const fn fps_in_title(mut self, show: bool) -> Self {
        self.write_title = if show { Some(Title::with_fps) } else { None };
        self
    }

    /// Whether the debug overlay shows from the start, in a packaged game too. F3 toggles it, as in every debug build.
    pub const fn debug_overlay(mut self, show: bool) -> Self {
        self.debug_overlay = show;
        self.draw_overlay = if show || cfg!(feature = "print") { Some(overlay::draw) } else { None };
        self
    }

    /// A function to run before [`Game::start`](crate::Game::start). The generated one decodes the assets.
    pub const fn preload(mut self, preload: fn()) -> Self {
        self.preload = Some(preload);
        self
    }
}
