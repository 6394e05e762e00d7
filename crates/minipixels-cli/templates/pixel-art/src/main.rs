#![no_std]

mod scenery;

use minipixels::prelude::*;

minipixels::assets!();

/// Pixels a second.
const SPEED: f32 = 40.0;
const GROUND: f32 = 78.0;
/// How near the firefly has to be to the frog's middle.
const REACH: f32 = 9.0;
const GLOW: Color = Color::hex(0xFFEC8C);

/// The frog's own greens, and what they become while it glows.
static GLOWING: Palette =
    Palette::new(&[Swap::new(Color::hex(0x6ABE5A), GLOW), Swap::new(Color::hex(0x3B7D4F), Color::hex(0xE0A040))]);
static SPARK: ParticleStyle = ParticleStyle::new(&[Color::WHITE, GLOW, Color::hex(0xE0A040)]).gravity(60.0);

struct Night {
    frog: Vec2,
    faces_left: bool,
    animation: Animation,
    /// Seconds left.
    glow: f32,
    firefly: Vec2,
    sparks: Particles,
    caught: u32,
    time: f32,
}

impl Night {
    fn new() -> Self {
        Self {
            frog: vec2(40.0, GROUND),
            faces_left: false,
            // Each tag in assets/frog.aseprite is a clip, with the durations set there.
            animation: Animation::new(assets::FROG_IDLE),
            glow: 0.0,
            firefly: vec2(110.0, GROUND - 10.0),
            sparks: Particles::new(64),
            caught: 0,
            time: 0.0,
        }
    }

    fn move_frog(&mut self, cx: &Context) {
        let direction = cx.input.direction().x;
        self.frog.x = math::clamp(self.frog.x + direction * SPEED * cx.dt, 0.0, cx.size().x as f32);
        if direction != 0.0 {
            self.faces_left = direction < 0.0;
        }
        self.animation.play(if direction == 0.0 { assets::FROG_IDLE } else { assets::FROG_HOP });
        self.animation.update(cx.dt);
    }

    fn catch_firefly(&mut self, cx: &mut Context) {
        self.glow = math::approach(self.glow, 0.0, cx.dt);
        self.firefly.y = GROUND - 10.0 + 3.0 * math::sin(2.0 * self.time);
        if self.firefly.distance(self.frog - vec2(0.0, 6.0)) < REACH {
            self.sparks.burst(&SPARK, self.firefly, 16);
            self.caught += 1;
            self.glow = 0.5;
            // Anywhere in the other half of the screen.
            let half = cx.size().x as f32 / 2.0;
            self.firefly.x = cx.rng.range(16.0..half - 16.0) + if self.frog.x < half { half } else { 0.0 };
        }
    }
}

impl Game for Night {
    fn update(&mut self, cx: &mut Context) {
        self.time = cx.time();
        self.move_frog(cx);
        self.catch_firefly(cx);
        self.sparks.update(cx.dt);
    }

    fn draw(&self, canvas: &mut Canvas) {
        scenery::draw(canvas, GROUND as i32);
        // The slice named "pivot" puts the frog's feet at its position.
        let frog = assets::FROG.frame(self.animation.frame()).flip_x(self.faces_left);
        canvas.sprite(if self.glow > 0.0 { frog.swap(&GLOWING) } else { frog }, self.frog);
        canvas.fill_circle(self.firefly, 2, GLOW.opacity(0.3));
        canvas.point(self.firefly, GLOW);
        self.sparks.draw(canvas);
        canvas.text(label!("Fireflies ", self.caught), (4, 4), TextStyle::new(GLOW).shadow(Color::BLACK));
    }
}

minipixels::main!(Night::new());

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frog_hops_to_the_firefly_and_catches_it() {
        let mut harness = Harness::new(assets::CONFIG, Night::new());
        harness.hold(Action::Right).step_until(180, |night| night.caught == 1);
        let night = harness.game();
        assert_eq!(night.animation.clip(), assets::FROG_HOP);
        assert!(night.glow > 0.0 && night.firefly.x < night.frog.x);
    }
}
