//! Running and jumping that feel right.

use super::Contacts;
use crate::input::{Action, Input};
use crate::math::{Vec2, approach, sqrt};

/// The numbers of a [`Platformer`], in pixels and seconds. The defaults suit a hero about 16 pixels tall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The top running speed.
    pub run_speed: f32,
    /// How fast the speed changes on the ground while a direction is held.
    pub acceleration: f32,
    /// How fast it stops on the ground while none is.
    pub braking: f32,
    /// The part of both that is left in the air.
    pub air_control: f32,
    /// How high a jump goes while the button is held.
    pub jump_height: f32,
    /// The downward acceleration on the way up.
    pub gravity: f32,
    /// Multiplies gravity on the way down.
    pub fall_factor: f32,
    /// Multiplies gravity once the button is let go in a jump. 1 makes every jump a full one.
    pub release_factor: f32,
    /// The top falling speed.
    pub fall_speed: f32,
    /// How long after running off a ledge a jump still works.
    pub coyote_time: f32,
    /// How long before landing a press still counts.
    pub jump_buffer: f32,
}

impl Tuning {
    /// The defaults, for `Tuning { jump_height: 70.0, ..Tuning::DEFAULT }` in a constant.
    pub const DEFAULT: Self = Self {
        run_speed: 110.0,
        acceleration: 900.0,
        braking: 1200.0,
        air_control: 0.7,
        jump_height: 54.0,
        gravity: 820.0,
        fall_factor: 1.35,
        release_factor: 3.0,
        fall_speed: 330.0,
        coyote_time: 0.1,
        jump_buffer: 0.12,
    };
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What is asked of a [`Platformer`] on one tick. `&Input` gives it from the actions left, right and jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// From -1 (left at top speed) to 1.
    pub run: f32,
    /// Whether the jump button went down on this tick.
    pub jump: bool,
    /// Whether it is held.
    pub hold_jump: bool,
}

impl From<&Input> for Intent {
    fn from(input: &Input) -> Self {
        let run = input.axis(Action::Left, Action::Right) as f32;
        Self { run, jump: input.pressed(Action::Jump), hold_jump: input.down(Action::Jump) }
    }
}

/// What happened to a [`Platformer`] on one tick: the cues for sounds and dust.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    /// It took off.
    pub jumped: bool,
    /// It is on the ground after being in the air.
    pub landed: bool,
}

/// Turns input into a velocity, with coyote time, jump buffering and variable jump height.
///
/// ```
/// # use minipixels_core::{input::Input, math::IRect, world::{Body, Platformer}};
/// # let (input, map, dt) = (Input::new(), IRect::new(0, 100, 320, 16), 1.0 / 60.0);
/// let (mut controller, mut body) = (Platformer::default(), Body::new((40, 0), (10, 14)));
/// // Each tick:
/// let stride = controller.steer(&mut body.velocity, body.contacts, &input, dt);
/// body.walk(&map, dt);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Platformer {
    /// Its numbers, which may change at any time.
    pub tuning: Tuning,
    /// Seconds for which a jump is still allowed.
    coyote: f32,
    /// Seconds for which a press is still remembered.
    buffer: f32,
    /// Whether it rises by its own jump, which letting go cuts short. A spring's throw is not.
    jumping: bool,
    /// The vertical speed that it last set, by which it knows that the game has set another.
    last_speed: f32,
    airborne: bool,
}

impl Platformer {
    /// A controller with these numbers.
    pub const fn new(tuning: Tuning) -> Self {
        Self { tuning, coyote: 0.0, buffer: 0.0, jumping: false, last_speed: 0.0, airborne: false }
    }

    /// Changes `velocity` for one tick of `dt` seconds, given the contacts of the last move. Move the body next.
    pub fn steer(&mut self, velocity: &mut Vec2, contacts: Contacts, intent: impl Into<Intent>, dt: f32) -> Stride {
        self.advance(velocity, contacts.ground, intent.into(), dt)
    }

    /// Throws it up by `height` pixels, as off an enemy's head or a spring, whether or not jump is held.
    pub fn launch(&mut self, velocity: &mut Vec2, height: f32) {
        velocity.y = -sqrt(2.0 * self.tuning.gravity * height.max(0.0));
        (self.coyote, self.jumping) = (0.0, false);
    }

    fn advance(&mut self, velocity: &mut Vec2, ground: bool, intent: Intent, dt: f32) -> Stride {
        let tuning = self.tuning;
        let grounded = ground && velocity.y >= 0.0;
        let landed = core::mem::replace(&mut self.airborne, !grounded) && grounded;
        let grip = if intent.run == 0.0 { tuning.braking } else { tuning.acceleration };
        let grip = if grounded { grip } else { grip * tuning.air_control };
        velocity.x = approach(velocity.x, intent.run * tuning.run_speed, grip * dt);

        // Half a tick more makes a time that is a whole number of ticks last exactly that many.
        self.coyote = if grounded { tuning.coyote_time + dt / 2.0 } else { self.coyote - dt };
        self.buffer = if intent.jump { tuning.jump_buffer + dt / 2.0 } else { self.buffer - dt };
        let jumped = self.coyote > 0.0 && self.buffer > 0.0 && velocity.y >= 0.0;
        if jumped {
            self.launch(velocity, tuning.jump_height);
            // The mean speed over the first tick, so that the height does not depend on the tick rate.
            velocity.y += tuning.gravity * dt / 2.0;
            (self.buffer, self.jumping) = (0.0, true);
        } else {
            self.jumping &= velocity.y == self.last_speed;
            let factor = match velocity.y {
                0.0.. => tuning.fall_factor,
                _ if self.jumping && !intent.hold_jump => tuning.release_factor,
                _ => 1.0,
            };
            velocity.y = (velocity.y + tuning.gravity * factor * dt).min(tuning.fall_speed);
        }
        self.last_speed = velocity.y;
        Stride { jumped, landed }
    }
}
