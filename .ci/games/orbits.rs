//! Plays one replay of floats, trigonometry, random numbers, rotated sprites and MIDI, and prints its hashes.

#![no_std]

use minipixels::prelude::*;

minipixels::assets!();

const REPLAY: &str = "seed 2718281828
    0 +right
    20 +jump mouse=70,9
    25 -jump +up
    90 -right +left +jump
    91 -jump
    150 -left -up pad=0,4096,-21000,13000,0,0,0,0
    300 end";

#[derive(Default)]
struct Orbits {
    sun: Vec2,
    planets: Vec<(Vec2, Vec2)>,
    time: f32,
}

impl Game for Orbits {
    fn start(&mut self, cx: &mut Context) {
        self.sun = vec2(30.0, 40.0);
        cx.audio.play_music(assets::SONG);
    }

    fn update(&mut self, cx: &mut Context) {
        self.time = cx.time();
        self.sun += (cx.input.direction() + cx.input.pad(0).left_stick()) * 11.3 * cx.dt;
        if cx.input.pressed(Action::Jump) || cx.rng.chance(0.1) {
            let direction = cx.rng.angle().direction();
            let velocity = direction.rotated(Angle::from_degrees(80.0)) * cx.rng.range(20.0..50.0);
            self.planets.push((self.sun + direction * 20.0, velocity));
            cx.audio.play(Effect::LASER.sound().pan(direction.x).pitch(math::exp2(direction.y)));
        }
        // Close passes magnify any difference in the last bit.
        for (position, velocity) in &mut self.planets {
            let pull = 9000.0 * math::pow(position.distance(self.sun) + 1.0, -1.7);
            *velocity += (self.sun - *position).angle().direction() * pull * cx.dt;
            *position += *velocity * cx.dt;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::rgb(10, 10, 30));
        canvas.fill_circle(self.sun, 6, Color::rgba(255, 200, 40, 150));
        for (x, (position, velocity)) in (0..).zip(&self.planets) {
            let sprite = assets::DOT.centered().rotate(velocity.angle()).scale(3.0 + math::sin(self.time * 5.0));
            canvas.sprite(sprite.opacity(0.7), *position);
            canvas.sprite(assets::DOT.additive(), *position);
            canvas.set_pixel((x, 0), Color::hex(position.x.to_bits() ^ velocity.y.to_bits()));
        }
    }
}

/// Ends the program, once it has started.
struct Exit;

impl Game for Exit {
    fn update(&mut self, cx: &mut Context) {
        cx.quit();
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn print_hashes() -> Exit {
    for allows_avx2 in [true, false] {
        minipixels_core::simd::allow_avx2(allows_avx2);
        let setup = REPLAY.parse::<minipixels::Replay>().unwrap().setup;
        let mut harness = Harness::with_setup(assets::CONFIG, Orbits::default(), setup);
        let ticks = harness.record_sound().queue(REPLAY);
        let frames = (0..ticks).fold(0u64, |all, _| all.rotate_left(7) ^ harness.step(1).hash());
        let peak = harness.sound().as_flattened().iter().max().copied().unwrap_or(0);
        let (planets, sound) = (harness.game().planets.len(), harness.sound_hash());
        println!("planets={planets} peak={peak} frames={frames:016x} sound={sound:016x}");
    }
    Exit
}

minipixels::main!(print_hashes());
