//! The loop, apart from any system.

use minipixels_core::graphics::{Canvas, Viewport};
use minipixels_core::input::{Button, Event, Key};
use minipixels_core::math::{IRect, IVec2};
use minipixels_core::time::Clock;

use crate::stage::Stage;
use crate::title::Title;
use crate::{Config, Context, Game, Renderer};

/// A running game, as a platform sees it. Every decision that platforms share is made here.
// In this order, the small fields have short offsets.
#[repr(C)]
pub(crate) struct App {
    #[cfg(feature = "dev")]
    pub(crate) session: Option<crate::dev::Session>,
    clock: Clock,
    started: bool,
    alt_held: bool,
    /// Whether a full-screen key is down, so that its auto-repeat does not toggle again.
    toggle_held: bool,
    stage: Stage,
    title: Title,
}

#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "the browser sizes the window and paces the frames"))]
impl App {
    #[inline(always)]
    pub(crate) fn new(config: &Config, cx: Context, game: &'static mut dyn Game) -> Self {
        Self {
            #[cfg(feature = "dev")]
            session: None,
            clock: Clock::new(config.tick_rate),
            started: false,
            alt_held: false,
            toggle_held: false,
            title: Title::EMPTY,
            stage: Stage { game, overlay: None, canvas: Canvas::new(config.size.x, config.size.y), cx },
        }
    }

