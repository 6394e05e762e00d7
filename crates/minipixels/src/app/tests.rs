//! The loop as a platform drives it, with a fake clock.

use std::boxed::Box;
use std::cell::RefCell;
use std::rc::Rc;
use std::string::String;
use std::sync::{Mutex, MutexGuard, PoisonError};

use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::input::{Event, Key};
use minipixels_core::math::{IRect, ivec2};

use super::App;
use crate::{Config, Context, Game, Setup};

const CONFIG: Config = Config::new("Test", 320, 180);
const TICK: u64 = 16_667;
const BOXED: IRect = IRect::new(1200, 1100, 10, 10);

/// Writes a letter for each call: `(` start, `u` update, `p` an update that sees Enter pressed, `d` draw, `)` shutdown.
struct Diary(Rc<RefCell<String>>);

impl Game for Diary {
    fn start(&mut self, _: &mut Context) {
        self.0.borrow_mut().push('(');
    }

    fn update(&mut self, cx: &mut Context) {
        self.0.borrow_mut().push(if cx.input.pressed(Key::Enter) { 'p' } else { 'u' });
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.borrow_mut().push('d');
        canvas.clear(Color::WHITE);
        canvas.clip(IRect::new(50, 20, 200, 150)).view((1000, 1000)).debug_box(BOXED);
    }

    fn shutdown(&mut self, _: &mut Context) {
        self.0.borrow_mut().push(')');
    }
}

/// Tests that run ticks take turns, since the whole process shares the lines of `watch!`.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start(config: Config) -> (App, Rc<RefCell<String>>) {
    let diary = Rc::default();
    let cx = Context::isolated(Box::leak(Box::new(config)), &Setup::default());
    (App::new(cx.config, cx, Box::leak(Box::new(Diary(Rc::clone(&diary))))), diary)
}

fn send(app: &mut App, changes: &[(Key, bool)]) {
    changes.iter().for_each(|&(key, down)| app.event(Event::button(key, down)));
}

#[test]
fn one_tick_sees_a_press_whether_a_frame_has_none_or_two() {
    let _turn = take_turn();
    let (mut app, diary) = start(CONFIG);
    assert!(app.frame(5_000_000));
    send(&mut app, &[(Key::Enter, true)]);
    assert!(!app.frame(5_000_000 + TICK / 4));
    assert!(app.frame(5_000_000 + 2 * TICK));
    app.shutdown();
    assert_eq!(*diary.borrow(), "(udpud)");
}

#[test]
fn escape_quits_after_its_tick_unless_turned_off() {
    let _turn = take_turn();
    for (quits, expected) in [(true, "(udud"), (false, "(uduuud")] {
        let (mut app, diary) = start(CONFIG.escape_quits(quits));
        app.frame(0);
        send(&mut app, &[(Key::Escape, true), (Key::Escape, false)]);
        app.frame(3 * TICK);
        assert_eq!((app.should_quit(), diary.borrow().as_str()), (quits, expected));
    }
}

#[test]
fn alt_enter_and_f11_toggle_full_screen_once_and_stay_hidden_from_the_game() {
    let _turn = take_turn();
    let (mut app, diary) = start(CONFIG);
    send(&mut app, &[(Key::LeftAlt, true), (Key::Enter, true), (Key::LeftAlt, false), (Key::Enter, true)]);
    app.frame(0);
    assert!(app.is_fullscreen());
    send(&mut app, &[(Key::Enter, false), (Key::F11, true), (Key::F11, true), (Key::F11, false)]);
    assert!(!app.is_fullscreen());
    assert_eq!(*diary.borrow(), "(ud");
}

#[test]
fn alt_tab_does_not_leave_alt_held() {
    let _turn = take_turn();
    let (mut app, diary) = start(CONFIG);
    send(&mut app, &[(Key::LeftAlt, true)]);
    [false, true].into_iter().for_each(|focused| app.event(Event::Focus(focused)));
    send(&mut app, &[(Key::Enter, true)]);
    app.frame(0);
    assert_eq!((app.is_fullscreen(), diary.borrow().as_str()), (false, "(pd"));
}

#[test]
fn the_first_window_is_the_largest_that_fits() {
    let size = |scale, screen| start(CONFIG.scale(scale)).0.window_size(screen);
    assert_eq!(size(0, ivec2(1920, 1080)), ivec2(1600, 900));
    assert_eq!(size(0, ivec2(1400, 900)), ivec2(960, 540));
    assert_eq!(size(3, ivec2(1920, 1080)), ivec2(960, 540));
    assert_eq!(size(8, ivec2(1366, 768)), ivec2(960, 540));
    assert_eq!(size(0, ivec2(320, 240)), ivec2(280, 180));
}

#[test]
fn the_title_follows_the_frame_rate() {
    let _turn = take_turn();
    let (mut app, _) = start(CONFIG.fps_in_title(true));
    assert_eq!(app.new_title(), Some(&b"Test - 60 FPS"[..]));
    assert_eq!(app.new_title(), None);
    (0..100).for_each(|frame| _ = app.frame(frame * 25_000));
    assert_eq!(app.new_title(), Some(&b"Test - 40 FPS"[..]));
    assert_eq!(start(CONFIG.fps_in_title(false)).0.new_title(), None);
}

#[test]
fn the_overlay_outlines_boxes_on_a_copy_until_f3_hides_it() {
    let _turn = take_turn();
    let (mut app, _) = start(CONFIG.debug_overlay(true));
    (0..2).for_each(|frame| _ = app.frame(frame * TICK));
    let is_white = |canvas: &Canvas| [(0, 0), (200, 100), (205, 105)].map(|at| canvas.pixel(at) == Color::WHITE);
    assert_eq!(is_white(app.canvas()), [false, false, true]);
    assert_eq!(is_white(&app.stage.canvas), [true; 3]);

    send(&mut app, &[(Key::F3, true), (Key::F3, false)]);
    (2..4).for_each(|frame| _ = app.frame(frame * TICK));
    assert_eq!(is_white(app.canvas()), [true; 3]);
}

/// Watches from both `update` and `draw` while Space is down.
#[derive(Default)]
struct Watcher {
    watches: bool,
}

impl Game for Watcher {
    fn update(&mut self, cx: &mut Context) {
        self.watches = cx.input.down(Key::Space);
        if self.watches {
            crate::watch!(cx.tick(), -cx.size().x);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::BLACK);
        if self.watches {
            crate::watch!("{:.1} px/s", 2.25);
        }
    }
}

#[test]
fn watched_values_of_the_last_tick_show_on_a_copy_of_the_frame() {
    let _turn = take_turn();
    let cx = Context::isolated(&CONFIG, &Setup::default());
    let mut app = App::new(cx.config, cx, Box::leak(Box::<Watcher>::default()));
    send(&mut app, &[(Key::Space, true)]);
    [0, 2 * TICK].into_iter().for_each(|now| _ = app.frame(now));
    let mut expected = Canvas::new(320, 180);
    expected.clear(Color::BLACK);
    let blank = expected.hash();
    expected.text("cx.tick() = 2\n-cx.size().x = -320\n2.2 px/s", (2, 2), Color::WHITE);
    assert_eq!([app.canvas().hash(), app.stage.canvas.hash()], [expected.hash(), blank]);

    send(&mut app, &[(Key::Space, false)]);
    app.frame(3 * TICK);
    assert_eq!(app.canvas().hash(), blank);
}
