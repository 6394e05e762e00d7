//! One run through the crypt: the rooms, their entities, and the score.

use minipixels::prelude::*;

use crate::enemies::{ACOLYTE, BAT, ENEMY, KING, SLIME};
use crate::props::{BRAZIER, GATE, POT, TORCH};
use crate::wizard::{MAX_HEARTS, WIZARD};
use crate::{assets, levels, look};

const MAX_ENTITIES: usize = 256;
const MAX_PARTICLES: usize = 600;
/// How far inside a room the wizard starts a fight, which is clear of its gates.
const DOORSTEP: i32 = 18;
/// The pause between the last blow and the result.
const ENDING_TICKS: u32 = 100;
const POINTS_PER_HEART_LEFT: u32 = 500;

static TEMPLATES: [&Kind; 9] = [&WIZARD, &SLIME, &BAT, &ACOLYTE, &KING, &GATE, &POT, &TORCH, &BRAZIER];
/// What is still in a room that has been cleared.
const FIXTURES: [&str; 3] = [levels::kind::GATE, levels::kind::TORCH, levels::kind::BRAZIER];

pub type Crypt = World<State, Data>;
pub type Kind = Template<State, Data>;
pub type Actor = Entity<Data>;

/// What each entity remembers.
#[derive(Clone, Copy, Default)]
pub struct Data {
    /// Hits that it can still take.
    pub health: u32,
    pub points: u32,
    pub flash_ticks: u32,
    /// Until its next attack.
    pub cooldown: Timer,
}

/// What the entities share.
pub struct State {
    pub rooms: Rooms,
    pub camera: Camera,
    pub particles: Particles,
    /// The centre of the wizard.
    pub wizard: Vec2,
    /// The direction of the next bolt.
    pub aim: Vec2,
    pub dash: Timer,
    pub invulnerable: Timer,
    pub hearts: u32,
    pub score: u32,
    pub is_fighting: bool,
    pub has_won: bool,
}

pub struct Stage {
    pub world: Crypt,
    pub ticks_in_room: u32,
    is_cleared: [bool; levels::COUNT],
    ticks_since_end: u32,
}

impl Stage {
    pub fn new(first_room: Level) -> Self {
        let state = State {
            rooms: Rooms::new(first_room),
            camera: Camera::new(look::SCREEN.size()).smoothing(0.12),
            particles: Particles::new(MAX_PARTICLES),
            wizard: Vec2::ZERO,
            aim: vec2(1.0, 0.0),
            dash: Timer::default(),
            invulnerable: Timer::default(),
            hearts: MAX_HEARTS,
            score: 0,
            is_fighting: false,
            has_won: false,
        };
        let world = World::with_capacity(state, MAX_ENTITIES).templates(&TEMPLATES).terrain(|state| &state.rooms.map);
        let mut stage = Self { world, ticks_in_room: 0, is_cleared: [false; levels::COUNT], ticks_since_end: 0 };
        // Only the gatehouse has a wizard of its own.
        if first_room != levels::GATEHOUSE
            && let Some(gate) = first_room.room().objects().find(|object| object.is(levels::kind::GATE))
        {
            stage.world.spawn(&WIZARD, gate.position());
        }
        stage.enter_room();
        stage
    }

    pub fn state(&self) -> &State {
        &self.world.state
    }

    /// Whether the run has ended, either way, and the dust has settled.
    pub fn is_over(&self) -> bool {
        self.ticks_since_end >= ENDING_TICKS
    }

    pub fn update(&mut self, cx: &mut Context) {
        self.world.update(cx);
        self.ticks_in_room += 1;
        if self.state().is_fighting && self.state().hearts > 0 && self.world.count(ENEMY) == 0 {
            self.clear_room(cx);
        }

        let state = &mut self.world.state;
        state.particles.update(cx.dt);
        state.camera.follow(state.wizard, cx.dt);
        self.ticks_since_end += u32::from(state.has_won || state.hearts == 0);
        if state.rooms.follow(state.wizard).is_some() {
            self.enter_room();
        }
    }

    pub fn draw_room(&self, canvas: &mut Canvas) {
        canvas.clear(look::INK);
        self.state().rooms.map.draw(&mut canvas.view(&self.state().camera));
    }

    pub fn draw_entities(&self, canvas: &mut Canvas) {
        let mut view = canvas.view(&self.state().camera);
        self.world.draw(&mut view);
        self.state().particles.draw(&mut view);
    }

    fn enter_room(&mut self) {
        let room = self.state().rooms.room();
        let is_fighting = !self.is_cleared[room.level.index()];
        self.world.enter(room.objects().filter(|object| is_fighting || FIXTURES.contains(&object.kind())));
        self.ticks_in_room = 0;

        if is_fighting {
            let floor = room.bounds.grown(-DOORSTEP);
            self.world.each_anywhere(&WIZARD, |wizard, world| {
                let far_corner = floor.position() + floor.size() - wizard.size;
                wizard.position = wizard.position.clamp(floor.position().into(), far_corner.into());
                world.state.wizard = wizard.center();
            });
        }
        let state = &mut self.world.state;
        state.is_fighting = is_fighting;
        state.particles.clear();
        state.camera.bounds = Some(room.bounds);
        state.camera.center_on(state.wizard);
    }

    fn clear_room(&mut self, cx: &mut Context) {
        let state = &mut self.world.state;
        let level = state.rooms.room().level;
        self.is_cleared[level.index()] = true;
        state.is_fighting = false;
        if level == levels::THRONE_ROOM {
            state.has_won = true;
            state.score += state.hearts * POINTS_PER_HEART_LEFT;
        }
        cx.audio.play(assets::REWARD_SOUND);
    }
}
