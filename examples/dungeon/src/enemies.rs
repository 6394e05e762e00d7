//! Slimes hop, bats swoop, acolytes keep their distance and cast, and the king fills the room with curses.

use minipixels::prelude::*;

use crate::stage::{Actor, Crypt, Data, Kind};
use crate::{assets, levels, look, props, shots};

pub const ENEMY: Flags = Flags::custom(0);
pub const KING_HEALTH: u32 = 48;

/// Enemies hold still for this long after the wizard comes in.
const WAKING_TICKS: u32 = 45;
const ACCELERATION: f32 = 260.0;
/// A caster raises its hands this long before it casts.
const WARNING_TICKS: u32 = 30;

const SLIME_HOP_SPEED: f32 = 125.0;
const BAT_SPEED: f32 = 56.0;
const BAT_SWERVE: Angle = Angle::from_degrees(70.0);
const BAT_SWERVE_TICKS: f32 = 80.0;
const ACOLYTE_SPEED: f32 = 24.0;
const ACOLYTE_RANGE: f32 = 90.0;
const KING_SPEED: f32 = 18.0;
const KING_CAST_TICKS: u32 = 85;
const KING_ANGRY_CAST_TICKS: u32 = 60;
const RING_CURSES: u32 = 14;
const FAN_STEP: Angle = Angle::from_degrees(17.0);

pub static SLIME: Kind = enemy(levels::kind::SLIME, &assets::SLIME).create(|me, _, _| arm(me, 3, 100)).step(slime);
pub static BAT: Kind = enemy(levels::kind::BAT, &assets::BAT).create(|me, _, _| arm(me, 2, 150)).step(bat);
pub static ACOLYTE: Kind =
    enemy(levels::kind::ACOLYTE, &assets::ACOLYTE).size(10, 15).create(|me, _, _| arm(me, 4, 250)).step(acolyte);
pub static KING: Kind =
    enemy(levels::kind::KING, &assets::KING).size(20, 28).create(|me, _, _| arm(me, KING_HEALTH, 3000)).step(king);

const fn enemy(kind: &'static str, sheet: &'static Sheet<'static>) -> Kind {
    Kind::new(kind).size(12, 11).flags(ENEMY.and(Flags::DEADLY)).sprite(sheet).draw(look::draw_figure).destroy(die)
}

fn arm(me: &mut Actor, health: u32, points: u32) {
    me.data = Data { health, points, ..Data::default() };
}

fn toward_wizard(me: &Actor, world: &Crypt) -> Vec2 {
    (world.state.wizard - me.center()).normalized()
}

/// Eases towards a velocity and moves.
fn drift(me: &mut Actor, world: &Crypt, velocity: Vec2, dt: f32) {
    let velocity = if me.age < WAKING_TICKS { Vec2::ZERO } else { velocity };
    me.velocity = me.velocity.approach(velocity, ACCELERATION * dt);
    me.move_and_collide(world, dt);
    me.z = me.rect().bottom();
    me.face(toward_wizard(me, world).x);
    me.data.flash_ticks = me.data.flash_ticks.saturating_sub(1);
}

/// Returns true each time that a wait of `ticks` is over.
fn attacks_after(me: &mut Actor, ticks: u32) -> bool {
    if !me.data.cooldown.is_running() {
        me.data.cooldown = Timer::once(ticks);
    }
    me.data.cooldown.tick()
}

fn is_about_to_cast(me: &Actor) -> bool {
    me.data.cooldown.remaining() < WARNING_TICKS
}

fn slime(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    if attacks_after(me, cx.rng.range(50..100)) {
        me.velocity = toward_wizard(me, world) * SLIME_HOP_SPEED;
        me.animation.play(assets::SLIME_HOP);
    } else if me.animation.clip() != assets::SLIME_HOP || me.animation.is_finished() {
        me.animation.play(assets::SLIME_REST);
    }
    drift(me, world, Vec2::ZERO, cx.dt);
}

fn bat(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    // Each starts at another point of the wave, so that they do not fly as one.
    let wave = Angle::from_turns((me.age as f32 + me.home.y as f32) / BAT_SWERVE_TICKS).sin();
    me.animation.play(assets::BAT_FLY);
    drift(me, world, toward_wizard(me, world).rotated(BAT_SWERVE * wave) * BAT_SPEED, cx.dt);
}

fn acolyte(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    let toward = toward_wizard(me, world);
    if attacks_after(me, cx.rng.range(90..170)) {
        shots::cast_curse(world, me.center(), toward.angle());
        cx.audio.play(assets::CURSE_SOUND.volume(0.5));
    }
    let is_near = me.center().distance(world.state.wizard) < ACOLYTE_RANGE;
    let (clip, speed) = match (is_about_to_cast(me), is_near) {
        (true, _) => (assets::ACOLYTE_CAST, 0.0),
        (false, true) => (assets::ACOLYTE_WALK, -ACOLYTE_SPEED),
        (false, false) => (assets::ACOLYTE_WALK, ACOLYTE_SPEED),
    };
    me.animation.play(clip);
    drift(me, world, toward * speed, cx.dt);
}

fn king(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    let toward = toward_wizard(me, world);
    let is_angry = me.data.health <= KING_HEALTH / 2;
    if attacks_after(me, if is_angry { KING_ANGRY_CAST_TICKS } else { KING_CAST_TICKS }) {
        let (count, step) =
            if cx.rng.chance(0.5) { (RING_CURSES, Angle::from_turns(1.0 / RING_CURSES as f32)) } else { (3, FAN_STEP) };
        for index in 0..count {
            shots::cast_curse(world, me.center(), toward.angle() + step * (index as f32 - 1.0));
        }
        cx.audio.play(assets::CURSE_SOUND.pitch(0.7));
    }
    me.animation.play(if is_about_to_cast(me) { assets::KING_CAST } else { assets::KING_FLOAT });
    // Too heavy to be knocked back.
    me.velocity = toward * KING_SPEED;
    drift(me, world, me.velocity, cx.dt);
}

fn die(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    let bulk = me.size.x as usize;
    world.state.score += me.data.points;
    world.state.camera.shake(bulk as f32 / 6.0, 0.2);
    world.state.particles.burst(&look::SMOKE, me.center(), bulk * bulk / 8);
    props::drop_loot(world, me.center(), &mut cx.rng);
    cx.audio.play(assets::BURST_SOUND.volume(0.7));
}
