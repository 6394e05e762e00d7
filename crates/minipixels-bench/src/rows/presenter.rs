//! The CPU presenter.

use minipixels_core::graphics::{Canvas, Color, Image, ScaleMode, Upscaler, Viewport};
use minipixels_core::math::{IRect, IVec2, Rng};

use super::{SMALL, art, place};
use crate::scene::{Alpha, Job, Operation, Scene, Side, background};

/// Goes into neither screen a whole number of times.
const AWKWARD: IVec2 = IVec2::new(400, 224);

pub fn rows(seed: u64) -> Vec<Scene> {
    let rng = &mut Rng::new(seed);
    let mut rows = Vec::new();
    for (screen, window) in [("1080p", IVec2::new(1920, 1080)), ("4K", IVec2::new(3840, 2160))] {
        let modes = [
            ("Integer", SMALL, ScaleMode::Integer, false),
            ("Fit", AWKWARD, ScaleMode::Fit, false),
            ("Smoothed", AWKWARD, ScaleMode::Fit, true),
        ];
        for (name, size, mode, smooth) in modes {
            let (image, viewport) = (frame(rng, size), Viewport::new(size, window, mode));
            let IRect { y, h, .. } = viewport.rect;
            let bars = [IRect::new(0, 0, window.x, y), IRect::new(0, y + h, window.x, window.y - y - h)];
            let bars =
                bars.into_iter().filter(|bar| !bar.is_empty()).map(|bar| Operation::Rectangle(bar, Color::BLACK));
            let job = Job::new(window, vec![image.clone()], bars.chain([Operation::Present(viewport.rect, smooth)]));
            let width = window.x as usize;
            let ours = Box::new(Presenter {
                upscaler: Upscaler::default(),
                image,
                viewport,
                smooth,
                width,
                window: background(window),
            });
            rows.push(Scene { name: format!("{name}, {}x{} to {screen}", size.x, size.y), job, count: 1, ours });
        }
    }
    rows
}

fn frame(rng: &mut Rng, size: IVec2) -> Image {
    let mut canvas = Canvas::new(size.x, size.y);
    canvas.sprite(&art::picture(rng, size, Alpha::Opaque), (0, 0));
    for _ in 0..40 {
        canvas.sprite(&art::picture(rng, IVec2::splat(24), Alpha::Cutout), place(rng, size, IVec2::splat(24)));
    }
    canvas.into_image()
}

struct Presenter {
    upscaler: Upscaler,
    image: Image,
    viewport: Viewport,
    smooth: bool,
    window: Vec<u32>,
    width: usize,
}

impl Side for Presenter {
    fn draw(&mut self) {
        self.upscaler.upscale(&self.image, &self.viewport, self.smooth, &mut self.window, self.width);
    }

    fn pixels(&self) -> Vec<u32> {
        self.window.clone()
    }
}
