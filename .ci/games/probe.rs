//! A game that shows what the engine tells it, for checks that read the screen. `.ci/lib/probe.py` builds and reads it.
//!
//! Each reading is the colour of one cell at the top. Below them, no two neighbouring pixels are alike.

#![no_std]

use minipixels::prelude::*;

const CELL: i32 = 6;
const COLUMNS: i32 = 12;
const MOUSE_BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];

#[derive(Default)]
struct Probe {
    ticks: i32,
    position: IVec2,
    direction: IVec2,
    jumps: i32,
    fires: i32,
    last_button: i32,
    last_typed: i32,
    typed: i32,
    mouse: IVec2,
    clicked: i32,
    wheel: i32,
    touches: i32,
    pads: i32,
    focused: bool,
    fullscreen: bool,
    uses_gpu: bool,
    fell_back: bool,
    saved_jumps: i32,
    save_problem: bool,
    heap_is_sound: bool,
}

impl Game for Probe {
    fn start(&mut self, cx: &mut Context) {
        self.saved_jumps = cx.saves.get("jumps").unwrap_or(0);
        self.heap_is_sound = heap_is_sound(&mut cx.rng);
        if cfg!(target_family = "wasm") {
            cx.audio.play_music(Effect::LASER.sound());
        }
        println!("the probe has started");
    }

    fn update(&mut self, cx: &mut Context) {
        let input = &cx.input;
        self.ticks += 1;
        self.direction = ivec2(input.axis(Action::Left, Action::Right), input.axis(Action::Up, Action::Down));
        self.position += self.direction;
        self.fires += i32::from(input.pressed(Action::Fire));
        self.last_button = input.any_pressed().map_or(self.last_button, |button| button.code().into());
        self.last_typed = input.typed().last().map_or(self.last_typed, |&character| character as i32);
        self.typed += input.typed().len() as i32;
        self.mouse = input.mouse();
        for (bit, button) in MOUSE_BUTTONS.into_iter().enumerate() {
            self.clicked |= i32::from(input.pressed(button)) << bit;
        }
        self.wheel += (input.wheel().y * 100.0) as i32;
        self.touches = input.touches().count() as i32;
        self.pads = (0..4).map(|index| i32::from(input.pad(index).is_connected()) << index).sum();
        self.focused = input.has_focus();
        self.fullscreen = cx.is_fullscreen();
        self.uses_gpu = cx.renderer() == Renderer::Gpu;
        self.fell_back = cx.renderer_fallback().is_some();
        self.save_problem = cx.saves.problem().is_some();
        if input.pressed(Action::Jump) {
            self.jumps += 1;
            cx.saves.set("jumps", self.saved_jumps + self.jumps);
        }
        assert!(!cx.input.pressed(Key::End));
        if cx.input.pressed(Key::Home) {
            cx.quit();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (y, row) in canvas.rows_mut().enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = Pixel::rgb((x * 37 + y * 11) as u8, (x * 7 + y * 53) as u8, (55 + (x + y) % 2 * 200) as u8);
            }
        }
        let Self { position, direction, mouse, .. } = *self;
        let numbers = [self.ticks, position.x, position.y, direction.x, direction.y, self.jumps, self.fires];
        let inputs = [self.last_button, self.last_typed, mouse.x, mouse.y, self.clicked, self.wheel, self.touches];
        let flags =
            [self.focused, self.fullscreen, self.uses_gpu, self.fell_back, self.save_problem, self.heap_is_sound];
        let readings = numbers
            .into_iter()
            .chain(inputs)
            .chain([self.pads, self.saved_jumps, self.typed])
            .chain(flags.map(i32::from));
        for (index, reading) in (0..).zip(readings) {
            let cell = IRect::new(index % COLUMNS * CELL, index / COLUMNS * CELL, CELL, CELL);
            canvas.fill_rect(cell, Color::rgb((reading >> 8) as u8, reading as u8, 255));
        }
    }
}

/// Whether blocks of many sizes keep their contents while others come and go.
fn heap_is_sound(rng: &mut Rng) -> bool {
    let mut blocks = vec![Vec::new(); 64];
    (0..2000).all(|_| {
        let index = rng.range(0..blocks.len());
        let length = (rng.bits() >> rng.range(15..32)) as usize;
        let old = core::mem::replace(&mut blocks[index], vec![index as u8; length]);
        old.iter().step_by(7).all(|&byte| byte == index as u8)
    })
}

minipixels::main!(Probe::default(), include!("config.rs"));
