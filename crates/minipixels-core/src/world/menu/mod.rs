//! Menus of buttons, toggles, sliders and key bindings.

mod draw;
mod rows;

pub use draw::MenuStyle;
pub use rows::Rows;

use crate::graphics::Label;
use crate::input::Button;
use crate::math::{IRect, IVec2};

const MOST_ROWS: usize = 16;

/// A column of rows that the keyboard, a pad, the mouse or a finger works. It never allocates.
///
/// Name the rows on each tick, and act on what they return. The menu remembers them for drawing.
///
/// ```
/// # use minipixels_core::{graphics::Canvas, input::{Action, Input}, world::Menu};
/// # let (mut input, mut canvas, mut volume, mut shake) = (Input::new(), Canvas::new(320, 180), 0.8, true);
/// let mut menu = Menu::new((160, 60), 140);
///
/// // In `update`:
/// let mut rows = menu.update(&mut input);
/// let play = rows.button("Play");
/// rows.toggle("Screen shake", &mut shake);
/// rows.slider("Volume", &mut volume);
/// rows.binding("Jump", Action::Jump);
///
/// // In `draw`:
/// menu.draw(&mut canvas);
/// ```
#[derive(Clone)]
pub struct Menu {
    /// The middle of the first row's top edge, on the canvas.
    pub top: IVec2,
    /// The width of a row in pixels.
    pub width: i32,
    /// How it looks.
    pub style: MenuStyle,
    rows: [Row; MOST_ROWS],
    count: usize,
    selected: usize,
    /// Whether the selected row waits for the button to bind.
    listening: bool,
    /// Whether the pointer went down on the selected row and is still down.
    dragging: bool,
    /// Whether a pad was used last, so that bindings show its buttons.
    on_pad: bool,
    /// Ticks since the last press, for repeating a direction that is held.
    held_ticks: u32,
}

#[derive(Clone, Copy, Default)]
struct Row {
    label: Label,
    value: Value,
}

#[derive(Clone, Copy, Default)]
enum Value {
    #[default]
    None,
    Toggle(bool),
    Slider(f32),
    Binding(Option<Button>),
}

impl Menu {
    /// A menu of rows `width` pixels wide, which hangs from the point `top`. It has room for 16 rows.
    pub fn new(top: impl Into<IVec2>, width: i32) -> Self {
        Self {
            top: top.into(),
            width,
            style: MenuStyle::DEFAULT,
            rows: [Row::default(); MOST_ROWS],
            count: 0,
            selected: 0,
            listening: false,
            dragging: false,
            on_pad: false,
            held_ticks: 0,
        }
    }

    /// Sets [`style`](#structfield.style).
    pub fn style(self, style: MenuStyle) -> Self {
        Self { style, ..self }
    }

    /// Forgets its rows and selects the first, ready to show another page.
    pub fn reset(&mut self) {
        (self.count, self.selected, self.listening, self.dragging) = (0, 0, false, false);
    }

    /// The number of the selected row, from 0.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// The box around all of its rows, for a panel behind them.
    pub fn rect(&self) -> IRect {
        IRect { h: self.count as i32 * self.style.row_height, ..self.row_rect(0) }
    }

    fn row_rect(&self, row: usize) -> IRect {
        let height = self.style.row_height;
        IRect::new(self.top.x - self.width / 2, self.top.y + row as i32 * height, self.width, height)
    }

    /// Where a row's slider runs.
    fn track(&self, row: usize) -> IRect {
        let (rect, width) = (self.row_rect(row), self.width * 3 / 8);
        IRect::new(rect.right() - self.style.padding - width, rect.center().y - 1, width, 2)
    }
}
