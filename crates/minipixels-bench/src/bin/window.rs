//! What presenting costs in a real window, for each presenter and scale mode. It needs a display, and fills it.

use std::process::{Command, ExitCode};
use std::time::Instant;

use clap::Parser;
use cpu_time::ProcessTime;
use minipixels::prelude::*;

/// No usual screen is a multiple of this, so that the scale modes differ.
const CANVAS: IVec2 = ivec2(320, 200);
/// The ticks that the window is given to reach its size.
const WARM_UP: u32 = 60;
const RENDERERS: [Renderer; 2] = [Renderer::Gpu, Renderer::Cpu];
const SCALINGS: [(ScaleMode, bool); 4] =
    [(ScaleMode::Integer, false), (ScaleMode::Fit, false), (ScaleMode::Stretch, false), (ScaleMode::Fit, true)];

/// Times each presenter and scale mode in full screen.
#[derive(Parser)]
struct Arguments {
    /// How long each row runs, at 60 ticks a second
    #[arg(long, default_value_t = 300)]
    ticks: u32,
    /// Runs this row alone. A process can open only one window
    #[arg(long, hide = true)]
    row: Option<usize>,
}

struct Meter {
    name: String,
    ticks: u32,
    start: Option<(Instant, ProcessTime)>,
    frames: std::cell::Cell<u32>,
}

impl Game for Meter {
    fn update(&mut self, cx: &mut Context) {
        if cx.tick() == WARM_UP {
            self.start = Some((Instant::now(), ProcessTime::now()));
            self.frames.set(0);
        }
        if let Some((clock, processor)) = self.start.filter(|_| cx.tick() == WARM_UP + self.ticks) {
            let frames = f64::from(self.frames.get());
            let (rate, cost) = (frames / clock.elapsed().as_secs_f64(), processor.elapsed().as_secs_f64() / frames);
            std::println!("| {} | {rate:.1} | {:.2} |", self.name, cost * 1000.0);
            cx.quit();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.frames.update(|frames| frames + 1);
        canvas.clear(Color::rgb(24, 32, 48));
        canvas.text(self.name.as_str(), (self.frames.get() as i32 % CANVAS.x, CANVAS.y / 2), Color::WHITE);
    }
}

fn main() -> ExitCode {
    let Arguments { ticks, row } = Arguments::parse();
    if let Some(row) = row {
        let (renderer, (mode, smooth)) = (RENDERERS[row / SCALINGS.len()], SCALINGS[row % SCALINGS.len()]);
        let config = Config::new("Presenters", CANVAS.x, CANVAS.y).fullscreen(true);
        let config = Box::new(config.renderer(renderer).scale_mode(mode).smooth(smooth));
        let name = format!("{renderer:?} | {mode:?}{}", if smooth { ", smooth" } else { "" });
        minipixels::__private::run(
            Box::leak(config),
            minipixels::__private::first_context,
            Meter { name, ticks, start: None, frames: 0.into() },
        );
        return ExitCode::SUCCESS;
    }
    std::println!("| Presenter | Scale mode | Frames a second | Processor ms a frame |\n|---|---|--:|--:|");
    let run = |row| {
        Command::new(std::env::current_exe()?).args([format!("--ticks={ticks}"), format!("--row={row}")]).status()
    };
    let failures = (0..RENDERERS.len() * SCALINGS.len()).filter(|&row| !run(row).is_ok_and(|status| status.success()));
    if failures.count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
