//! Coins, spikes, springs, checkpoints and the gate.

use minipixels::prelude::*;

use crate::fox::{FOX, HEARTS};
use crate::stage::{Actor, Kind, Outcome, Stage};
use crate::{assets, effects};

const COINS_FOR_LIFE: u32 = 50;
const FLAG_WAVING: Clip = Clip::new(1, 3, 140);
/// A checkpoint also counts when the fox leaps this many pixels over it.
const CHECKPOINT_REACH: i32 = 96;
const GATE_SPARKS_PER_SECOND: f32 = 10.0;
pub const SPRING_RELEASE: Clip = Clip::new(7, 2, 200).reversed().once();

pub static COIN: Kind =
    Kind::new("coin").size(16, 16).sprite(&assets::ITEMS).clip(Clip::new(0, 4, 120)).step(|me, stage, cx| {
        if touches_fox(me.rect().grown(-2), stage) {
            collect(me, stage, cx);
        }
    });

pub static SPIKES: Kind =
    Kind::new("spikes").size(12, 7).sprite(&assets::ITEMS).clip(Clip::still(6)).flags(Flags::DEADLY);

pub static SPRING: Kind = Kind::new("spring").size(14, 8).sprite(&assets::ITEMS).clip(Clip::still(7));

/// Heals the fox, and is where its next life begins.
pub static CHECKPOINT: Kind =
    Kind::new("checkpoint").size(16, 16).sprite(&assets::FLAG).offset(6, 0).step(|me, stage, cx| {
        let column = me.rect().union(me.rect().moved((0, -CHECKPOINT_REACH)));
        if me.animation.clip() != FLAG_WAVING && touches_fox(column, stage) {
            me.animation.play(FLAG_WAVING);
            let state = &mut stage.state;
            (state.fox.checkpoint, state.fox.hearts) = (me.position, HEARTS);
            state.particles.burst(&effects::GLITTER, me.position, 20);
            cx.audio.play(assets::REWARD_SOUND);
        }
    });

/// It stands where the level's `exit` is.
pub static GATE: Kind =
    Kind::new("exit").size(16, 16).sprite(&assets::GATE).clip(Clip::new(0, 3, 120)).step(|me, stage, cx| {
        stage.state.particles.emit(&effects::GLITTER, me.center(), GATE_SPARKS_PER_SECOND, cx.dt);
        let doorway = IRect::around(me.center() - vec2(0.0, 8.0), (4, 32));
        if stage.state.is_playing && touches_fox(doorway, stage) {
            stage.state.outcome = Some(Outcome::Cleared);
            cx.audio.play(assets::REWARD_SOUND);
        }
    });

fn touches_fox(area: IRect, stage: &Stage) -> bool {
    stage.first(area, &FOX).is_some()
}

fn collect(coin: &Actor, stage: &mut Stage, cx: &mut Context) {
    stage.destroy(coin.id());
    let state = &mut stage.state;
    state.particles.burst(&effects::GLITTER, coin.center(), 8);
    state.tally.coins += 1;
    if state.tally.coins.is_multiple_of(COINS_FOR_LIFE) {
        state.tally.lives += 1;
        cx.audio.play(assets::REWARD_SOUND);
    } else {
        cx.audio.play(assets::COIN_SOUND);
    }
}
