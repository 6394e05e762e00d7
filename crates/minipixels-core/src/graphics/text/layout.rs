//! Splits text into lines and measures it. Text is UTF-8 bytes here, as `str`'s own methods cost kilobytes.

use super::{Printable, TextStyle, builtin};
use crate::math::IVec2;

/// Takes the next character's number from the front, skipping carriage returns.
pub(super) fn next_character(text: &mut &[u8]) -> Option<u32> {
    loop {
        let lead = *text.split_off_first()?;
        let mut character = u32::from(lead);
        if lead >= 0x80 {
            character &= 0x7F >> lead.leading_ones();
            while let [next @ 0x80..0xC0, rest @ ..] = *text {
                (character, *text) = (character << 6 | u32::from(next & 0x3F), rest);
            }
        }
        if lead != b'\r' {
            return Some(character);
        }
    }
}

impl TextStyle<'_> {
    /// The width of the longest line and the height of all of them, without shadow or outline.
    pub fn measure(&self, text: impl Printable) -> IVec2 {
        text.with_bytes(|text| self.measure_bytes(text))
    }

    fn measure_bytes(&self, mut text: &[u8]) -> IVec2 {
        let (mut width, mut height) = (0, 0);
        while !text.is_empty() {
            width = self.line_width(self.next_line(&mut text)).max(width);
            height += if height == 0 {
                self.font.map_or(builtin::HEIGHT, |font| font.line_height())
            } else {
                self.line_step()
            };
        }
        let scaled = |length: i64| (length * i64::from(self.scale)).clamp(0, i32::MAX.into()) as i32;
        IVec2::new(scaled(width), scaled(height))
    }

    /// The distance between lines, in font pixels.
    pub(super) fn line_step(&self) -> i64 {
        self.font.map_or(builtin::LINE_HEIGHT, |font| font.line_height()) + i64::from(self.line_spacing)
    }

    /// How far a character moves the pen, and how far right its ink reaches.
    fn extent(&self, character: u32) -> (i64, i64) {
        self.font.map_or((builtin::ADVANCE, builtin::WIDTH), |font| font.extent(character))
    }

    /// In font pixels, to the end of the last character's ink.
    pub(super) fn line_width(&self, mut line: &[u8]) -> i64 {
        let (mut pen, mut width) = (0, 0);
        while let Some(character) = next_character(&mut line) {
            let (advance, ink) = self.extent(character);
            (pen, width) = (pen + advance, pen + ink);
        }
        width
    }

    /// Takes the next line from the front.
    pub(super) fn next_line<'t>(&self, text: &mut &'t [u8]) -> &'t [u8] {
        let (end, next) = match self.wrap {
            Some(wrap) => wrap(self, text),
            None => text.iter().position(|&byte| byte == b'\n').map_or((text.len(), text.len()), |end| (end, end + 1)),
        };
        let line = text.get(..end).unwrap_or_default();
        *text = text.get(next..).unwrap_or_default();
        line
    }
}

/// Where the first line ends and where the next starts. A line has at least one character.
pub(super) fn wrap(style: &TextStyle<'_>, text: &[u8]) -> (usize, usize) {
    let (mut rest, mut pen) = (text, 0);
    let (mut word_end, mut last_gap) = (0, None);
    loop {
        let start = text.len() - rest.len();
        let Some(character) = next_character(&mut rest) else { return (start, text.len()) };
        let end = text.len() - rest.len();
        let (advance, ink) = style.extent(character);
        if character == u32::from(b'\n') {
            return (start, end);
        } else if character == u32::from(b' ') {
            last_gap = (word_end > 0).then_some((word_end, end));
        } else if start > 0 && (pen + ink) * i64::from(style.scale) > style.wrap_width.into() {
            return last_gap.unwrap_or((start, start));
        } else {
            word_end = end;
        }
        pen += advance;
    }
}
