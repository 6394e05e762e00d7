//! Sounds, sparkles and the message that names each room.

use minipixels::prelude::*;

use crate::{Kind, Phase, Stage, assets, hud, room};

pub const FLAP: &Effect = &Effect::new(Wave::Triangle).note(62.0).slide(160.0).hold(0.02).decay(0.07);
pub const WHOOSH: &Effect = &Effect::new(Wave::Noise).note(84.0).slide(-90.0).hold(0.05).decay(0.15).level(0.12);
pub const SMASH: &Effect = &Effect::EXPLOSION.decay(0.2).level(0.15);
pub const OUCH: &Effect = &Effect::HURT.decay(0.3);
pub const PRIZE: &Effect = &Effect::COIN;
pub const CHIME: &Effect = &Effect::new(Wave::Sine).note(79.0).leap(7.0).leap_time(0.08).decay(0.4).level(0.15);

const SPARKLES_IN_BURST: u32 = 8;
const SPARKLE_SPEED: f32 = 64.0;
const SPARKLE_TICKS: u32 = 24;
const MESSAGE_TICKS: u32 = 200;
/// The alpha that a message gains or loses in a tick.
const FADE_STEP: u32 = 8;
const MESSAGE_PLACE: IVec2 = ivec2(room::SIZE.x / 2, room::SIZE.y - 10);

pub static SPARKLE: Kind =
    Kind::new("sparkle").size(12, 12).sprite(&assets::THINGS).clip(Clip::new(25, 3, 150)).step(|me, world, cx| {
        me.position += me.velocity * cx.dt;
        if me.age == SPARKLE_TICKS {
            world.destroy(me.id());
        }
    });

/// Fades in, stays, and fades out.
pub static MESSAGE: Kind = Kind::new("message").z(2).draw(|me, world, canvas| {
    let mut names = (0..).zip(assets::ROOM_NAMES.bytes().split(|&byte| byte == b'\n'));
    if let Some((_, name)) = names.find(|&(number, _)| number == world.state.screen.number)
        && world.state.phase != Phase::Title
    {
        let alpha = (me.age.min(MESSAGE_TICKS.saturating_sub(me.age)) * FADE_STEP).min(u8::MAX.into());
        hud::write(name, me.home.position() + MESSAGE_PLACE, alpha as u8, canvas);
    }
});

#[inline(never)]
pub fn play(sound: &Effect, cx: &mut Context) {
    cx.audio.play(*sound);
}

/// A ring of sparkles, and a sound.
pub fn burst(source: &Entity, world: &mut Stage, cx: &mut Context, sound: &Effect) {
    play(sound, cx);
    for index in 0..SPARKLES_IN_BURST {
        if let Some(sparkle) = world.spawn(&SPARKLE, source.position) {
            sparkle.velocity = Angle::from_turns(index as f32 / SPARKLES_IN_BURST as f32).direction() * SPARKLE_SPEED;
        }
    }
}
