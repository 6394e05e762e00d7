//! One level in play: its map, entities, camera and particles.

use minipixels::prelude::*;

use crate::{enemies, fox, items, levels, scenery};

pub const SCREEN: IVec2 = ivec2(320, 180);
const ENTITY_CAPACITY: usize = 256;
const PARTICLE_CAPACITY: usize = 400;
const CAMERA_DEAD_ZONE: Vec2 = vec2(16.0, 40.0);
const CAMERA_SMOOTHING: f32 = 0.12;
/// The camera looks a little to the right of the fox, where the level goes on.
const CAMERA_LEAD: Vec2 = vec2(28.0, 0.0);

pub type Stage = World<State, enemies::Patrol>;
pub type Kind = Template<State, enemies::Patrol>;
pub type Actor = Entity<enemies::Patrol>;

/// What the objects of `levels.json` become.
static TEMPLATES: [&Kind; 7] =
    [&fox::FOX, &enemies::ENEMY, &items::COIN, &items::SPIKES, &items::SPRING, &items::CHECKPOINT, &items::GATE];

/// What is carried from level to level.
#[derive(Clone, Copy)]
pub struct Tally {
    pub lives: u32,
    pub coins: u32,
    pub ticks: u32,
}

impl Tally {
    pub const START: Self = Self { lives: 3, coins: 0, ticks: 0 };
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Cleared,
    OutOfLives,
}

/// What all entities share.
#[derive(Clone)]
pub struct State {
    pub level: Level,
    pub map: Map,
    pub camera: Camera,
    pub particles: Particles,
    pub fox: fox::Fox,
    pub tally: Tally,
    /// Ticks since the level began.
    pub clock: u32,
    /// Whether the keys steer the fox, and not a menu.
    pub is_playing: bool,
    pub outcome: Option<Outcome>,
}

pub fn new() -> Stage {
    let level = levels::CLOVER_MEADOW;
    let state = State {
        level,
        map: level.load(),
        camera: Camera::new(SCREEN).dead_zone(CAMERA_DEAD_ZONE).smoothing(CAMERA_SMOOTHING),
        particles: Particles::new(PARTICLE_CAPACITY),
        fox: fox::Fox::new(Vec2::ZERO),
        tally: Tally::START,
        clock: 0,
        is_playing: false,
        outcome: None,
    };
    World::with_capacity(state, ENTITY_CAPACITY).templates(&TEMPLATES).terrain(|state| &state.map)
}

pub fn load(stage: &mut Stage, level: Level, cx: &mut Context) {
    let state = &mut stage.state;
    (state.level, state.clock) = (level, 0);
    state.map.load(level);
    state.map.walls = Walls::SIDES;
    state.particles.clear();
    state.camera.bounds = Some(level.bounds());
    state.camera.center_on(level.spawn());
    stage.enter(level.objects());
    cx.audio.play_music(scenery::look(level).song);
}

pub fn update(stage: &mut Stage, cx: &mut Context) {
    stage.update(cx);
    let state = &mut stage.state;
    state.clock += 1;
    state.camera.follow(state.fox.center + CAMERA_LEAD, cx.dt);
    let weather = scenery::look(state.level).weather;
    state.particles.emit(weather, state.camera.rect().center(), scenery::WEATHER_RATE, cx.dt);
    state.particles.update(cx.dt);
}

pub fn draw(stage: &Stage, canvas: &mut Canvas) {
    let state = &stage.state;
    scenery::draw_backdrop(state, canvas);
    let mut view = canvas.view(&state.camera);
    scenery::draw_props(state, &mut view);
    state.map.draw(&mut view);
    stage.draw(&mut view);
    state.particles.draw(&mut view);
}
