//! Jump and Run: a fox crosses a meadow, a canyon and the peaks.

#![no_std]

mod effects;
mod enemies;
mod fox;
mod hud;
mod items;
mod menus;
mod scenery;
mod stage;
#[cfg(test)]
mod tests;

use minipixels::prelude::*;

use stage::{Outcome, Stage};

minipixels::assets!();

const FADE_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Screen {
    Title,
    Options,
    Playing(Level),
    Pause,
    GameOver,
    Victory,
}

#[derive(Clone)]
struct JumpAndRun {
    scenes: Scenes<Screen>,
    menu: Menu,
    /// The level being played, which is also the backdrop of every menu.
    stage: Stage,
    /// The most coins in a finished game.
    best: u32,
}

impl JumpAndRun {
    fn new() -> Self {
        Self { scenes: Scenes::new(Screen::Title), menu: menus::new(), stage: stage::new(), best: 0 }
    }

    fn enter(&mut self, screen: Screen, cx: &mut Context) {
        self.menu.reset();
        match screen {
            Screen::Title => {
                self.stage.state.tally = stage::Tally::START;
                stage::load(&mut self.stage, levels::CLOVER_MEADOW, cx);
            }
            Screen::Playing(level) => {
                cx.set_current_level(level.name());
                stage::load(&mut self.stage, level, cx);
            }
            Screen::GameOver => cx.audio.stop_music(FADE_SECONDS),
            Screen::Victory => {
                self.best = self.best.max(self.stage.state.tally.coins);
                cx.saves.set("best", self.best);
                cx.audio.stop_music(0.0);
                cx.audio.play(assets::FANFARE);
            }
            Screen::Options | Screen::Pause => {}
        }
    }

    fn play(&mut self, level: Level, cx: &mut Context) {
        if cx.input.pressed(Action::Escape) {
            self.scenes.overlay(Screen::Pause);
            return;
        }
        self.stage.state.tally.ticks += 1;
        stage::update(&mut self.stage, cx);
        match (self.stage.state.outcome.take(), level.next()) {
            (Some(Outcome::Cleared), Some(next)) => self.scenes.fade(FADE_SECONDS).reset(Screen::Playing(next)),
            (Some(Outcome::Cleared), None) => self.scenes.reset(Screen::Victory),
            (Some(Outcome::OutOfLives), _) => self.scenes.reset(Screen::GameOver),
            (None, _) => {}
        }
    }
}

impl Game for JumpAndRun {
    fn start(&mut self, cx: &mut Context) {
        cx.escape_quits = false;
        cx.audio.open();
        self.best = cx.saves.get("best").unwrap_or(0);
        menus::load_options(cx);
        if let Some(level) = cx.start_level_in(&levels::ALL) {
            self.scenes.reset(Screen::Playing(level));
        }
        self.enter(self.scenes.current(), cx);
    }

    fn update(&mut self, cx: &mut Context) {
        let Some(screen) = self.scenes.update(cx.dt) else { return };
        if self.scenes.just_entered() {
            self.enter(screen, cx);
        }
        self.stage.state.is_playing = matches!(screen, Screen::Playing(_));
        match screen {
            Screen::Playing(level) => self.play(level, cx),
            Screen::Pause | Screen::Options => menus::update(self, screen, cx),
            Screen::Title | Screen::GameOver | Screen::Victory => {
                stage::update(&mut self.stage, cx);
                menus::update(self, screen, cx);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        stage::draw(&self.stage, canvas);
        match self.scenes.current() {
            Screen::Playing(_) => hud::draw(&self.stage.state, canvas),
            screen => menus::draw(self, screen, canvas),
        }
        self.scenes.draw_fade(canvas);
    }
}

minipixels::main!(JumpAndRun::new());
