//! The game that the checks of `minipixels run` play. Space prints its state, and P panics.

#![no_std]

use minipixels::prelude::*;

minipixels::assets!();

const BUILD: &str = "first";

#[derive(Default)]
struct Walker {
    position: Vec2,
    level: &'static str,
    runs: u32,
    luck: u32,
    typed: String,
    marks: Vec<IVec2>,
}

impl Game for Walker {
    fn start(&mut self, cx: &mut Context) {
        self.level = cx.start_level().unwrap_or("meadow");
        self.runs = cx.saves.get("runs").unwrap_or(0) + 1;
        cx.saves.set("runs", self.runs);
        self.luck = cx.rng.range(0..1_000_000);
    }

    fn update(&mut self, cx: &mut Context) {
        self.position += cx.input.direction() * 0.25 + cx.input.wheel();
        cx.input.edit_text(&mut self.typed, 40);
        if cx.input.pressed(MouseButton::Left) {
            self.marks.push(cx.input.mouse());
        }
        if cx.input.pressed(Key::N) {
            self.level = "cave";
            cx.set_current_level(self.level);
        }
        if cx.input.pressed(Action::Jump) {
            cx.audio.play(Effect::COIN);
            let Self { position, level, runs, luck, .. } = self;
            let (tick, red) = (cx.tick(), assets::DOT.image().pixel((0, 0)).r);
            println!(
                "state build={BUILD} red={red} x={} level={level} runs={runs} luck={luck} tick={tick}",
                position.x
            );
        }
        assert!(!cx.input.pressed(Key::P), "fell at x={}", self.position.x);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::rgb(20, 30, 40));
        canvas.text(label!(self.runs, " ", self.luck, "\n", self.typed), (0, 40), Color::WHITE);
        self.marks.iter().for_each(|&mark| canvas.set_pixel(mark, Color::WHITE));
        canvas.sprite(assets::DOT, self.position + vec2(0.0, 30.0));
    }
}

minipixels::main!(Walker::default());
