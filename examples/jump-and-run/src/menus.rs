//! Every screen but the level itself.

use minipixels::prelude::*;

use crate::hud::{self, HEADING, INK, TEXT};
use crate::stage::{SCREEN, Tally};
use crate::{FADE_SECONDS, JumpAndRun, Screen, assets, levels};

const TOP: IVec2 = ivec2(SCREEN.x / 2, 88);
const WIDTH: i32 = 128;
const PANEL_MARGIN: i32 = 4;
const BORDER: Color = Color::hex(0xF0A02C);
/// The label of each volume slider, which is also its name in the save.
const VOLUMES: [(&str, Bus); 2] = [("Music", Bus::Music), ("Effects", Bus::Effects)];

pub fn new() -> Menu {
    Menu::new(TOP, WIDTH)
}

pub fn load_options(cx: &mut Context) {
    for (name, bus) in VOLUMES {
        cx.audio.set_bus_volume(bus, cx.saves.get(name).unwrap_or(1.0));
    }
}

pub fn update(game: &mut JumpAndRun, screen: Screen, cx: &mut Context) {
    let (scenes, state) = (&mut game.scenes, &mut game.stage.state);
    let mut fullscreen = cx.is_fullscreen();
    let (mut switched, mut quits) = (false, false);
    let mut rows = game.menu.update(&mut cx.input);
    match screen {
        Screen::Title => {
            if rows.button("Play") {
                scenes.fade(FADE_SECONDS).reset(Screen::Playing(levels::CLOVER_MEADOW));
            }
            if rows.button("Options") {
                scenes.push(Screen::Options);
            }
            quits = rows.button("Quit");
        }
        Screen::Options => {
            for (name, bus) in VOLUMES {
                let mut volume = cx.audio.bus_volume(bus);
                if rows.slider(name, &mut volume) {
                    cx.audio.set_bus_volume(bus, volume);
                    cx.audio.play(assets::MENU_SOUND);
                    cx.saves.set(name, volume);
                }
            }
            switched = rows.toggle("Full screen", &mut fullscreen);
            if rows.button("Back") || rows.back() {
                scenes.pop();
            }
        }
        Screen::Pause => {
            if rows.button("Resume") || rows.back() {
                scenes.pop();
            }
            if rows.button("Options") {
                scenes.push(Screen::Options);
            }
        }
        Screen::GameOver if rows.button("Try again") => {
            state.tally = Tally::START;
            scenes.fade(FADE_SECONDS).reset(Screen::Playing(state.level));
        }
        Screen::GameOver | Screen::Victory | Screen::Playing(_) => {}
    }
    if !matches!(screen, Screen::Title | Screen::Options) && rows.button("Back to the title") {
        scenes.fade(FADE_SECONDS).reset(Screen::Title);
    }
    if rows.moved() {
        cx.audio.play(assets::MENU_SOUND);
    }
    if switched {
        cx.set_fullscreen(fullscreen);
    }
    if quits {
        cx.quit();
    }
}

pub fn draw(game: &JumpAndRun, screen: Screen, canvas: &mut Canvas) {
    let tally = game.stage.state.tally;
    let (heading, details) = match screen {
        Screen::Title => ("", label!()),
        Screen::Options => ("Options", label!()),
        Screen::Pause | Screen::Playing(_) => ("Paused", label!("Arrows run, Space jumps")),
        Screen::GameOver => ("Game over", label!(tally.coins, " coins")),
        Screen::Victory => {
            ("You made it!", label!(tally.coins, " coins in ", hud::time(tally.ticks), "\nBest: ", game.best, " coins"))
        }
    };
    if screen == Screen::Title {
        canvas.sprite(assets::LOGO.centered(), (TOP.x, 46));
        canvas.text("Arrows run, Space jumps", (TOP.x, SCREEN.y - 14), TEXT.centered());
    } else {
        canvas.fill_rect(canvas.visible(), INK.with_alpha(110));
        canvas.text(heading, (TOP.x, 32), HEADING);
        canvas.text(details, (TOP.x, 58), TEXT.centered());
    }
    let panel = game.menu.rect().grown(PANEL_MARGIN);
    canvas.fill_rect(panel, INK.with_alpha(220));
    canvas.rect(panel.grown(-1), BORDER);
    game.menu.draw(canvas);
}
