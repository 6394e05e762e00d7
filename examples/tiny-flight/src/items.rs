//! Blocks, prizes, lanterns and the nest.

use minipixels::prelude::*;

use crate::effects::{self, burst};
use crate::progress::Prize;
use crate::{Kind, Phase, Stage, assets};

pub const LIFTING: Flags = Flags::custom(0);
/// How many pixels ahead of a dash a cracked block gives way, so that the dash goes on.
const SMASH_REACH: i32 = 4;
const LANTERN_REACH: u32 = 12;
const BOB_TICKS: u32 = 32;
const UNLIT: u16 = 9;
const LIT: u16 = 10;
const TICKS_BETWEEN_FIREWORKS: u32 = 64;

const fn item(kind: &'static str, frame: u16) -> Kind {
    Kind::new(kind).sprite(&assets::THINGS).clip(Clip::still(frame))
}

pub static STAR: Kind = item("star", 7).step(|me, world, cx| hover(me, world, cx, Prize::Star));

pub static KEY: Kind = item("key", 6).step(|me, world, cx| hover(me, world, cx, Prize::Key));

/// Grants the dash.
pub static FEATHER: Kind = item("feather", 8).step(|me, world, cx| hover(me, world, cx, Prize::Feather));

pub static UPDRAFT: Kind = item("updraft", 19).clip(Clip::new(19, 4, 50)).flags(LIFTING);

pub static DOOR: Kind = item("door", 5).flags(Flags::SOLID).step(|me, world, cx| {
    let unlocks = is_near_pip(me, world, 1) && world.state.progress.has_spare_key();
    settle(me, world, cx, Prize::Door, unlocks);
});

pub static CRACKED: Kind = item("cracked", 4).flags(Flags::SOLID).step(|me, world, cx| {
    if world.state.pip.is_dashing() && is_near_pip(me, world, SMASH_REACH) {
        burst(me, world, cx, effects::SMASH);
        world.destroy(me.id());
    }
});

/// A checkpoint. Passing it at any height lights it.
pub static LANTERN: Kind = item("lantern", UNLIT).step(|me, world, cx| {
    let place = me.home.position();
    let is_lit = world.state.progress.lantern == place;
    me.animation.show(if is_lit { LIT } else { UNLIT });
    if !is_lit && place.x.abs_diff(world.state.pip.rect.x) < LANTERN_REACH {
        world.state.progress.lantern = place;
        world.state.progress.save(&mut cx.saves);
        burst(me, world, cx, effects::CHIME);
    }
});

/// The end of the game.
pub static NEST: Kind = Kind::new("nest").size(24, 24).sprite(&assets::MOTHER).step(|me, world, cx| {
    if world.state.phase == Phase::Flying && is_near_pip(me, world, 1) {
        world.state.begin(Phase::Home);
        cx.saves.clear();
    }
    if world.state.phase == Phase::Home && world.state.clock.is_multiple_of(TICKS_BETWEEN_FIREWORKS) {
        burst(me, world, cx, effects::CHIME);
    }
});

fn is_near_pip(me: &Entity, world: &Stage, pixels: i32) -> bool {
    me.rect().grown(pixels).overlaps(world.state.pip.rect)
}

/// Bobs up and down until Pip takes it.
fn hover(me: &mut Entity, world: &mut Stage, cx: &mut Context, prize: Prize) {
    me.position.y = (me.home.y - (me.age / BOB_TICKS % 2) as i32) as f32;
    settle(me, world, cx, prize, is_near_pip(me, world, 0));
}

/// Awards a prize if `wins`, and takes the entity away if its prize has ever been won.
fn settle(me: &Entity, world: &mut Stage, cx: &mut Context, prize: Prize, wins: bool) {
    let room = world.state.screen.number;
    if world.state.progress.has_won(prize, room) {
        world.destroy(me.id());
    } else if wins {
        world.state.progress.win(prize, room);
        burst(me, world, cx, effects::PRIZE);
    }
}
