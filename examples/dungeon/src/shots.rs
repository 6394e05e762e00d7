//! The wizard's bolts, and the curses that come back.

use minipixels::prelude::*;

use crate::enemies::ENEMY;
use crate::props::POT;
use crate::stage::{Actor, Crypt, Kind};
use crate::{assets, look};

const BOLT_SPEED: f32 = 250.0;
const CURSE_SPEED: f32 = 66.0;
const SIDE: i32 = 4;
/// A bolt hits what comes this near, which is kind to the player's aim.
const BOLT_MARGIN: i32 = 2;
const KNOCKBACK: f32 = 60.0;
const FLASH_TICKS: u32 = 3;
/// In front of every figure, whose `z` is the world y of its feet.
const IN_FRONT: i16 = i16::MAX;

static BOLT: Kind = Kind::new("bolt")
    .size(SIDE, SIDE)
    .z(IN_FRONT)
    .sprite(&assets::BOLT)
    .clip(assets::BOLT_BURN)
    .offset(0, 3)
    .step(bolt);
static CURSE: Kind = Kind::new("curse")
    .size(SIDE, SIDE)
    .z(IN_FRONT)
    .flags(Flags::DEADLY)
    .sprite(&assets::CURSE)
    .clip(assets::CURSE_PULSE)
    .offset(0, 3)
    .step(curse);

pub fn cast_bolt(world: &mut Crypt, from: Vec2, direction: Vec2) {
    launch(world, &BOLT, from, direction * BOLT_SPEED);
}

pub fn cast_curse(world: &mut Crypt, from: Vec2, angle: Angle) {
    launch(world, &CURSE, from, angle.direction() * CURSE_SPEED);
}

fn launch(world: &mut Crypt, kind: &'static Kind, center: Vec2, velocity: Vec2) {
    if let Some(shot) = world.spawn(kind, center - Vec2::splat(SIDE as f32 / 2.0)) {
        shot.velocity = velocity;
    }
}

/// Moves a shot, and returns whether it is still in the open.
fn fly(me: &mut Actor, world: &Crypt, dt: f32) -> bool {
    me.position += me.velocity * dt;
    let rooms = &world.state.rooms;
    rooms.bounds().contains(me.center()) && !rooms.map.is_solid_at(me.center())
}

fn bolt(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    let is_flying = fly(me, world, cx.dt);
    world.state.particles.burst(&look::TRAIL, me.center(), 1);
    let reach = me.rect().grown(BOLT_MARGIN);
    let target = world.first(reach, ENEMY).or_else(|| world.first(reach, &POT)).map(|found| found.id());
    if let Some(target) = target.and_then(|id| world.get_mut(id)) {
        target.data.health = target.data.health.saturating_sub(1);
        target.data.flash_ticks = FLASH_TICKS;
        target.velocity += me.velocity.normalized() * KNOCKBACK;
        if target.data.health == 0 {
            let id = target.id();
            world.destroy(id);
        }
        cx.audio.play(assets::HIT_SOUND.volume(0.6));
    } else if is_flying {
        return;
    }
    world.state.particles.burst(&look::SPARKS, me.center(), 7);
    world.destroy(me.id());
}

fn curse(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    if !fly(me, world, cx.dt) || !world.state.is_fighting {
        world.state.particles.burst(&look::MAGIC, me.center(), 4);
        world.destroy(me.id());
    }
}
