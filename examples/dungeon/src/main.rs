//! Ember Crypt: a wizard fights through five rooms, seen from above, aiming with the mouse.

#![no_std]

mod enemies;
mod hud;
mod look;
mod menus;
mod options;
mod props;
mod shots;
mod stage;
#[cfg(test)]
mod tests;
mod wizard;

use minipixels::prelude::*;
use stage::Stage;

minipixels::assets!();

const FADE_SECONDS: f32 = 0.5;
const HIGH_SCORE_KEY: &str = "high score";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Screen {
    Title,
    Options,
    Play,
    Pause,
    Result,
}

struct Dungeon {
    scenes: Scenes<Screen>,
    /// The screen that ran last, and so the one whose rows the menu holds.
    shown: Screen,
    menu: Menu,
    stage: Stage,
    /// Where each run begins. `minipixels run --level` changes it.
    first_room: Level,
    high_score: u32,
    is_new_record: bool,
    pointer: IVec2,
    seconds: f32,
}

impl Dungeon {
    fn new() -> Self {
        Self {
            scenes: Scenes::new(Screen::Title),
            shown: Screen::Title,
            menu: Menu::new(IVec2::ZERO, 0).style(look::MENU),
            stage: Stage::new(levels::FIRST),
            first_room: levels::FIRST,
            high_score: 0,
            is_new_record: false,
            pointer: IVec2::ZERO,
            seconds: 0.0,
        }
    }

    fn play(&mut self, cx: &mut Context) {
        if self.scenes.just_entered() {
            self.stage = Stage::new(self.first_room);
            self.is_new_record = false;
        }
        self.stage.update(cx);
        cx.set_current_level(self.stage.state().rooms.room().level.name());
        // Saved as it grows, so that closing the window loses nothing.
        if self.stage.state().score > self.high_score {
            (self.high_score, self.is_new_record) = (self.stage.state().score, true);
            cx.saves.set(HIGH_SCORE_KEY, self.high_score);
        }
        if self.stage.is_over() {
            self.scenes.overlay(Screen::Result);
        } else if cx.input.pressed(Action::Escape) || !cx.input.has_focus() {
            self.scenes.overlay(Screen::Pause);
        }
    }
}

impl Game for Dungeon {
    fn start(&mut self, cx: &mut Context) {
        self.high_score = cx.saves.get(HIGH_SCORE_KEY).unwrap_or(0);
        options::load(cx);
        cx.audio.play_music(assets::THEME);
        if let Some(level) = cx.start_level_in(&levels::ALL) {
            self.first_room = level;
            self.scenes.reset(Screen::Play);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        (self.pointer, self.seconds) = (cx.input.mouse(), cx.time());
        let Some(screen) = self.scenes.update(cx.dt) else { return };
        if screen != self.shown {
            self.shown = screen;
            self.menu.reset();
        }
        match screen {
            Screen::Play => self.play(cx),
            _ => self.update_menu(screen, cx),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.stage.draw_room(canvas);
        if self.shown != Screen::Title && self.shown != Screen::Options {
            self.stage.draw_entities(canvas);
        }
        match self.shown {
            Screen::Play => hud::draw(&self.stage, canvas),
            screen => self.draw_menu(screen, canvas),
        }
        self.scenes.draw_fade(canvas);
        canvas.sprite(assets::CROSSHAIR.centered(), self.pointer);
    }
}

const CONFIG: Config = assets::CONFIG.show_cursor(false).escape_quits(false);

minipixels::main!(Dungeon::new(), CONFIG);
