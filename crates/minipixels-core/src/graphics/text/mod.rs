//! Text, in the built-in font or an imported one.

mod builtin;
mod decoration;
mod font;
mod label;
mod layout;
mod style;

pub use font::{Font, Glyph, encode_font};
pub use label::{Label, Printable};
pub use style::{Align, TextStyle};

use super::{Canvas, Color};
use crate::math::IVec2;

impl Canvas {
    /// Draws a string, a [`Label`] or an integer. `style` is a [`Color`] or a [`TextStyle`].
    ///
    /// The position is the top of the first line, at its left end unless the style aligns it otherwise. A line feed
    /// starts a new line.
    #[inline]
    pub fn text<'a>(&mut self, text: impl Printable, position: impl Into<IVec2>, style: impl Into<TextStyle<'a>>) {
        text.with_bytes(|text| self.styled_text(text, position.into(), &style.into()));
    }

    fn styled_text(&mut self, text: &[u8], position: IVec2, style: &TextStyle<'_>) {
        self.count_call();
        match style.decorate {
            Some(decorate) => decorate(self, text, position, style),
            None => _ = self.plain_text(text, position, style, style.color),
        }
    }

    /// Returns where a next line would start.
    fn plain_text(&mut self, mut text: &[u8], position: IVec2, style: &TextStyle<'_>, color: Color) -> i64 {
        let (scale, pixel) = (i64::from(style.scale), color.to_pixel());
        let mut y = i64::from(position.y);
        while !text.is_empty() {
            let mut line = style.next_line(&mut text);
            let mut x = i64::from(position.x);
            if style.align != Align::Left {
                x -= (style.line_width(line) * scale * style.align as i64) >> 1;
            }
            while let Some(character) = layout::next_character(&mut line) {
                x += scale
                    * match style.font {
                        None => builtin::draw(self, character, x, y, scale, pixel),
                        Some(font) => font.draw(self, character, x, y, scale, color),
                    };
            }
            y += style.line_step() * scale;
        }
        y
    }
}
