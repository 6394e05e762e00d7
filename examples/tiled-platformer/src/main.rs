//! A level made in Tiled. Each object in assets/mine.tmj becomes an entity of the template with its class.

#![no_std]

mod enemies;
mod mine;
mod miner;
#[cfg(test)]
mod tests;
mod things;

use minipixels::prelude::*;

use mine::{Mine, Outcome};

minipixels::assets!();

const FADE_SECONDS: f32 = 0.6;
const INK: Color = Color::hex(0x0E0B1C);
const TEXT: TextStyle = TextStyle::new(Color::WHITE).outline(INK);
const HEADING: TextStyle = TEXT.color(Color::hex(0xFFD84A)).scale(2).centered();

#[derive(Clone, Copy, Debug, PartialEq)]
enum Screen {
    Playing,
    Paused,
    Escaped,
}

#[derive(Clone)]
struct CrystalMine {
    world: World<Mine>,
    scenes: Scenes<Screen>,
    menu: Menu,
    volume: f32,
}

impl CrystalMine {
    fn new() -> Self {
        Self {
            world: mine::new_world(),
            scenes: Scenes::new(Screen::Playing),
            menu: Menu::new((160, 82), 136),
            volume: 1.0,
        }
    }

    fn play(&mut self, cx: &mut Context) {
        if self.scenes.just_entered() {
            mine::restart(&mut self.world);
        }
        mine::update(&mut self.world, cx);
        match self.world.state.outcome {
            Some(Outcome::Escaped) => self.open_menu(Screen::Escaped, cx),
            // The last sparks die away first.
            Some(Outcome::Hurt) if self.world.state.particles.is_empty() => self.restart(),
            _ if cx.input.pressed(Action::Escape) => self.open_menu(Screen::Paused, cx),
            _ => {}
        }
    }

    fn open_menu(&mut self, screen: Screen, cx: &mut Context) {
        cx.audio.play(if screen == Screen::Escaped { assets::FANFARE } else { assets::BLIP });
        self.menu.reset();
        self.scenes.overlay(screen);
    }

    fn work_menu(&mut self, paused: bool, cx: &mut Context) {
        let mut rows = self.menu.update(&mut cx.input);
        if paused && (rows.button("Resume") || rows.back()) {
            self.scenes.pop();
        }
        let restart = rows.button("Start again");
        if (paused && rows.slider("Volume", &mut self.volume)) || rows.moved() {
            cx.audio.set_bus_volume(Bus::Master, self.volume);
            cx.audio.play(assets::BLIP);
        }
        if rows.button("Quit") {
            cx.quit();
        }
        if restart {
            self.restart();
        }
    }

    fn restart(&mut self) {
        self.scenes.fade(FADE_SECONDS).reset(Screen::Playing);
    }

    fn draw_menu(&self, heading: &str, canvas: &mut Canvas) {
        canvas.fill_rect(canvas.visible(), INK.opacity(0.5));
        let panel = self.menu.rect().grown(5);
        canvas.fill_rect(panel, INK);
        canvas.rect(panel, Color::hex(0x554A80));
        canvas.text(heading, (160, 52), HEADING);
        self.menu.draw(canvas);
    }
}

impl Game for CrystalMine {
    fn start(&mut self, cx: &mut Context) {
        cx.escape_quits = false;
        cx.audio.open();
    }

    fn update(&mut self, cx: &mut Context) {
        match self.scenes.update(cx.dt) {
            Some(Screen::Playing) => self.play(cx),
            Some(screen) => self.work_menu(screen == Screen::Paused, cx),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for screen in self.scenes.visible() {
            match screen {
                Screen::Playing => mine::draw(&self.world, canvas),
                Screen::Paused => self.draw_menu("Paused", canvas),
                Screen::Escaped => self.draw_menu("Daylight!", canvas),
            }
        }
        let Mine { coins, all_coins, .. } = self.world.state;
        canvas.sprite(assets::COIN, (6, 6));
        canvas.text(label!(coins, "/", all_coins), (20, 8), TEXT);
        self.scenes.draw_fade(canvas);
    }
}

minipixels::main!(CrystalMine::new());
