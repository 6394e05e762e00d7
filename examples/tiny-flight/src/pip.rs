//! The player. Speeds are in pixels a second.

use minipixels::prelude::*;

use crate::progress::Prize;
use crate::{Kind, Phase, Stage, assets, effects, items};

const GRAVITY: f32 = 400.0;
const FLAP_SPEED: f32 = 115.0;
const FALL_SPEED: f32 = 135.0;
const FLY_SPEED: f32 = 78.0;
const STEERING: f32 = 700.0;
const UPDRAFT_LIFT: f32 = 700.0;
const DASH_SPEED: f32 = 240.0;
const DASH_TICKS: u32 = 10;
/// Ticks after a dash before the next can start.
const REST_TICKS: u32 = 18;
/// How many pixels deep a hazard must reach into Pip's box.
const MERCY: i32 = 3;
const SIZE: IVec2 = ivec2(8, 10);
/// From the corner of a tile to that of Pip standing in it.
pub const INSET: IVec2 = ivec2(2, 2);

const STAND: u16 = 0;
const WINGS_UP: u16 = 1;
const WINGS_DOWN: u16 = 2;
const DASH: u16 = 3;

pub static PIP: Kind =
    Kind::new("pip").size(SIZE.x, SIZE.y).sprite(&assets::PIP).flags(Flags::PERSISTENT).z(1).step(step).destroy(fall);

/// What other entities know of the player.
#[derive(Clone, Default)]
pub struct Pip {
    pub rect: IRect,
    /// Counts down through a dash and the rest after it.
    dash: u32,
}

impl Pip {
    pub fn center(&self) -> IVec2 {
        ivec2(self.rect.x + SIZE.x / 2, self.rect.y + SIZE.y / 2)
    }

    pub fn is_dashing(&self) -> bool {
        self.dash > REST_TICKS
    }
}

fn step(me: &mut Entity, world: &mut Stage, cx: &mut Context) {
    let state = &mut world.state;
    let mut steering = 0.0;
    state.pip.dash = state.pip.dash.saturating_sub(1);
    if state.phase == Phase::Flying && !state.pip.is_dashing() {
        steering = cx.input.axis(Action::Left, Action::Right) as f32;
        me.face(steering);
        if cx.input.pressed(Action::Jump) {
            me.velocity.y = -FLAP_SPEED;
            effects::play(effects::FLAP, cx);
        }
        if cx.input.pressed(Action::Fire) && state.pip.dash == 0 && state.progress.count(Prize::Feather) > 0 {
            state.pip.dash = DASH_TICKS + REST_TICKS;
            effects::play(effects::WHOOSH, cx);
        }
    }

    let frame = if state.pip.is_dashing() {
        me.velocity = vec2(if me.flip_x { -DASH_SPEED } else { DASH_SPEED }, 0.0);
        world.spawn(&effects::SPARKLE, me.position);
        DASH
    } else {
        let lift = if touches(world, 0, items::LIFTING) { UPDRAFT_LIFT } else { 0.0 };
        let Vec2 { x, y } = me.velocity;
        me.velocity.x = math::approach(math::clamp(x, -FLY_SPEED, FLY_SPEED), steering * FLY_SPEED, STEERING * cx.dt);
        me.velocity.y = math::clamp(y + (GRAVITY - lift) * cx.dt, -FLAP_SPEED, FALL_SPEED);
        match me.contacts.ground {
            true => STAND,
            false if y < 0.0 => WINGS_DOWN,
            false => WINGS_UP,
        }
    };
    me.animation.show(frame);
    me.move_and_collide(world, cx.dt);

    world.state.pip.rect = me.rect();
    if touches(world, MERCY, Flags::DEADLY) {
        world.destroy(me.id());
    }
}

/// Whether something with one of `flags` reaches more than `depth` pixels into Pip's box.
fn touches(world: &Stage, depth: i32, flags: Flags) -> bool {
    world.first(world.state.pip.rect.grown(-depth), flags).is_some()
}

fn fall(me: &mut Entity, world: &mut Stage, cx: &mut Context) {
    effects::burst(me, world, cx, effects::OUCH);
    world.state.pip.dash = 0;
    world.state.progress.deaths += 1;
    world.state.begin(Phase::Fallen);
}
