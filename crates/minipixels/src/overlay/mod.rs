//! The debug overlay and `watch!`. They draw on a copy of the canvas, so hashes and captures never hold them.

#[cfg(feature = "print")]
pub(crate) mod watches;

use alloc::boxed::Box;
use alloc::vec::Vec;

use minipixels_core::graphics::{Canvas, Color, Counters, TextStyle};
use minipixels_core::input::Key;
use minipixels_core::label;
use minipixels_core::math::{IRect, IVec2};

use crate::stage::Stage;
use crate::{Context, Renderer};

const GRAPH_FRAMES: usize = 84;
/// The graph is two ticks high.
const GRAPH_HEIGHT: i32 = 16;
const MARGIN: i32 = 2;
const BACKDROP: Color = Color::rgba(0, 0, 0, 176);
const ON_TIME: Color = Color::rgb(96, 224, 112);
const LATE: Color = Color::rgb(255, 88, 72);
const BOX: Color = Color::rgba(255, 64, 224, 208);

pub(crate) struct Overlay {
    /// The game's frame with the overlay on top.
    canvas: Canvas,
    /// Whether anything was drawn on top, and so whether `canvas` is the one to present.
    is_showing: bool,
    shows_statistics: bool,
    pub(crate) paused: bool,
    boxes: Vec<IRect>,
    last_frame: Option<u64>,
    last_tick: u32,
    /// In microseconds, oldest first.
    frame_times: [u32; GRAPH_FRAMES],
}

#[cfg(feature = "dev")]
impl Stage {
    pub(crate) fn overlay(&mut self) -> &mut Overlay {
        self.overlay.get_or_insert_with(|| Overlay::leaked(&self.cx))
    }
}

/// Brings the overlay up to date with the frame that began at `now`.
pub(crate) fn draw(stage: &mut Stage, now: u64) {
    let overlay = stage.overlay.get_or_insert_with(|| Overlay::leaked(&stage.cx));
    let ticks = stage.cx.tick.wrapping_sub(core::mem::replace(&mut overlay.last_tick, stage.cx.tick));
    if ticks > 0 {
        // Under cargo, the session takes this key before the game sees it.
        if stage.cx.config.debug_overlay && stage.cx.input.pressed_within(Key::F3, ticks) {
            overlay.toggle();
        }
        overlay.boxes.clear();
        overlay.boxes.extend(stage.canvas.debug_boxes());
    }
    overlay.frame_times.copy_within(1.., 0);
    overlay.frame_times[GRAPH_FRAMES - 1] = now.saturating_sub(overlay.last_frame.replace(now).unwrap_or(now)) as u32;
    overlay.draw(&stage.canvas, &stage.cx);
    stage.canvas.collect_debug_boxes(overlay.shows_statistics);
}

impl Overlay {
    /// Leaked, so that games without an overlay have no code to drop one.
    fn leaked(cx: &Context) -> &'static mut Self {
        Box::leak(Box::new(Self {
            canvas: Canvas::new(cx.size().x, cx.size().y),
            is_showing: false,
            shows_statistics: cx.config.debug_overlay,
            paused: false,
            boxes: Vec::new(),
            last_frame: None,
            last_tick: 0,
            frame_times: [0; GRAPH_FRAMES],
        }))
    }

    pub(crate) fn toggle(&mut self) {
        self.shows_statistics = !self.shows_statistics;
    }

    /// The canvas to present in place of the game's, if any.
    #[inline]
    pub(crate) fn canvas(&self) -> Option<&Canvas> {
        self.is_showing.then_some(&self.canvas)
    }

    fn draw(&mut self, frame: &Canvas, cx: &Context) {
        self.is_showing = self.shows_statistics || self.paused;
        #[cfg(feature = "print")]
        let watched = watches::Text::current();
        #[cfg(feature = "print")]
        (self.is_showing |= !watched.as_bytes().is_empty());
        if !self.is_showing {
            return;
        }
        self.canvas.clear(Color::BLACK);
        self.canvas.sprite(frame.image(), IVec2::ZERO);
        let mut top = 0;
        if self.shows_statistics {
            self.boxes.iter().for_each(|&rect| self.canvas.rect(rect, BOX));
            self.draw_statistics(frame.counters, cx, &mut top);
        }
        if self.paused {
            self.draw_text(label!("PAUSED AT TICK ", cx.tick).as_bytes(), &mut top);
        }
        #[cfg(feature = "print")]
        self.draw_text(watched.as_bytes(), &mut top);
    }

    fn draw_statistics(&mut self, counters: Counters, cx: &Context, top: &mut i32) {
        let total: u64 = self.frame_times.iter().map(|&time| u64::from(time)).sum();
        let count = self.frame_times.iter().filter(|&&time| time > 0).count() as u64;
        let fps = (count * 1_000_000 + total / 2).checked_div(total).unwrap_or(0);
        let worst = self.frame_times.iter().max().map_or(0, |time| time.div_ceil(1000));
        let renderer = if cx.renderer == Renderer::Gpu { "GPU" } else { "CPU" };
        self.draw_text(label!(fps, " FPS ", renderer, "\nWORST ", worst, " ms").as_bytes(), top);

        let graph = IRect::new(0, *top, GRAPH_FRAMES as i32 + 2 * MARGIN, GRAPH_HEIGHT + MARGIN);
        self.canvas.fill_rect(graph, BACKDROP);
        let tick = 1_000_000 / cx.tick_rate();
        for (x, &time) in (MARGIN..).zip(&self.frame_times) {
            let height = (time.min(2 * tick) * GRAPH_HEIGHT as u32 / (2 * tick)) as i32;
            let color = if time > tick + tick / 2 { LATE } else { ON_TIME };
            self.canvas.fill_rect(IRect::new(x, *top + GRAPH_HEIGHT - height, 1, height), color);
        }
        *top = graph.bottom();

        let Counters { sprites, tiles, draw_calls } = counters;
        self.draw_text(label!("SPRITES ", sprites, "\nTILES ", tiles, "\nCALLS ", draw_calls).as_bytes(), top);
    }

    fn draw_text(&mut self, text: &[u8], top: &mut i32) {
        if text.is_empty() {
            return;
        }
        let style = TextStyle::new(Color::WHITE).wrap(self.canvas.width() - 2 * MARGIN);
        let size = style.measure(text);
        let backdrop = IRect::new(0, *top, size.x.max(GRAPH_FRAMES as i32) + 2 * MARGIN, size.y + 2 * MARGIN);
        self.canvas.fill_rect(backdrop, BACKDROP);
        self.canvas.text(text, (MARGIN, *top + MARGIN), style);
        *top = backdrop.bottom();
    }
}
