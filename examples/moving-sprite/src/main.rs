//! A fox runs about a meadow: a sprite sheet, the keyboard, and a position that is finer than a pixel.

#![no_std]

use minipixels::prelude::*;

minipixels::assets!();

/// Pixels a second, and how fast that is gained and lost.
const SPEED: f32 = 80.0;
const ACCELERATION: f32 = 600.0;
/// The corners of where the fox's feet may go.
const NEAREST: Vec2 = vec2(10.0, 31.0);
const FARTHEST: Vec2 = vec2(230.0, 142.0);

const IDLE: Clip = Clip::timed(0, &[700, 200, 900, 150]);
const RUN: Clip = Clip::new(4, 4, 80);
/// The frame of the run on which the paws land, and what that sounds like.
const LANDING: usize = 6;
const FOOTFALL: Effect = Effect::new(Wave::Noise).note(50.0).hold(0.01).decay(0.06).level(0.12);

const MEADOW_SEED: u64 = 11;
const BAR: IRect = IRect::new(0, 0, 240, 13);
const BAR_COLOR: Color = Color::hex(0x24493F);
const TEXT_COLOR: Color = Color::hex(0xFFF1DC);

struct Fox {
    /// Keeps its fractions, so slow movement adds up. Drawing rounds it down, so the fox never blurs.
    feet: Vec2,
    velocity: Vec2,
    faces_left: bool,
    animation: Animation,
}

impl Fox {
    fn new() -> Self {
        Self { feet: vec2(120.0, 80.0), velocity: Vec2::ZERO, faces_left: false, animation: Animation::new(IDLE) }
    }
}

impl Game for Fox {
    fn update(&mut self, cx: &mut Context) {
        // Normalised, or a diagonal would be faster than a straight run.
        let heading = cx.input.direction().normalized();
        self.velocity = self.velocity.approach(heading * SPEED, ACCELERATION * cx.dt);
        self.feet = (self.feet + self.velocity * cx.dt).clamp(NEAREST, FARTHEST);
        if heading.x != 0.0 {
            self.faces_left = heading.x < 0.0;
        }
        self.animation.play(if heading == Vec2::ZERO { IDLE } else { RUN });
        let previous = self.animation.frame();
        self.animation.update(cx.dt);
        if previous != LANDING && self.animation.frame() == LANDING {
            cx.audio.play(FOOTFALL);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        draw_meadow(canvas);
        canvas.sprite(assets::FOX.frame(self.animation.frame()).flip_x(self.faces_left), self.feet);
        canvas.fill_rect(BAR, BAR_COLOR);
        canvas.text("Arrows or WASD to run", (4, 3), TEXT_COLOR);
    }
}

/// The same seed on every frame gives the same meadow.
fn draw_meadow(canvas: &mut Canvas) {
    let mut rng = Rng::new(MEADOW_SEED);
    let tile = assets::MEADOW.frame_size();
    for y in 0..canvas.height() / tile.y {
        for x in 0..canvas.width() / tile.x {
            // The sheet's first tiles are plain grass, and the lower of two picks favours them.
            let [first, second] = [(); 2].map(|()| rng.range(0..assets::MEADOW.len()));
            canvas.sprite(assets::MEADOW.frame(first.min(second)), (x * tile.x, y * tile.y));
        }
    }
}

// Debug builds show the frame rate in the title anyway. This keeps it in the packaged game.
minipixels::main!(Fox::new(), assets::CONFIG.fps_in_title(true));

#[cfg(test)]
mod tests {
    use super::*;

    fn distance_run(keys: &[Key]) -> f32 {
        let mut harness = Harness::new(assets::CONFIG, Fox::new());
        for &key in keys {
            harness.hold(key);
        }
        harness.step(40).game().feet.distance(Fox::new().feet)
    }

    #[test]
    fn a_diagonal_is_as_fast_as_a_straight_run() {
        let straight = distance_run(&[Key::Right]);
        assert!(straight > 40.0);
        assert!((distance_run(&[Key::W, Key::A]) - straight).abs() < 0.01);
    }

    #[test]
    fn the_fox_stops_at_the_edge() {
        let mut harness = Harness::new(assets::CONFIG, Fox::new());
        assert_eq!(harness.hold(Action::Right).hold(Action::Down).step(300).game().feet, FARTHEST);
    }

    #[test]
    fn a_short_run_ends_as_pictured() {
        Harness::new(assets::CONFIG, Fox::new())
            .play(include_str!("../tests/run.replay"))
            .assert_screen("tests/run.png");
    }
}
