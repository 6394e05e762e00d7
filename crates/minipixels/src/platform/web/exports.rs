//! What the page's script calls, once the game has started. Positions are physical pixels of the page.

use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering};

use minipixels_core::graphics::Viewport;
use minipixels_core::input::{Button, Event, PadState};
use minipixels_core::math::IVec2;

use super::page;
use crate::app::App;

/// The game, between two calls from the page.
static APP: AtomicPtr<App> = AtomicPtr::new(ptr::null_mut());

pub(super) fn install(app: &'static mut App) {
    APP.store(app, Ordering::Relaxed);
}

/// Does nothing before the start, inside another call or after a panic, since the game is not in `APP` then.
#[inline(always)]
fn with_app(action: impl FnOnce(&mut App)) {
    // SAFETY: only `install` stores a pointer, from a unique reference that lives for ever, and the swap takes it out.
    if let Some(app) = unsafe { APP.swap(ptr::null_mut(), Ordering::Relaxed).as_mut() } {
        action(app);
        install(app);
    }
}

#[inline(always)]
fn report(event: Event) {
    with_app(|app| app.event(event));
}

#[inline(never)]
fn viewport(app: &App, width: i32, height: i32) -> Viewport {
    app.viewport(IVec2::new(width, height))
}

/// Runs the ticks that are due, on a page of this size. Returns whether the game goes on.
#[unsafe(no_mangle)]
extern "C" fn minipixels_frame(microseconds: u32, width: i32, height: i32) -> bool {
    let mut goes_on = false;
    with_app(|app| {
        if app.frame(microseconds.into()) {
            let area = viewport(app, width, height).rect;
            page::present(app.canvas().image().pixels().as_ptr(), area.x, area.y, area.w, area.h);
        }
        if let Some(title) = app.new_title() {
            page::set_title(title.as_ptr(), title.len());
        }
        page::want_fullscreen(app.is_fullscreen());
        goes_on = !app.should_quit();
    });
    goes_on
}

#[unsafe(no_mangle)]
extern "C" fn minipixels_shutdown() {
    with_app(App::shutdown);
}

#[unsafe(no_mangle)]
extern "C" fn minipixels_hidden() {
    with_app(App::write_saves);
}

#[unsafe(no_mangle)]
extern "C" fn minipixels_fullscreen(fullscreen: bool) {
    with_app(|app| app.set_fullscreen(fullscreen));
}

#[unsafe(no_mangle)]
extern "C" fn minipixels_focus(focused: bool) {
    report(Event::Focus(focused));
}

/// `code` is a [`Button::code`].
#[unsafe(no_mangle)]
extern "C" fn minipixels_button(code: u16, down: bool) {
    report(Event::Button(Button::from_code(code), down));
}

#[unsafe(no_mangle)]
extern "C" fn minipixels_text(code_point: u32) {
    if let Some(character) = char::from_u32(code_point) {
        report(Event::Text(character));
    }
}

/// A negative `finger` is the mouse, for which `down` means nothing.
#[unsafe(no_mangle)]
extern "C" fn minipixels_pointer(finger: i32, down: bool, x: i32, y: i32, width: i32, height: i32) {
    with_app(|app| {
        let position = viewport(app, width, height).to_canvas(IVec2::new(x, y));
        match u32::try_from(finger) {
            Ok(id) => app.event(Event::Touch { id, position, down }),
            Err(_) => app.event(Event::MouseMove(position)),
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn minipixels_wheel(x: i32, y: i32) {
    report(Event::Wheel(IVec2::new(x, y)));
}

/// `buttons` is negative for no pad. Each of the others holds two of [`PadState::axes`], the first in its low half.
#[unsafe(no_mangle)]
extern "C" fn minipixels_pad(index: u8, buttons: i32, left_stick: i32, right_stick: i32, triggers: i32) {
    let axes = [left_stick, left_stick >> 16, right_stick, right_stick >> 16, triggers, triggers >> 16];
    let (connected, buttons) = (buttons >= 0, buttons.max(0) as u16);
    report(Event::Pad(index, PadState { connected, buttons, axes: axes.map(|axis| axis as i16) }));
}
