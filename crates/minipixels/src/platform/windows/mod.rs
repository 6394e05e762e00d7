//! Windows, through Win32 alone, so that a packaged game needs neither std nor a C runtime.

mod alert;
#[cfg(all(feature = "print", not(feature = "std")))]
mod console;
mod gamepads;
mod loose;
mod messages;
mod presenter;
#[cfg(feature = "packaged")]
mod runtime;
mod saves;
mod system;
mod text;
mod window;

use core::mem::ManuallyDrop;

#[cfg(all(feature = "print", not(feature = "std")))]
pub(crate) use console::print;
pub(crate) use loose::read_file;
pub(crate) use saves::{read_save, set_save_aside, write_save};
pub(crate) use system::entropy;
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::System::Threading::Sleep;

use self::gamepads::Gamepads;
use self::presenter::Presenter;
use self::window::Window;
use crate::app::App;

/// A game in its window: what the window's messages act on.
struct Session<'a> {
    app: &'a mut App,
    window: Window,
    presenter: Presenter,
    is_closed: bool,
    /// The last UTF-16 unit typed, since some characters take two.
    previous_unit: u32,
}

impl Session<'_> {
    fn present(&self) {
        self.presenter.present(self.app, self.window.size());
    }

    /// Runs the ticks that are due, and shows the result.
    fn frame(&mut self) {
        if self.app.frame(system::microseconds()) {
            self.present();
        }
    }
}

#[inline(always)]
pub(crate) fn run(app: App) {
    // The process ends with the game, so freeing its memory would only cost code.
    play(&mut ManuallyDrop::new(app));
}

#[inline(never)]
fn play(app: &mut App) {
    let window = Window::open(app.config().title, messages::receive);
    let mut place = window.first_place(app);
    let presenter = Presenter::new(window, app);
    let mut session = Session { app, window, presenter, is_closed: false, previous_unit: 0 };
    let mut gamepads = Gamepads::new();
    let mut shown_fullscreen = None;
    // SAFETY: always allowed. Without it, `Sleep` takes up to 16 ms too long.
    unsafe { timeBeginPeriod(1) };
    loop {
        let (fullscreen, makes_text) = (session.app.is_fullscreen(), !session.app.config().keys_and_pads_only);
        messages::deliver_to(&mut session, || {
            if shown_fullscreen.replace(fullscreen) != Some(fullscreen) {
                window.show(fullscreen, &mut place);
            }
            messages::dispatch_all(window, makes_text);
        });
        if session.is_closed || session.app.should_quit() {
            return session.app.shutdown();
        }
        gamepads.poll(session.app);
        session.frame();
        if let Some(title) = session.app.new_title() {
            window.set_title(title);
        }
        // SAFETY: always allowed.
        unsafe { Sleep(session.app.time_to_next_frame(system::microseconds()).div_ceil(1000)) };
    }
}
