//! The player. Distances are in pixels, and speeds in pixels a second.

use minipixels::prelude::*;

use crate::stage::{Actor, Kind, Outcome, Stage};
use crate::{assets, effects, enemies, items};

pub const HEARTS: u32 = 3;
const TUNING: Tuning = Tuning { jump_height: 58.0, ..Tuning::DEFAULT };
const HEIGHT: i32 = 16;
const STOMP_BOUNCE: f32 = 36.0;
const SPRING_BOUNCE: f32 = 112.0;
const KNOCKBACK: Vec2 = vec2(110.0, -170.0);
const INVULNERABLE_TICKS: u32 = 100;
/// The first part of that time, in which the fox cannot be steered.
const STUNNED_TICKS: u32 = 18;
const BLINK_TICKS: u32 = 4;
const TUMBLE_TICKS: u32 = 80;
const TUMBLE_SPEED: f32 = 260.0;

/// It stands where the level's `spawn` is.
pub static FOX: Kind = Kind::new("spawn")
    .size(10, HEIGHT)
    .sprite(&assets::FOX)
    .offset(0, 1)
    .z(2)
    .create(|me, stage, _| stage.state.fox = Fox::new(me.position))
    .step(step);

/// The fox after its last heart, falling off the screen. Then it tries again from the checkpoint.
static TUMBLING: Kind = Kind::new("tumbling")
    .size(10, HEIGHT)
    .sprite(&assets::FOX)
    .clip(assets::FOX_HURT)
    .z(2)
    .create(|me, _, _| me.velocity.y = -TUMBLE_SPEED)
    .step(|me, stage, cx| {
        me.velocity.y += TUNING.gravity * cx.dt;
        me.position += me.velocity * cx.dt;
        if me.age == TUMBLE_TICKS {
            stage.destroy(me.id());
            match stage.state.tally.lives {
                0 => stage.state.outcome = Some(Outcome::OutOfLives),
                _ => _ = stage.spawn(&FOX, stage.state.fox.checkpoint),
            }
        }
    });

#[derive(Clone)]
pub struct Fox {
    pub hearts: u32,
    pub center: Vec2,
    pub checkpoint: Vec2,
    /// The ticks that are left of it.
    invulnerable: u32,
    controller: Platformer,
}

impl Fox {
    pub fn new(place: Vec2) -> Self {
        Self { hearts: HEARTS, center: place, checkpoint: place, invulnerable: 0, controller: Platformer::new(TUNING) }
    }

    fn is_stunned(&self) -> bool {
        self.invulnerable > INVULNERABLE_TICKS - STUNNED_TICKS
    }
}

fn step(me: &mut Actor, stage: &mut Stage, cx: &mut Context) {
    let feet_before = me.rect().bottom();
    run(me, stage, cx);
    bounce(me, feet_before, stage, cx);
    let state = &mut stage.state;
    state.fox.center = me.center();
    state.fox.invulnerable = state.fox.invulnerable.saturating_sub(1);
    me.flags.set(Flags::HIDDEN, !state.fox.is_stunned() && state.fox.invulnerable / BLINK_TICKS % 2 == 1);
    me.animation.play(match me.contacts.ground {
        _ if state.fox.is_stunned() => assets::FOX_HURT,
        true if me.velocity.x == 0.0 => assets::FOX_IDLE,
        true => assets::FOX_RUN,
        false if me.velocity.y < 0.0 => assets::FOX_JUMP,
        false => assets::FOX_FALL,
    });

    if me.rect().y > state.map.bounds().bottom() {
        lose_life(me, stage, cx);
    } else if state.fox.invulnerable == 0
        && let Some(danger) = stage.first(me.rect().grown(-1), Flags::DEADLY)
    {
        hurt(me, danger.center(), stage, cx);
    }
}

fn run(me: &mut Actor, stage: &mut Stage, cx: &mut Context) {
    let state = &mut stage.state;
    let intent = if state.is_playing && !state.fox.is_stunned() { Intent::from(&cx.input) } else { Intent::default() };
    let stride = state.fox.controller.steer(&mut me.velocity, me.contacts, intent, cx.dt);
    if stride.jumped {
        cx.audio.play(assets::JUMP_SOUND);
    }
    if stride.jumped || stride.landed {
        state.particles.burst(&effects::DUST, me.feet(), 6);
    }
    if state.is_playing && cx.input.pressed(Action::Down) {
        me.drop_through(stage);
    }
    me.face(intent.run);
    me.move_and_collide(stage, cx.dt);
}

/// Off springs, and off the enemies that it came down on.
fn bounce(me: &mut Actor, feet_before: i32, stage: &mut Stage, cx: &mut Context) {
    let mut height = None;
    stage.each(me.rect(), enemies::STOMPABLE, |enemy, stage| {
        if feet_before <= enemy.rect().center().y {
            stage.destroy(enemy.id());
            height = Some(STOMP_BOUNCE);
        }
    });
    if me.velocity.y >= 0.0 {
        stage.each(me.rect(), &items::SPRING, |spring, _| {
            spring.animation = Animation::new(items::SPRING_RELEASE);
            cx.audio.play(assets::SPRING_SOUND);
            height = Some(SPRING_BOUNCE);
        });
    }
    if let Some(height) = height {
        stage.state.fox.controller.launch(&mut me.velocity, height);
    }
}

fn hurt(me: &mut Actor, from: Vec2, stage: &mut Stage, cx: &mut Context) {
    let state = &mut stage.state;
    state.fox.hearts -= 1;
    state.fox.invulnerable = INVULNERABLE_TICKS;
    state.camera.shake(3.0, 0.3);
    state.particles.burst(&effects::OUCH, me.center(), 12);
    me.velocity = vec2(if from.x > me.center().x { -KNOCKBACK.x } else { KNOCKBACK.x }, KNOCKBACK.y);
    cx.audio.play(assets::HURT_SOUND);
    if state.fox.hearts == 0 {
        lose_life(me, stage, cx);
    }
}

fn lose_life(me: &Actor, stage: &mut Stage, cx: &mut Context) {
    stage.state.fox.hearts = 0;
    stage.state.tally.lives -= 1;
    stage.destroy(me.id());
    stage.spawn(&TUMBLING, me.position);
    cx.audio.play(assets::LOSE_SOUND);
}
