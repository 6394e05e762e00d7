//! How a menu looks.

use super::{Menu, Value};
use crate::graphics::{Canvas, Color, TextStyle};
use crate::math::IRect;

/// The look of a [`Menu`].
#[derive(Clone, Copy)]
pub struct MenuStyle {
    /// The font and colour of its rows.
    pub text: TextStyle<'static>,
    /// The colour of the selected row's text.
    pub selected: Color,
    /// The bar behind the selected row.
    pub highlight: Color,
    /// The colour of what is switched on, filled in or bound.
    pub accent: Color,
    /// The colour of what is switched off or empty.
    pub dim: Color,
    /// The height of a row in pixels.
    pub row_height: i32,
    /// The pixels between a row's ends and its contents.
    pub padding: i32,
}

impl MenuStyle {
    /// Light text in the built-in font, for a dark background.
    pub const DEFAULT: Self = Self {
        text: TextStyle::new(Color::hex(0xC0CBDC)),
        selected: Color::WHITE,
        highlight: Color::WHITE.with_alpha(48),
        accent: Color::hex(0xFFCD5A),
        dim: Color::hex(0x6E7A9A),
        row_height: 15,
        padding: 6,
    };
}

impl Menu {
    /// Draws the rows of the latest [`update`](Self::update).
    pub fn draw(&self, canvas: &mut Canvas) {
        let style = &self.style;
        for (index, row) in self.rows.iter().enumerate().take(self.count) {
            let (rect, selected) = (self.row_rect(index), index == self.selected);
            let text = if selected { style.text.color(style.selected) } else { style.text };
            if selected {
                canvas.fill_rect(rect, style.highlight);
            }
            let y = rect.y + (rect.h - text.measure("A").y + 1) / 2;
            let (words, color) = match row.value {
                Value::None => {
                    canvas.text(row.label, (self.top.x, y), text.centered());
                    continue;
                }
                Value::Toggle(true) => ("On", style.accent),
                Value::Toggle(false) => ("Off", style.dim),
                Value::Binding(_) if selected && self.listening => ("Press...", style.selected),
                Value::Binding(Some(button)) => (button.name(), style.accent),
                Value::Binding(None) => ("-", style.dim),
                Value::Slider(value) => {
                    self.draw_slider(canvas, self.track(index), value);
                    ("", style.dim)
                }
            };
            canvas.text(row.label, (rect.x + style.padding, y), text);
            canvas.text(words, (rect.right() - style.padding, y), text.color(color).right());
        }
    }

    fn draw_slider(&self, canvas: &mut Canvas, track: IRect, value: f32) {
        let filled = ((value * track.w as f32) as i32).min(track.w).max(0);
        canvas.fill_rect(track, self.style.dim);
        canvas.fill_rect(IRect { w: filled, ..track }, self.style.accent);
        canvas.fill_rect((track.x + filled - 1, track.y - 3, 3, track.h + 6), self.style.selected);
    }
}
