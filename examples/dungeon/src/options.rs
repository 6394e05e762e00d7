//! The volumes and controls, and how they are kept between runs.

use minipixels::prelude::*;

use crate::assets;

pub const DASH: Action = Action::named("dash");

const DEFAULT_VOLUME: f32 = 0.7;

// Each name is both a row's label and its key in the save.
const VOLUMES: [(&str, Bus); 2] = [("Music", Bus::Music), ("Sounds", Bus::Effects)];
const CONTROLS: [(&str, Action); 6] = [
    ("Up", Action::Up),
    ("Left", Action::Left),
    ("Down", Action::Down),
    ("Right", Action::Right),
    ("Cast", Action::Fire),
    ("Dash", DASH),
];

/// Applies the defaults, and over them what the player has saved.
pub fn load(cx: &mut Context) {
    cx.input.reset_bindings();
    // A menu shows an action's first key, and a hand on the mouse leaves the other on WASD.
    for (action, arrow) in
        [(Action::Up, Key::Up), (Action::Left, Key::Left), (Action::Down, Key::Down), (Action::Right, Key::Right)]
    {
        cx.input.unbind(action, arrow);
        cx.input.bind(action, arrow);
    }
    cx.input.rebind(Action::Fire, MouseButton::Left);
    cx.input.rebind(Action::Fire, PadButton::RightShoulder);
    cx.input.bind(DASH, Key::Space);
    cx.input.bind(DASH, PadButton::LeftShoulder);

    for (name, action) in CONTROLS {
        cx.load_bindings(name, action);
    }
    for (name, bus) in VOLUMES {
        cx.audio.set_bus_volume(bus, cx.saves.get(name).unwrap_or(DEFAULT_VOLUME));
    }
}

/// Runs the options page for one tick. Returns whether the player has left it.
pub fn update(menu: &mut Menu, cx: &mut Context) -> bool {
    let mut rows = menu.update(&mut cx.input);
    for (name, bus) in VOLUMES {
        let mut volume = cx.audio.bus_volume(bus);
        if rows.slider(name, &mut volume) {
            cx.audio.set_bus_volume(bus, volume);
            cx.saves.set(name, volume);
            cx.audio.play(assets::MENU_SOUND);
        }
    }
    let rebound = CONTROLS.map(|(name, action)| rows.binding(name, action).then_some((name, action)));
    let wants_defaults = rows.button("Reset all");
    let has_left = rows.button("Back") || rows.back();
    if rows.moved() {
        cx.audio.play(assets::MENU_SOUND);
    }

    for (name, action) in rebound.into_iter().flatten() {
        cx.save_bindings(name, action);
    }
    if wants_defaults {
        for name in VOLUMES.map(|row| row.0).into_iter().chain(CONTROLS.map(|row| row.0)) {
            cx.saves.remove(name);
        }
        load(cx);
    }
    has_left
}
