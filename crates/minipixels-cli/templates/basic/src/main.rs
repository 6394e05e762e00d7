#![no_std]

use minipixels::prelude::*;

// Every file in assets/ becomes a name: assets/player.png is `assets::PLAYER`.
minipixels::assets!();

/// Pixels a second.
const SPEED: f32 = 90.0;
const BACKGROUND: Color = Color::rgb(24, 26, 44);

struct MyGame {
    position: Vec2,
}

impl MyGame {
    fn new() -> Self {
        Self { position: vec2(152.0, 82.0) }
    }
}

impl Game for MyGame {
    /// Runs 60 times a second, on every machine.
    fn update(&mut self, cx: &mut Context) {
        self.position += cx.input.direction() * SPEED * cx.dt;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(BACKGROUND);
        canvas.sprite(assets::PLAYER, self.position);
        canvas.text("Arrows or WASD to move", (8, 8), Color::WHITE);
    }
}

minipixels::main!(MyGame::new());

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_of_holding_right_moves_the_player_by_its_speed() {
        let mut harness = Harness::new(assets::CONFIG, MyGame::new());
        let start = harness.game().position;
        harness.hold(Action::Right).step(60);
        let moved = harness.game().position - start;
        assert!((moved.x - SPEED).abs() < 0.01 && moved.y == 0.0, "it moved by {moved:?}");
    }
}
