use std::format;
use std::rc::Rc;
use std::string::String;
use std::time::{Duration, Instant};

use minipixels_core::math::{IRect, IVec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

use super::input::Translator;
use super::presenter::Presenter;
use crate::app::App;

/// Assumed where the system names no monitor.
const SMALL_SCREEN: IVec2 = IVec2::new(1280, 720);
/// Wayland tells a window its scale factor only once it shows, which is within this time.
const SETTLING_TIME: Duration = Duration::from_secs(1);

/// The window, with what presents to it.
pub(super) struct GameWindow {
    presenter: Presenter,
    window: Rc<Window>,
    input: Translator,
    size: PhysicalSize<u32>,
    opened: Instant,
    /// Full screen comes some time after it is asked for, and the system's own controls change it too.
    fullscreen_asked: bool,
    fullscreen_seen: bool,
}

impl GameWindow {
    pub(super) fn open(event_loop: &ActiveEventLoop, app: &mut App) -> Result<Self, String> {
        let window = event_loop.create_window(attributes(event_loop, app));
        let window = Rc::new(window.map_err(|error| format!("cannot open a window: {error}"))?);
        window.set_cursor_visible(app.config().show_cursor);
        Ok(Self {
            presenter: Presenter::new(&window, app)?,
            input: Translator::default(),
            size: window.inner_size(),
            opened: Instant::now(),
            fullscreen_asked: app.is_fullscreen(),
            fullscreen_seen: false,
            window,
        })
    }

    /// Brings the window in line with the game after a frame.
    pub(super) fn follow(&mut self, app: &mut App, drew: bool) {
        if let Some(title) = app.new_title() {
            self.window.set_title(&String::from_utf8_lossy(title));
        }
        if self.fullscreen_asked != app.is_fullscreen() {
            self.fullscreen_asked = app.is_fullscreen();
            self.window.set_fullscreen(fullscreen_mode(app));
        }
        if drew {
            self.window.request_redraw();
        }
    }

    pub(super) fn handle(&mut self, event: WindowEvent, app: &mut App) {
        let viewport = app.viewport(to_vector(self.size));
        match event {
            WindowEvent::RedrawRequested => {
                // On Wayland this holds back the next redraw until the compositor wants one.
                self.window.pre_present_notify();
                self.presenter.present(app, self.size, viewport);
            }
            WindowEvent::Resized(size) => {
                self.size = size;
                self.report_placement(app);
                self.input.report_mouse(app.viewport(to_vector(size)), app);
            }
            WindowEvent::Moved(_) => self.report_placement(app),
            WindowEvent::ScaleFactorChanged { mut inner_size_writer, .. } if self.opened.elapsed() < SETTLING_TIME => {
                // The first size was chosen in physical pixels. If the system refuses it, its own is as good.
                let _ = inner_size_writer.request_inner_size(self.size);
            }
            event => self.input.report(event, viewport, app),
        }
    }

    fn report_placement(&mut self, app: &mut App) {
        let fullscreen = self.window.fullscreen().is_some();
        if std::mem::replace(&mut self.fullscreen_seen, fullscreen) != fullscreen {
            self.fullscreen_asked = fullscreen;
            app.set_fullscreen(fullscreen);
        }
        if !fullscreen {
            // Wayland keeps positions to itself.
            let position = self.window.outer_position().unwrap_or_default();
            app.set_window(IRect::at(IVec2::new(position.x, position.y), to_vector(self.size)));
        }
    }
}

fn attributes(event_loop: &ActiveEventLoop, app: &App) -> WindowAttributes {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map(|monitor| to_vector(monitor.size())).filter(|size| size.x > 1 && size.y > 1);
    let mut size = app.window_size(screen.unwrap_or(SMALL_SCREEN));
    let mut attributes =
        Window::default_attributes().with_title(app.config().title).with_fullscreen(fullscreen_mode(app));
    if let Some(last) = app.last_window() {
        size = last.size();
        attributes = attributes.with_position(PhysicalPosition::new(last.x, last.y));
    }
    // The class on X11, and the application id on Wayland.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, app.config().id, "");
    attributes.with_inner_size(PhysicalSize::new(size.x.max(1), size.y.max(1)))
}

fn fullscreen_mode(app: &App) -> Option<Fullscreen> {
    app.is_fullscreen().then_some(Fullscreen::Borderless(None))
}

fn to_vector(size: PhysicalSize<u32>) -> IVec2 {
    IVec2::new(size.width as i32, size.height as i32)
}
