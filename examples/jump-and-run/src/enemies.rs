//! Beetles walk, crows fly, and hedgehogs cannot be stomped.

use minipixels::prelude::*;

use crate::stage::{Actor, Kind, Stage};
use crate::{assets, effects};

pub const STOMPABLE: Flags = Flags::custom(0);
const SIZE: IVec2 = ivec2(12, 11);
/// `levels.json` gives the corner of an enemy's 16-pixel picture; this leads from there to its box.
const INSET: Vec2 = vec2(2.0, 5.0);
const TICKS_IN_SWOOP: f32 = 110.0;
const SQUASHED_TICKS: u32 = 30;

struct Species {
    /// Pixels a second.
    speed: f32,
    /// How many pixels it rises and sinks.
    swoop: f32,
    clip: Clip,
    /// Its picture after a stomp, if it can be stomped.
    squashed: Option<Clip>,
}

/// By an enemy's `kind` in `levels.json`.
static SPECIES: [Species; 3] = [
    Species { speed: 26.0, swoop: 0.0, clip: Clip::new(0, 2, 180), squashed: Some(Clip::still(2)) },
    Species { speed: 42.0, swoop: 10.0, clip: Clip::new(3, 2, 140), squashed: Some(Clip::still(5)) },
    Species { speed: 34.0, swoop: 0.0, clip: Clip::new(6, 2, 130), squashed: None },
];

/// What each enemy keeps.
#[derive(Clone, Copy, Default)]
pub struct Patrol {
    species: usize,
    left: i32,
    right: i32,
}

const fn creature(kind: &'static str) -> Kind {
    Kind::new(kind).size(SIZE.x, SIZE.y).sprite(&assets::ENEMIES).offset(0, 1).z(1)
}

pub static ENEMY: Kind = creature("enemy").flags(Flags::DEADLY).create(create).step(patrol).destroy(squash);

static SQUASHED: Kind = creature("squashed").step(|me, stage, _| {
    if me.age == SQUASHED_TICKS {
        stage.destroy(me.id());
    }
});

fn create(me: &mut Actor, _: &mut Stage, object: &Object) {
    let (left, right) = object.patrol();
    let species = object.properties.int("kind").unwrap_or(0) as usize % SPECIES.len();
    me.data = Patrol { species, left, right };
    me.position += INSET;
    me.flip_x = true;
    me.flags.set(STOMPABLE, SPECIES[species].squashed.is_some());
    me.animation.play(SPECIES[species].clip);
}

fn patrol(me: &mut Actor, _: &mut Stage, cx: &mut Context) {
    let species = &SPECIES[me.data.species];
    if me.rect().x <= me.data.left || me.rect().right() >= me.data.right {
        me.flip_x = me.rect().x > me.data.left;
    }
    me.position.x += if me.flip_x { -species.speed } else { species.speed } * cx.dt;
    let swoop = Angle::from_turns(me.age as f32 / TICKS_IN_SWOOP).sin() * species.swoop;
    me.position.y = me.home.y as f32 + INSET.y + swoop;
}

fn squash(me: &mut Actor, stage: &mut Stage, cx: &mut Context) {
    cx.audio.play(assets::STOMP_SOUND);
    stage.state.particles.burst(&effects::DUST, me.center(), 12);
    if let Some(clip) = SPECIES[me.data.species].squashed
        && let Some(remains) = stage.spawn(&SQUASHED, me.position)
    {
        remains.animation.play(clip);
        remains.flip_x = me.flip_x;
    }
}
