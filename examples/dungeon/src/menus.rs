//! The title, pause, options and result screens.

use minipixels::prelude::*;

use crate::look::{self, ASH, GOLD, HEADING, INK, MIDDLE, SCREEN, TEXT};
use crate::{Dungeon, FADE_SECONDS, Screen, assets, options};

const PANEL_MARGIN: i32 = 9;
const LINE: i32 = 12;
const HEADING_HEIGHT: i32 = 23;
const LOGO_Y: i32 = 36;
const PORTRAIT_FEET_Y: i32 = 146;
const PORTRAIT_OFFSET: i32 = 106;

/// The y of a screen's first row, and the width of its rows.
fn layout(screen: Screen) -> (i32, i32) {
    match screen {
        Screen::Options => (41, 170),
        Screen::Result => (106, 170),
        _ => (86, 96),
    }
}

impl Dungeon {
    pub fn update_menu(&mut self, screen: Screen, cx: &mut Context) {
        let (top, width) = layout(screen);
        (self.menu.top, self.menu.width) = (ivec2(MIDDLE, top), width);
        if screen == Screen::Options {
            if options::update(&mut self.menu, cx) {
                self.scenes.pop();
            }
            return;
        }

        let mut rows = self.menu.update(&mut cx.input);
        if screen == Screen::Pause {
            if rows.button("Resume") || rows.back() {
                self.scenes.pop();
            }
        } else if rows.button(if screen == Screen::Title { "Descend" } else { "Play again" }) {
            self.scenes.fade(FADE_SECONDS).reset(Screen::Play);
        }
        if screen != Screen::Result && rows.button("Options") {
            self.scenes.push(Screen::Options);
        }
        let has_left = rows.button(if screen == Screen::Title { "Quit" } else { "To the title" });
        if rows.moved() {
            cx.audio.play(assets::MENU_SOUND);
        }
        if has_left && screen == Screen::Title {
            cx.quit();
        } else if has_left {
            self.scenes.fade(FADE_SECONDS).reset(Screen::Title);
        }
    }

    pub fn draw_menu(&self, screen: Screen, canvas: &mut Canvas) {
        canvas.fill_rect(SCREEN, INK.opacity(if screen == Screen::Title { 0.75 } else { 0.6 }));
        match screen {
            Screen::Title => self.draw_title(canvas),
            Screen::Result => self.draw_result(canvas),
            Screen::Options => self.draw_panel("Options", 0, canvas),
            _ => self.draw_panel("Paused", 0, canvas),
        }
        self.menu.draw(canvas);
    }

    /// Frames the menu, with a heading and `gap` pixels of room below it.
    fn draw_panel(&self, heading: &str, gap: i32, canvas: &mut Canvas) {
        let rows = self.menu.rect();
        let inside = IRect { y: rows.y - HEADING_HEIGHT - gap, h: rows.h + HEADING_HEIGHT + gap, ..rows };
        canvas.panel(assets::PANEL_FRAME, inside.grown(PANEL_MARGIN));
        canvas.text(heading, (MIDDLE, inside.y), HEADING);
    }

    fn draw_title(&self, canvas: &mut Canvas) {
        canvas.sprite(assets::LOGO.centered(), (MIDDLE, LOGO_Y));
        canvas.text("Put the old king back to bed", (MIDDLE, LOGO_Y + 20), TEXT.color(ASH).centered());
        for (sheet, clip, side) in [(assets::WIZARD, assets::WIZARD_IDLE, -1), (assets::KING, assets::KING_FLOAT, 1)] {
            let sprite = sheet.frame(clip.frame_at(self.seconds));
            let (feet, size) = (ivec2(MIDDLE + side * PORTRAIT_OFFSET, PORTRAIT_FEET_Y), sprite.size());
            look::draw_glow(canvas, (feet - ivec2(0, size.y)).into(), 1.0);
            canvas.sprite(sprite.pivot(size.x / 2, size.y).scale(2.0), feet);
        }
        let rows = self.menu.rect();
        canvas.panel(assets::PANEL_FRAME, rows.grown(PANEL_MARGIN));
        let best = label!("High score ", self.high_score);
        canvas.text(best, (MIDDLE, rows.bottom() + 16), TEXT.color(GOLD).centered());
        canvas.text("Aim with the mouse. Dash through danger.", (MIDDLE, SCREEN.h - 16), TEXT.color(ASH).centered());
    }

    fn draw_result(&self, canvas: &mut Canvas) {
        let (state, gap) = (self.stage.state(), 3 * LINE);
        self.draw_panel(if state.has_won { "Victory!" } else { "Snuffed out" }, gap, canvas);
        let y = self.menu.top.y - gap + 2;
        let record =
            if self.is_new_record { label!("New high score!") } else { label!("High score ", self.high_score) };
        canvas.text(label!("Score ", state.score), (MIDDLE, y), TEXT.centered());
        canvas.text(record, (MIDDLE, y + LINE), TEXT.color(GOLD).centered());
    }
}
