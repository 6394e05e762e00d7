//! The player: running, dashing, aiming and getting hurt.

use minipixels::prelude::*;

use crate::options::DASH;
use crate::stage::{Actor, Crypt, Kind, State};
use crate::{assets, levels, look, shots};

pub const MAX_HEARTS: u32 = 5;
const RUN_SPEED: f32 = 82.0;
const ACCELERATION: f32 = 900.0;
const DASH_SPEED: f32 = 230.0;
const DASH_TICKS: u32 = 11;
const DASH_REST_TICKS: u32 = 28;
const DASH_BUFFER_TICKS: u32 = 6;
const CAST_TICKS: u32 = 14;
const INVULNERABLE_TICKS: u32 = 80;
const BLINK_TICKS: u32 = 4;
/// How far from the wizard the flame floats, and bolts start.
const REACH: f32 = 10.0;

pub static WIZARD: Kind = Kind::new(levels::kind::PLAYER)
    .size(8, 10)
    .flags(Flags::PERSISTENT)
    .sprite(&assets::WIZARD)
    .clip(assets::WIZARD_IDLE)
    .step(step)
    .draw(draw);

fn step(me: &mut Actor, world: &mut Crypt, cx: &mut Context) {
    aim(me, &mut world.state, &cx.input);
    steer(me, &mut world.state, cx);
    me.move_and_collide(world, cx.dt);
    me.z = me.rect().bottom();
    world.state.wizard = me.center();

    me.data.cooldown.tick();
    if cx.input.down(Action::Fire) && !me.data.cooldown.is_running() {
        me.data.cooldown = Timer::once(CAST_TICKS);
        let aim = world.state.aim;
        shots::cast_bolt(world, me.center() + aim * REACH, aim);
        cx.audio.play(assets::CAST_SOUND.volume(0.5));
    }

    world.state.invulnerable.tick();
    let is_in_lava = world.state.rooms.map.touching("lava", me.rect().grown(-3).moved((0, 3))).is_some();
    let is_safe = world.state.invulnerable.is_running() || is_dashing(&world.state) || world.state.has_won;
    if !is_safe && (is_in_lava || world.first(me.rect().grown(-1), Flags::DEADLY).is_some()) {
        hurt(me, world, cx);
    }
}

fn is_dashing(state: &State) -> bool {
    state.dash.remaining() > DASH_REST_TICKS
}

/// Follows the right stick while it is tilted, and the mouse unless it rests while a pad is plugged in.
fn aim(me: &mut Actor, state: &mut State, input: &Input) {
    let pad = input.pad(0);
    let uses_mouse = !pad.is_connected() || input.mouse_moved() || input.down(MouseButton::Left);
    let wanted = if uses_mouse { state.camera.to_world(input.mouse()) - me.center() } else { pad.right_stick() };
    if wanted != Vec2::ZERO {
        state.aim = wanted.normalized();
    }
    me.face(state.aim.x);
}

fn steer(me: &mut Actor, state: &mut State, cx: &mut Context) {
    let heading = cx.input.direction().normalized();
    let is_running = heading != Vec2::ZERO;
    state.dash.tick();
    if !state.dash.is_running() && cx.input.take_press(DASH, DASH_BUFFER_TICKS) {
        state.dash = Timer::once(DASH_TICKS + DASH_REST_TICKS);
        me.velocity = if is_running { heading } else { state.aim } * DASH_SPEED;
        cx.audio.play(assets::DASH_SOUND.volume(0.5));
    }
    if is_dashing(state) {
        state.particles.burst(&look::MAGIC, me.center(), 2);
        me.animation.play(assets::WIZARD_DASH);
    } else {
        me.velocity = me.velocity.approach(heading * RUN_SPEED, ACCELERATION * cx.dt);
        me.animation.play(if is_running { assets::WIZARD_RUN } else { assets::WIZARD_IDLE });
    }
}

fn hurt(me: &Actor, world: &mut Crypt, cx: &mut Context) {
    let state = &mut world.state;
    state.hearts -= 1;
    state.invulnerable = Timer::once(INVULNERABLE_TICKS);
    state.camera.shake(4.0, 0.3);
    state.particles.burst(&look::SPARKS, me.center(), 20);
    cx.audio.play(assets::HURT_SOUND);
    if state.hearts == 0 {
        state.particles.burst(&look::MAGIC, me.center(), 60);
        world.destroy(me.id());
    }
}

fn draw(me: &Actor, world: &Crypt, canvas: &mut Canvas) {
    let flame = me.center() + world.state.aim * REACH;
    look::draw_glow(canvas, flame, 0.6);
    if (world.state.invulnerable.remaining() / BLINK_TICKS).is_multiple_of(2) {
        look::draw_figure(me, world, canvas);
    }
    canvas.fill_circle(flame, 2, look::EMBER);
    canvas.fill_circle(flame, 1, look::GOLD);
}
