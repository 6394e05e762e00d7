//! A game that uses std and crates that need it. Its screen is green if they all work, and white while Jump is held.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hint::black_box;

use minipixels::prelude::*;
use pathfinding::prelude::bfs;

struct Maze {
    works: bool,
    is_jumping: bool,
}

thread_local!(static LOG: RefCell<Vec<String>> = RefCell::default());

fn everything_works() -> bool {
    let settings: BTreeMap<String, f32> = serde_json::from_str(r#"{ "goal": 6.5 }"#).unwrap();
    let goal = fastrand::Rng::with_seed(7).i32(1..=settings["goal"] as i32);
    let path = bfs(&(0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&place| place == (goal, goal)).unwrap();
    LOG.with_borrow_mut(|log| log.push(format!("{:.2}", black_box(2.0f32).powf(black_box(0.5)).sin() % 0.5)));
    println!("goal {goal} é");
    eprintln!("{} steps", path.len());
    #[cfg(not(target_family = "wasm"))]
    assert!(std::thread::spawn(|| LOG.with_borrow(Vec::is_empty)).join().unwrap());
    path.len() as i32 == 2 * goal + 1 && LOG.take() == ["0.49"]
}

impl Game for Maze {
    fn update(&mut self, cx: &mut Context) {
        self.is_jumping = cx.input.down(Action::Jump);
        assert!(!cx.input.pressed(Key::End), "the end");
    }

    fn draw(&self, canvas: &mut Canvas) {
        let level = if self.is_jumping { 255 } else { 0 };
        canvas.clear(if self.works { Color::rgb(level, 255, level) } else { Color::rgb(255, 0, 0) });
    }
}

minipixels::main!(Maze { works: everything_works(), is_jumping: false }, Config::new("Maze", 64, 48));
