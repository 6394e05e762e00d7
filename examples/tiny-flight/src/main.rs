//! Tiny Flight: Pip the owlet has fallen from the nest, and flaps home through 42 rooms.

#![no_std]

mod effects;
mod hazards;
mod hud;
mod items;
mod pip;
mod progress;
mod room;
mod scenery;
#[cfg(test)]
mod tests;

use minipixels::prelude::*;

use progress::Progress;

minipixels::assets!();

/// The most entities at once: the fullest room, and the sparkles of a death in it.
const CAPACITY: usize = 128;
/// Ticks from a death to the next try.
const RESPAWN_TICKS: u32 = 40;
/// Ticks for which the ending ignores the keys, so that a last flap does not dismiss it.
const ENDING_TICKS: u32 = 150;

/// What the tiles of `world.tmx` become, by their class.
static TEMPLATES: [&Kind; 16] = [
    &hazards::THORNS,
    &hazards::BEE,
    &hazards::BAT,
    &hazards::CRUSHER,
    &hazards::WHEEL,
    &hazards::SPITTER,
    &hazards::GHOST,
    &hazards::LIGHTNING,
    &items::UPDRAFT,
    &items::CRACKED,
    &items::DOOR,
    &items::KEY,
    &items::STAR,
    &items::FEATHER,
    &items::LANTERN,
    &items::NEST,
];

type Stage = World<State>;
type Kind = Template<State>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Title,
    Flying,
    Fallen,
    Home,
}

/// What all entities share.
#[derive(Clone)]
struct State {
    phase: Phase,
    /// Ticks since the phase began.
    clock: u32,
    progress: Progress,
    screen: room::Screen,
    pip: pip::Pip,
}

impl State {
    fn begin(&mut self, phase: Phase) {
        (self.phase, self.clock) = (phase, 0);
    }
}

#[derive(Clone)]
struct TinyFlight {
    world: Stage,
}

impl TinyFlight {
    fn new() -> Self {
        let state = State {
            phase: Phase::Title,
            clock: 0,
            progress: Progress::NONE,
            screen: room::Screen::new(),
            pip: pip::Pip::default(),
        };
        Self { world: World::with_capacity(state, CAPACITY).templates(&TEMPLATES).terrain(|state| &state.screen) }
    }

    /// Puts Pip at the latest lantern, with everything in that room as it first was.
    fn hatch(&mut self, phase: Phase, cx: &mut Context) {
        let place = if phase == Phase::Title { room::START } else { self.world.state.progress.lantern };
        self.world.state.begin(phase);
        self.world.clear();
        room::enter(&mut self.world, place, cx);
        self.world.spawn(&pip::PIP, place + pip::INSET);
    }
}

impl Game for TinyFlight {
    fn start(&mut self, cx: &mut Context) {
        cx.audio.open();
        self.world.state.progress.load(&mut cx.saves);
        self.hatch(Phase::Title, cx);
    }

    fn update(&mut self, cx: &mut Context) {
        let state = &mut self.world.state;
        state.clock += 1;
        match state.phase {
            Phase::Title if cx.input.pressed(Action::Fire) => state.progress = Progress::NONE,
            Phase::Title if cx.input.pressed(Action::Jump) => self.hatch(Phase::Flying, cx),
            Phase::Fallen if state.clock > RESPAWN_TICKS => self.hatch(Phase::Flying, cx),
            Phase::Home if state.clock > ENDING_TICKS && cx.input.pressed(Action::Jump) => self.start(cx),
            Phase::Flying | Phase::Fallen => state.progress.ticks += 1,
            Phase::Title | Phase::Home => {}
        }
        self.world.update(cx);
        let pip = self.world.state.pip.center();
        if room::number_at(pip) != self.world.state.screen.number {
            room::enter(&mut self.world, pip, cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let state = &self.world.state;
        scenery::draw_backdrop(state, canvas);
        let mut view = canvas.view(state.screen.bounds.position());
        scenery::draw_rock(&state.screen, &mut view);
        self.world.draw(&mut view);
        drop(view);
        hud::draw(state, canvas);
    }
}

minipixels::main!(TinyFlight::new(), assets::CONFIG.keys_and_pads_only(true));
