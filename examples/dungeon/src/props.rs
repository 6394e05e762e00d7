//! Gates, pots, fires, and what there is to pick up.

use minipixels::prelude::*;

use crate::stage::{Actor, Crypt, Kind};
use crate::wizard::MAX_HEARTS;
use crate::{assets, levels, look};

const GEM_POINTS: u32 = 50;
const HEART_CHANCE: f32 = 0.15;
const SCATTER_SPEED: f32 = 50.0;
const PULL_RANGE: f32 = 36.0;
const PULL_SPEED: f32 = 140.0;
const PULL_ACCELERATION: f32 = 300.0;
const PICKUP_RANGE: f32 = 8.0;
const ON_THE_FLOOR: i16 = i16::MIN;

pub static GATE: Kind = Kind::new(levels::kind::GATE).sprite(&assets::GATE).z(ON_THE_FLOOR).step(gate);
pub static POT: Kind = obstacle(levels::kind::POT).sprite(&assets::POT).draw(look::draw_figure).destroy(shatter);
pub static BRAZIER: Kind =
    obstacle(levels::kind::BRAZIER).sprite(&assets::BRAZIER).clip(assets::BRAZIER_BURN).draw(draw_fire);
pub static TORCH: Kind =
    Kind::new(levels::kind::TORCH).sprite(&assets::TORCH).clip(assets::TORCH_BURN).z(ON_THE_FLOOR).draw(draw_fire);

static GEM: Kind = Kind::new("gem").size(6, 6).sprite(&assets::GEM).clip(assets::GEM_SHINE).step(gem);
static HEART: Kind = Kind::new("heart").size(6, 6).sprite(&assets::HEART).clip(assets::HEART_BEAT).step(heart);

const fn obstacle(kind: &'static str) -> Kind {
    Kind::new(kind).size(10, 8).flags(Flags::SOLID).create(|me, _, _| me.z = me.rect().bottom())
}

fn gate(me: &mut Actor, world: &mut Crypt, _: &mut Context) {
    let is_closed = world.state.is_fighting;
    me.flags.set(Flags::SOLID, is_closed);
    me.animation.play(if is_closed { assets::GATE_CLOSE } else { assets::GATE_OPEN });
}

fn draw_fire(me: &Actor, _: &Crypt, canvas: &mut Canvas) {
    let flicker = 0.1 * (me.animation.frame() % 3) as f32;
    look::draw_glow(canvas, me.center(), 1.0 - flicker);
    me.draw(canvas);
}

fn shatter(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    world.state.particles.burst(&look::SMOKE, me.center(), 8);
    drop_loot(world, me.center(), &mut cx.rng);
}

/// Leaves a gem, or sometimes a heart for a wizard who needs one.
pub fn drop_loot(world: &mut Crypt, position: Vec2, rng: &mut Rng) {
    let kind = if world.state.hearts < MAX_HEARTS && rng.chance(HEART_CHANCE) { &HEART } else { &GEM };
    if let Some(loot) = world.spawn(kind, position - Vec2::splat(3.0)) {
        loot.velocity = rng.angle().direction() * SCATTER_SPEED;
    }
}

/// Draws loot to a living wizard nearby, and returns whether it has arrived.
fn is_collected(me: &mut Actor, world: &mut Crypt, dt: f32) -> bool {
    let offset = world.state.wizard - me.center();
    let is_pulled = world.state.hearts > 0 && offset.length() < PULL_RANGE;
    let wanted = if is_pulled { offset.normalized() * PULL_SPEED } else { Vec2::ZERO };
    me.velocity = me.velocity.approach(wanted, PULL_ACCELERATION * dt);
    me.move_and_collide(&world.state.rooms.map, dt);
    me.z = me.rect().bottom();
    let has_arrived = is_pulled && offset.length() < PICKUP_RANGE;
    if has_arrived {
        world.destroy(me.id());
    }
    has_arrived
}

fn gem(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    if is_collected(me, world, cx.dt) {
        world.state.score += GEM_POINTS;
        cx.audio.play(assets::GEM_SOUND.volume(0.5));
    }
}

fn heart(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    if is_collected(me, world, cx.dt) {
        world.state.hearts = MAX_HEARTS.min(world.state.hearts + 1);
        cx.audio.play(assets::REWARD_SOUND.volume(0.6));
    }
}
