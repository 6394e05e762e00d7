//! The level, and the state that its entities share.

use minipixels::prelude::*;

use crate::enemies::{BAT, SLIME};
use crate::miner::MINER;
use crate::things::{COIN, DOOR, LIFT};
use crate::{assets, levels};

static TEMPLATES: [&Template<Mine>; 6] = [&MINER, &SLIME, &BAT, &COIN, &LIFT, &DOOR];

const BACKDROP: [Parallax; 2] = [Parallax::new(assets::FAR, 0.2, 0.2), Parallax::new(assets::NEAR, 0.5, 0.5)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Hurt,
    Escaped,
}

#[derive(Clone)]
pub struct Mine {
    pub map: Map,
    pub camera: Camera,
    pub particles: Particles,
    pub controller: Platformer,
    pub coins: usize,
    pub all_coins: usize,
    pub outcome: Option<Outcome>,
}

pub fn new_world() -> World<Mine> {
    let map = levels::MINE.load();
    let mine = Mine {
        camera: Camera::new((320, 180)).dead_zone((24, 24)).smoothing(0.12).within(map.bounds()),
        map,
        particles: Particles::new(200),
        controller: Platformer::default(),
        coins: 0,
        all_coins: 0,
        outcome: None,
    };
    World::with_capacity(mine, 100).templates(&TEMPLATES).terrain(|mine| &mine.map)
}

pub fn restart(world: &mut World<Mine>) {
    world.enter(levels::MINE.objects());
    world.state.particles.clear();
    (world.state.coins, world.state.all_coins, world.state.outcome) = (0, world.count(&COIN), None);
}

pub fn update(world: &mut World<Mine>, cx: &mut Context) {
    world.update(cx);
    match world.find(&MINER) {
        Some(miner) => world.state.camera.follow(miner.feet(), cx.dt),
        None => world.state.camera.update(cx.dt),
    }
    world.state.map.animate(cx.dt);
    world.state.particles.update(cx.dt);
}

pub fn draw(world: &World<Mine>, canvas: &mut Canvas) {
    let mine = &world.state;
    for band in &BACKDROP {
        band.draw(canvas, &mine.camera);
    }
    let mut view = canvas.view(&mine.camera);
    mine.map.draw(&mut view);
    world.draw(&mut view);
    mine.particles.draw(&mut view);
}
