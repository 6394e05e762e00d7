//! The player: a body, a controller and an animation.

use minipixels::prelude::*;

use crate::assets;

/// Narrower than the picture, so that the fox stands close to a slope.
const SIZE: IVec2 = ivec2(8, 12);
const FEET: IVec2 = ivec2(SIZE.x / 2, SIZE.y);
/// The camera shows more sky than soil.
const FOCUS: Vec2 = vec2(0.0, -20.0);
const TUNING: Tuning = Tuning { run_speed: 135.0, jump_height: 58.0, ..Tuning::DEFAULT };

const IDLE: Clip = Clip::timed(0, &[700, 400]);
const RUN: Clip = Clip::new(2, 6, 60);
const RISE: Clip = Clip::still(8);
const FALL: Clip = Clip::still(9);

static DUST: ParticleStyle = ParticleStyle::new(&[Color::hex(0xFFF4E0), Color::hex(0xB0E35C)])
    .direction(-170.0..-10.0)
    .speed(20.0..50.0)
    .life(0.2..0.4)
    .gravity(120.0)
    .area(8, 0)
    .size(3, 1);

#[derive(Clone)]
pub struct Fox {
    pub body: Body,
    controller: Platformer,
    animation: Animation,
    faces_left: bool,
}

impl Fox {
    pub fn new(position: IVec2) -> Self {
        let (controller, animation) = (Platformer::new(TUNING), Animation::new(IDLE));
        Self { body: Body::new(position, SIZE), controller, animation, faces_left: false }
    }

    pub fn update(&mut self, map: &Map, particles: &mut Particles, cx: &mut Context) {
        let body = &mut self.body;
        if cx.input.pressed(Action::Down) {
            body.drop_through(map);
        }
        let stride = self.controller.steer(&mut body.velocity, body.contacts, &cx.input, cx.dt);
        if stride.jumped || stride.landed {
            cx.audio.play(if stride.jumped { assets::JUMP } else { assets::LAND });
            particles.burst(&DUST, body.rect().position() + FEET, 6);
        }
        body.walk(map, cx.dt);

        if body.velocity.x != 0.0 {
            self.faces_left = body.velocity.x < 0.0;
        }
        self.animation.play(match body.contacts.ground {
            true if body.velocity.x == 0.0 => IDLE,
            true => RUN,
            false if body.velocity.y < 0.0 => RISE,
            false => FALL,
        });
        self.animation.update(cx.dt);
    }

    /// What the camera follows.
    pub fn focus(&self) -> Vec2 {
        self.body.center() + FOCUS
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let sprite = assets::FOX.frame(self.animation.frame()).flip_x(self.faces_left);
        canvas.sprite(sprite, self.body.rect().position() + FEET);
        canvas.debug_box(self.body.rect());
    }
}