    pub(crate) fn config(&self) -> &'static Config {
        cfg_select! {
            all(feature = "packaged", not(feature = "dev")) => { &crate::platform::MINIPIXELS_CONFIG }
            _ => { self.stage.cx.config }
        }
    }

    /// The first window's inner size on a screen of this size, in physical pixels.
    #[inline]
    pub(crate) fn window_size(&self, screen: IVec2) -> IVec2 {
        // An eighth is left for the window's frame and the system's panels, whose sizes not every system tells.
        let available = screen - IVec2::new(screen.x >> 3, screen.y >> 3);
        let Config { size, scale, .. } = *self.config();
        let limit = if scale == 0 { i32::MAX } else { scale.into() };
        let fits = |scale: i32| scale <= limit && size.x * scale <= available.x && size.y * scale <= available.y;
        let mut scale = 1;
        while fits(scale + 1) {
            scale += 1;
        }
        (size * scale).min(available)
    }

    /// Where the canvas lies in a window of this inner size: for presenting, and for mapping the mouse.
    pub(crate) fn viewport(&self, window_size: IVec2) -> Viewport {
        Viewport::new(self.config().size, window_size, self.config().scale_mode)
    }

    /// Where the window was before a reload (outer position, inner size), to open it there again.
    pub(crate) fn last_window(&self) -> Option<IRect> {
        #[cfg(feature = "dev")]
        return self.session.as_ref()?.last_window();
        #[cfg(not(feature = "dev"))]
        None
    }

    /// Tells the window's outer position and inner size, at the start and whenever they change outside full screen.
    #[cfg_attr(all(windows, not(feature = "dev")), allow(dead_code, reason = "only reloading needs it"))]
    pub(crate) fn set_window(&mut self, _placement: IRect) {
        #[cfg(feature = "dev")]
        self.session.iter().for_each(|session| session.set_window(_placement));
    }

    /// Tells which presenter runs and, after a fall-back, why.
    pub(crate) fn set_renderer(&mut self, renderer: Renderer, fallback: Option<&'static str>) {
        self.stage.cx.renderer = renderer;
        self.stage.cx.renderer_fallback = fallback;
    }

    /// Whether the window should fill the screen. Compare after each frame.
    pub(crate) fn is_fullscreen(&self) -> bool {
        self.stage.cx.fullscreen
    }

    /// Tells that the system or the browser entered or left full screen by itself.
    #[cfg_attr(windows, allow(dead_code, reason = "Windows never does that"))]
    pub(crate) fn set_fullscreen(&mut self, fullscreen: bool) {
        self.stage.cx.fullscreen = fullscreen;
    }

    /// The window's title as UTF-8, if it has to change. It starts as the configured one.
    #[inline]
    pub(crate) fn new_title(&mut self) -> Option<&[u8]> {
        let config = self.config();
        config.write_title?(&mut self.title, config.title, self.clock.fps())
    }

    /// Takes in one event. Call it with the variant in sight: it is inlined, so that only that arm is linked.
    #[inline(always)]
    pub(crate) fn event(&mut self, event: Event) {
        match event {
            Event::Button(button, down) if self.toggles_fullscreen(button, down) => return,
            Event::Button(button, _) if self.config().keys_and_pads_only && !button.is_key() && !button.is_pad() => {
                return;
            }
            Event::MouseMove(_) | Event::Wheel(_) | Event::Touch { .. } | Event::Text(_)
                if self.config().keys_and_pads_only =>
            {
                return;
            }
            Event::Focus(_) => (self.alt_held, self.toggle_held) = (false, false),
            _ => {}
        }
        #[cfg(feature = "dev")]
        if let Some(session) = &mut self.session {
            return session.event(&mut self.stage, event);
        }
        self.stage.cx.input.apply(event);
    }

    /// Handles Alt+Enter and F11, which the game does not see.
    fn toggles_fullscreen(&mut self, button: Button, down: bool) -> bool {
        if button == Key::LeftAlt.into() || button == Key::RightAlt.into() {
            self.alt_held = down;
        }
        let toggles = button == Key::F11.into() || button == Key::Enter.into() && (self.alt_held || self.toggle_held);
        if toggles {
            self.stage.cx.fullscreen ^= down && !self.toggle_held;
            self.toggle_held = down;
        }
        toggles && down
    }

    /// Runs the ticks that are due at `now` (microseconds from any start), then draws. Returns whether it drew.
    pub(crate) fn frame(&mut self, now: u64) -> bool {
        if !core::mem::replace(&mut self.started, true) {
            #[cfg(not(feature = "dev"))]
            (self.stage.cx.rng = minipixels_core::math::Rng::new(crate::platform::entropy()));
            self.stage.cx.run_start(self.stage.game);
            self.clock.start(now);
        }
        let ticks = self.clock.advance(now);
        if ticks == 0 {
            return false;
        }
        self.stage.cx.fps = self.clock.fps();
        self.advance(ticks);
        if let Some(draw_overlay) = self.config().draw_overlay {
            draw_overlay(&mut self.stage, now);
        }
        true
    }

    #[inline]
    fn advance(&mut self, ticks: u32) {
        #[cfg(feature = "dev")]
        if let Some(session) = &mut self.session {
            return session.advance(&mut self.stage, ticks);
        }
        self.stage.advance(ticks);
    }

    /// What to present.
    pub(crate) fn canvas(&self) -> &Canvas {
        let overlay = self.config().draw_overlay.and(self.stage.overlay.as_ref());
        overlay.and_then(|overlay| overlay.canvas()).unwrap_or(&self.stage.canvas)
    }

    /// Microseconds to sleep before the next frame. Ask after presenting, with a fresh `now`, with or without vsync.
    pub(crate) fn time_to_next_frame(&self, now: u64) -> u32 {
        self.clock.time_to_next_tick(now)
    }

    pub(crate) fn should_quit(&self) -> bool {
        self.stage.cx.quit
    }

    /// Writes a save that is waiting for its turn. A hidden page gets no ticks, and may be closed without notice.
    #[cfg(target_family = "wasm")]
    pub(crate) fn write_saves(&mut self) {
        self.stage.cx.saves.write_if_due(u32::MAX);
    }

    /// Call once, when the game has quit or its window is closed.
    pub(crate) fn shutdown(&mut self) {
        if self.started {
            self.stage.cx.run_shutdown(self.stage.game);
        }
        #[cfg(feature = "dev")]
        self.session.iter_mut().for_each(|session| session.finish(&self.stage));
    }
}

#[cfg(test)]
mod tests;
