//! The player.

use minipixels::prelude::*;

use crate::assets;
use crate::mine::{Mine, Outcome};
use crate::things::DOOR;

const STOMP_BOUNCE: f32 = 36.0;

const IDLE: Clip = Clip::timed(0, &[700, 400]);
const RUN: Clip = Clip::new(2, 6, 70);
const RISE: Clip = Clip::still(8);
const FALL: Clip = Clip::still(9);

static DUST: ParticleStyle = ParticleStyle::new(&[Color::hex(0xC4CCE4), Color::hex(0x8073A8)])
    .direction(180.0..360.0)
    .speed(15.0..35.0)
    .size(2, 1);
static SCRAPS: ParticleStyle = ParticleStyle::new(&[Color::WHITE, Color::hex(0xFFC83C), Color::hex(0x4A7CE0)])
    .speed(50.0..140.0)
    .drag(3.0)
    .size(4, 1);

pub static MINER: Template<Mine> = Template::<Mine>::new("spawn")
    .size(8, 15)
    .sprite(&assets::MINER)
    .offset(0, 1)
    .z(1)
    .create(|me, world, _| {
        world.state.controller = Platformer::default();
        world.state.camera.center_on(me.feet());
    })
    .step(|me, world, cx| {
        // Landing stops the fall, so this is read first.
        let falling = !me.contacts.ground && me.velocity.y > 0.0;
        run_and_jump(me, world, cx);
        touch(me, world, falling);
    })
    .destroy(|me, world, cx| {
        world.state.outcome = Some(Outcome::Hurt);
        world.state.particles.burst(&SCRAPS, me.center(), 30);
        world.state.camera.shake(4.0, 0.3);
        cx.audio.play(assets::HURT);
    });

fn run_and_jump(me: &mut Entity, world: &mut World<Mine>, cx: &mut Context) {
    if cx.input.pressed(Action::Down) {
        me.drop_through(world);
    }
    let stride = world.state.controller.steer(&mut me.velocity, me.contacts, &cx.input, cx.dt);
    if stride.jumped {
        cx.audio.play(assets::JUMP);
    }
    if stride.landed {
        world.state.particles.burst(&DUST, me.feet(), 5);
    }
    me.walk(world, cx.dt);
    me.face(me.velocity.x);
    me.animation.play(match me.contacts.ground {
        true if me.velocity.x == 0.0 => IDLE,
        true => RUN,
        false if me.velocity.y < 0.0 => RISE,
        false => FALL,
    });
}

fn touch(me: &mut Entity, world: &mut World<Mine>, falling: bool) {
    if let Some(enemy) = world.first(me.rect(), Flags::DEADLY) {
        if falling && me.center().y < enemy.position.y {
            world.destroy(enemy.id());
            world.state.controller.launch(&mut me.velocity, STOMP_BOUNCE);
        } else {
            world.destroy(me.id());
        }
    }
    // Spikes fill the lower half of their tile, so they hurt once the miner's middle is in it.
    if world.state.map.touching("spikes", IRect::around(me.center(), (4, 1))).is_some() {
        world.destroy(me.id());
    }
    if world.first(me.rect(), &DOOR).is_some() {
        world.state.outcome = Some(Outcome::Escaped);
    }
}
