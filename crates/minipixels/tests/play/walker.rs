//! The game that these tests play.

use minipixels::prelude::*;

pub const CONFIG: Config = Config::new("Walker", 32, 16);
pub const DASH: Action = Action::named("dash");

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walker {
    pub x: i32,
    pub jumps: u32,
    pub luck: u32,
    pub name: String,
    pub clicked: Option<IVec2>,
    pub level: Option<&'static str>,
    /// All that the input has shown, tick by tick.
    pub seen: Vec<String>,
}

impl Game for Walker {
    fn start(&mut self, cx: &mut Context) {
        cx.input.bind(DASH, Key::LeftShift);
        self.x = cx.saves.get("x").unwrap_or(0);
        self.luck = cx.rng.bits();
        self.level = cx.start_level();
    }

    fn update(&mut self, cx: &mut Context) {
        let input = &cx.input;
        self.x += input.axis(Action::Left, Action::Right) * if input.down(DASH) { 3 } else { 1 };
        self.jumps += u32::from(input.pressed(Action::Jump));
        if input.pressed(Action::Jump) {
            cx.audio.play(Effect::COIN);
        }
        input.edit_text(&mut self.name, 20);
        if input.pressed(MouseButton::Left) {
            self.clicked = Some(input.mouse());
        }
        let (touches, pad): (Vec<_>, _) = (input.touches().collect(), input.pad(1).state());
        self.seen
            .push(format!("{:?}", (input.any_pressed(), input.typed(), input.mouse(), input.wheel(), touches, pad)));
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::BLACK);
        canvas.fill_rect(IRect::new(self.x, 4, 2, 2), Color::WHITE);
    }

    fn shutdown(&mut self, cx: &mut Context) {
        cx.saves.set("x", self.x);
    }
}

pub fn walker() -> Harness<Walker> {
    Harness::new(CONFIG, Walker::default())
}

pub fn panic_message(action: impl FnOnce()) -> String {
    let payload = std::panic::catch_unwind(std::panic::AssertUnwindSafe(action)).expect_err("it should panic");
    payload.downcast_ref::<String>().cloned().unwrap_or_else(|| payload.downcast_ref::<&str>().unwrap().to_string())
}
