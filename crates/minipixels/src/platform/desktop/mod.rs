//! Linux (X11 and Wayland) and macOS, through winit.

mod gpu;
mod input;
mod keys;
mod pads;
mod presenter;
mod window;

use std::format;
use std::string::String;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::app::App;
use pads::Pads;
use window::GameWindow;

pub(crate) fn run(app: App) {
    let start = Instant::now();
    // Before the pads' thread: Xlib reads half a megabyte with `getc`, which takes a lock once there are two threads.
    let event_loop = EventLoop::new().unwrap_or_else(|error| fail(&no_display_message(&error)));
    let mut runner = Runner { app, window: None, pads: Pads::new(), start, next_frame: start, failure: None };
    let outcome = event_loop.run_app(&mut runner);
    if let Some(failure) = runner.failure.or(outcome.err().map(|error| format!("the display was lost: {error}"))) {
        fail(&failure);
    }
}

fn no_display_message(error: &winit::error::EventLoopError) -> String {
    let error = format!("{error}");
    // winit starts with a place in its own source, which is no help to a player.
    let cause = error.split_once(": ").map_or(error.as_str(), |(_, cause)| cause);
    let help = match cfg!(feature = "dev") {
        true => "to play without one, use headless mode: `minipixels run --headless`",
        false => "start it from a desktop; a packaged game has no headless mode (`minipixels run --headless`)",
    };
    format!("there is no display to open a window on: {cause}\nhelp: {help}")
}

fn fail(message: &str) -> ! {
    std::eprintln!("error: {message}");
    std::process::exit(1)
}

struct Runner {
    app: App,
    window: Option<GameWindow>,
    pads: Pads,
    start: Instant,
    next_frame: Instant,
    failure: Option<String>,
}

impl Runner {
    fn microseconds(&self) -> u64 {
        self.start.elapsed().as_micros() as u64
    }

    /// Ticks run here and not on a redraw, since a hidden window gets no redraws.
    fn frame(&mut self) {
        self.pads.poll(&mut |event| self.app.event(event));
        let drew = self.app.frame(self.microseconds());
        if let Some(window) = &mut self.window {
            window.follow(&mut self.app, drew);
        }
        let sleep = self.app.time_to_next_frame(self.microseconds());
        self.next_frame = Instant::now() + Duration::from_micros(sleep.into());
    }
}

impl ApplicationHandler for Runner {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            match GameWindow::open(event_loop, &mut self.app) {
                Ok(window) => self.window = Some(window),
                Err(failure) => {
                    self.failure = Some(failure);
                    event_loop.exit();
                }
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.window) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (event, Some(window)) => window.handle(event, &mut self.app),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_some() && !event_loop.exiting() && Instant::now() >= self.next_frame {
            self.frame();
        }
        if self.app.should_quit() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }

    /// After Cmd+Q on macOS, `run_app` does not return.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.shutdown();
        // The presenters use the connection to the display, which ends with the event loop.
        self.window = None;
    }
}
