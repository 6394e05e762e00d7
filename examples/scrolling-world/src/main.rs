//! A fox runs home through a tile map: a scrolling camera, parallax bands, slopes and one-way platforms.

#![no_std]

mod backdrop;
mod fox;
#[cfg(test)]
mod tests;

use minipixels::prelude::*;

use fox::Fox;

minipixels::assets!();

const CAPTION: TextStyle = TextStyle::new(Color::WHITE).outline(Color::hex(0x24202E)).centered();

#[derive(Clone)]
struct ScrollingWorld {
    map: Map,
    camera: Camera,
    particles: Particles,
    fox: Fox,
    seconds: f32,
    is_home: bool,
}

impl ScrollingWorld {
    fn new() -> Self {
        let mut map = levels::MEADOW.load();
        map.walls = Walls::SIDES;
        let fox = Fox::new(levels::MEADOW.spawn());
        let mut camera = Camera::new((320, 180)).dead_zone((24, 40)).smoothing(0.15).within(map.bounds());
        camera.center_on(fox.focus());
        Self { map, camera, particles: Particles::new(64), fox, seconds: 0.0, is_home: false }
    }
}

impl Game for ScrollingWorld {
    fn start(&mut self, cx: &mut Context) {
        cx.audio.open();
    }

    fn update(&mut self, cx: &mut Context) {
        self.seconds += cx.dt;
        self.fox.update(&self.map, &mut self.particles, cx);
        self.particles.update(cx.dt);
        self.camera.follow(self.fox.focus(), cx.dt);
        if !self.is_home && self.fox.body.rect().overlaps(levels::MEADOW.exit()) {
            self.is_home = true;
            cx.audio.play(assets::HOME);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        backdrop::draw(canvas, &self.camera, self.seconds);

        // Drawing on the view takes world coordinates, so the hint scrolls away with the map.
        let mut view = canvas.view(&self.camera);
        self.map.draw(&mut view);
        self.fox.draw(&mut view);
        self.particles.draw(&mut view);
        view.text(
            "Arrows run, Space jumps.\nThe den is far to the east.",
            levels::MEADOW.spawn() + ivec2(80, 37),
            CAPTION,
        );
        drop(view);

        if self.is_home {
            canvas.text("Home at last", (160, 28), CAPTION.scale(2));
        }
    }
}

minipixels::main!(ScrollingWorld::new());
