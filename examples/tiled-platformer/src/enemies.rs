//! What patrols the mine. A patrol is the object's width, or its properties `minX` and `maxX`.

use minipixels::prelude::*;

use crate::assets;
use crate::mine::Mine;

const SLIME_SPEED: f32 = 26.0;
const BAT_SPEED: f32 = 42.0;
/// How far a bat swoops up and down, in pixels, and how many ticks one swoop takes.
const SWOOP: f32 = 10.0;
const SWOOP_TICKS: f32 = 100.0;

static GOO: ParticleStyle = ParticleStyle::new(&[Color::WHITE, Color::hex(0xFF8C9C), Color::hex(0xA82858)])
    .direction(-160.0..-20.0)
    .speed(40.0..110.0)
    .gravity(400.0)
    .size(3, 1);

pub static SLIME: Template<Mine> = enemy("enemy").sprite(&assets::SLIME).offset(0, 1).step(|me, _, cx| {
    patrol(me, SLIME_SPEED * cx.dt);
});

pub static BAT: Template<Mine> = enemy("bat").sprite(&assets::BAT).offset(0, 3).step(|me, _, cx| {
    patrol(me, BAT_SPEED * cx.dt);
    me.position.y = me.home.y as f32 + Angle::from_turns(me.age as f32 / SWOOP_TICKS).sin() * SWOOP;
});

/// What all enemies share.
const fn enemy(kind: &'static str) -> Template<Mine> {
    Template::<Mine>::new(kind)
        .size(12, 8)
        .flags(Flags::DEADLY)
        .clip(Clip::new(0, 4, 130))
        .create(|me, _, object| {
            let (left, right) = object.patrol();
            (me.home.x, me.home.w) = (left, right - left);
        })
        .destroy(|me, world, cx| {
            world.state.particles.burst(&GOO, me.center(), 14);
            world.state.camera.shake(1.5, 0.15);
            cx.audio.play(assets::SQUASH);
        })
}

fn patrol(me: &mut Entity, step: f32) {
    me.flip_x = if me.flip_x { me.rect().x > me.home.x } else { me.rect().right() >= me.home.right() };
    me.position.x += if me.flip_x { -step } else { step };
}
