//! Ripples that bend the view of a tiled floor. Rain falls, and the mouse stirs.

use minipixels::prelude::*;

use crate::ramp::Ramp;
use crate::{HEIGHT, WIDTH, disc};

const POOL: Ramp = Ramp(&[0x0B2447, 0x10406B, 0x15628C, 0x1C87A6, 0x35ADB8, 0x6DD1C7, 0xB5EDDC, 0xFFFFFF]);
const DRIP: Sound = Effect::new(Wave::Sine).note(72.0).slide(160.0).hold(0.01).decay(0.08).sound().volume(0.4);
const DROPS_A_TICK: f32 = 0.06;
const DROP_RADIUS: i32 = 3;
const DROP_DEPTH: i32 = -2400;
/// A wave loses one part in this many on each tick.
const DAMPING: i32 = 48;
const FLOOR_TILE: i32 = 16;

pub struct Water {
    heights: Vec<i32>,
    /// The heights a tick ago. The difference is the water's speed.
    before: Vec<i32>,
}

impl Water {
    pub fn new() -> Self {
        // One more row below the canvas gives each pixel a slope.
        let still = vec![0; WIDTH * (HEIGHT + 1)];
        Self { heights: still.clone(), before: still }
    }

    fn splash(&mut self, place: IVec2) {
        for index in disc(place, DROP_RADIUS).filter(|&index| index >= WIDTH) {
            self.heights[index] = DROP_DEPTH;
        }
    }
}

impl Game for Water {
    fn update(&mut self, cx: &mut Context) {
        if cx.rng.chance(DROPS_A_TICK) {
            let place = ivec2(cx.rng.range(0..cx.size().x), cx.rng.range(0..cx.size().y));
            self.splash(place);
            let side = 2.0 * place.x as f32 / WIDTH as f32 - 1.0;
            cx.audio.play(DRIP.pan(side).pitch(1.0 + place.y as f32 / HEIGHT as f32));
        }
        if cx.input.mouse_moved() || cx.input.pressed(MouseButton::Left) {
            self.splash(cx.input.mouse());
        }
        let (now, next) = (&self.heights[..], &mut self.before[..]);
        for row in (WIDTH..WIDTH * HEIGHT).step_by(WIDTH) {
            for index in row..row + WIDTH {
                // At the pool's sides a pixel is its own neighbour.
                let (left, right) = (index - usize::from(index > row), index + usize::from(index < row + WIDTH - 1));
                let height = (now[left] + now[right] + now[index - WIDTH] + now[index + WIDTH]) / 2 - next[index];
                next[index] = height - height / DAMPING;
            }
        }
        core::mem::swap(&mut self.heights, &mut self.before);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let heights = &self.heights[..];
        POOL.paint(canvas, |x, y| {
            let index = y * WIDTH + x;
            let slope = heights[index + WIDTH] - heights[index];
            let (across, down) = (x as i32 + heights[index] / 256, y as i32 + slope / 96);
            let is_joint = across % FLOOR_TILE == 0 || down % FLOOR_TILE == 0;
            let floor = if is_joint { 73 } else { 110 + ((across ^ down) & FLOOR_TILE) };
            (floor + slope / 5).clamp(0, 255) as u8
        });
    }
}
