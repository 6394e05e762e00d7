//! Everything that kills on contact. Speeds are in pixels a second.

use minipixels::prelude::*;

use crate::room::{self, TILE};
use crate::{Kind, Stage, assets};

const PATROL_SPEED: f32 = 42.0;
const CRUSHER_SPEED: f32 = 54.0;
const SHOT_SPEED: f32 = 75.0;
const GHOST_SPEED: f32 = 27.0;
/// Seconds before the edge of the room at which a patrol turns.
const LOOK_AHEAD: f32 = 0.5;
const TICKS_BETWEEN_SHOTS: u32 = 110;
const TICKS_IN_TURN: f32 = 220.0;
/// How far a wheel's outer sparks are from its hub.
const WHEEL_RADII: [f32; 3] = [11.0, 22.0, 33.0];
const STORM_TICKS: u32 = 128;
const STRIKE_TICKS: u32 = 56;
/// For this long before it strikes, lightning crackles harmlessly.
const WARNING_TICKS: u32 = 28;

const SPARK_FRAME: Clip = Clip::still(16);
const STRIKE: Clip = Clip::new(23, 2, 60);
const CRACKLE: Clip = Clip::new(25, 2, 60);
const CALM: Clip = Clip::still(27);

const fn deadly(kind: &'static str, clip: Clip) -> Kind {
    Kind::new(kind).size(TILE, TILE).sprite(&assets::THINGS).clip(clip).flags(Flags::DEADLY)
}

/// Three tiles have this class: a ball, and spikes for floors and for ceilings.
pub static THORNS: Kind =
    deadly("thorns", Clip::still(1)).create(|me, _, object| me.animation.show(object.tile.id() as u16 - 1));

pub static BEE: Kind = deadly("bee", Clip::new(11, 2, 60)).create(fly_right).step(patrol);

pub static BAT: Kind = deadly("bat", Clip::new(13, 2, 140)).create(fly_right).step(patrol);

pub static CRUSHER: Kind =
    deadly("crusher", Clip::still(15)).create(|me, _, _| me.velocity.y = CRUSHER_SPEED).step(patrol);

/// Drifts after Pip, through rock and all.
pub static GHOST: Kind = deadly("ghost", Clip::still(18)).step(|me, world, cx| {
    me.position = me.position.approach(world.state.pip.rect.position().into(), GHOST_SPEED * cx.dt);
});

/// The hub of a spoke of sparks.
pub static WHEEL: Kind = deadly("wheel", SPARK_FRAME).create(|me, world, _| {
    for &radius in &WHEEL_RADII {
        launch(&SPARK, me, radius, world);
    }
});

/// Circles the place where it was made. Its `velocity.x` is its radius.
static SPARK: Kind = deadly("spark", SPARK_FRAME).step(|me, _, _| {
    let spoke = Angle::from_turns(me.age as f32 / TICKS_IN_TURN).direction();
    me.position = me.home.position().to_vec2() + spoke * me.velocity.x;
});

/// A solid block that fires away from the wall behind it.
pub static SPITTER: Kind =
    Kind::new("spitter").sprite(&assets::THINGS).clip(Clip::still(17)).flags(Flags::SOLID).z(1).step(|me, world, _| {
        me.flip_x = world.state.screen.is_rock(ivec2(me.home.x / TILE + 1, me.home.y / TILE));
        if me.age.is_multiple_of(TICKS_BETWEEN_SHOTS) {
            launch(&SHOT, me, if me.flip_x { -SHOT_SPEED } else { SHOT_SPEED }, world);
        }
    });

static SHOT: Kind = deadly("shot", SPARK_FRAME).step(|me, world, cx| {
    if is_stopped(me, world, cx) {
        world.destroy(me.id());
    }
});

/// Columns further right strike later, so that a storm rolls across the room.
pub static LIGHTNING: Kind = deadly("lightning", CALM).step(|me, _, _| {
    let moment = me.age.wrapping_sub(me.home.x as u32) % STORM_TICKS;
    me.flags.set(Flags::DEADLY, moment < STRIKE_TICKS);
    me.animation.play(match moment {
        ..STRIKE_TICKS => STRIKE,
        _ if moment >= STORM_TICKS - WARNING_TICKS => CRACKLE,
        _ => CALM,
    });
});

fn launch(kind: &'static Kind, from: &Entity, speed: f32, world: &mut Stage) {
    if let Some(spark) = world.spawn(kind, from.position) {
        spark.velocity.x = speed;
    }
}

fn fly_right(me: &mut Entity, _: &mut Stage, _: &Object) {
    me.velocity.x = PATROL_SPEED;
}

fn patrol(me: &mut Entity, world: &mut Stage, cx: &mut Context) {
    let velocity = me.velocity;
    if is_stopped(me, world, cx) {
        me.velocity = -velocity;
        me.flip_x = velocity.x > 0.0;
    }
}

/// Moves, and says whether it has met rock or is about to leave the room.
fn is_stopped(me: &mut Entity, world: &Stage, cx: &Context) -> bool {
    let screen = &world.state.screen;
    me.move_and_collide(screen, cx.dt);
    me.velocity == Vec2::ZERO || room::number_at((me.position + me.velocity * LOOK_AHEAD).into()) != screen.number
}
