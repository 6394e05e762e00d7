//! How text looks.

use super::font::Typeface;
use super::{Font, decoration, layout};
use crate::assets::Asset;
use crate::graphics::{Canvas, Color};
use crate::math::IVec2;

/// Which part of each line lies at the position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    #[default]
    Left = 0,
    /// Its middle.
    Center = 1,
    /// Its right end.
    Right = 2,
}

/// The colour, size, font and layout of text. It can be a `const`.
///
/// ```
/// # use minipixels_core::graphics::{Color, TextStyle};
/// const TITLE: TextStyle = TextStyle::new(Color::WHITE).scale(2).centered().outline(Color::BLACK);
/// assert_eq!(TITLE.measure("GO").x, 22);
/// ```
#[derive(Clone, Copy)]
#[must_use = "a modifier returns a new style"]
pub struct TextStyle<'a> {
    pub(super) color: Color,
    pub(super) shadow: Color,
    pub(super) outline: Color,
    pub(super) scale: u8,
    pub(super) align: Align,
    pub(super) line_spacing: i16,
    pub(super) wrap_width: i32,
    // Pointers, so that a game links only the features that it names.
    pub(super) font: Option<&'a (dyn Typeface + Sync)>,
    pub(super) wrap: Option<Wrap>,
    pub(super) decorate: Option<Decorate>,
}

/// Given a paragraph, says where its first line ends and where the next starts.
type Wrap = fn(&TextStyle<'_>, &[u8]) -> (usize, usize);
type Decorate = fn(&mut Canvas, &[u8], IVec2, &TextStyle<'_>);

impl<'a> TextStyle<'a> {
    /// The built-in 5x7 font in one colour, left-aligned. Each character takes 6 pixels and each line 10.
    pub const fn new(color: Color) -> Self {
        Self {
            color,
            shadow: Color::TRANSPARENT,
            outline: Color::TRANSPARENT,
            scale: 1,
            align: Align::Left,
            line_spacing: 0,
            wrap_width: 0,
            font: None,
            wrap: None,
            decorate: None,
        }
    }

    /// Another colour. It multiplies the colours of an imported font.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Fades the text, its shadow and its outline, from 1 (as they are) to 0 (invisible).
    pub const fn opacity(self, opacity: f32) -> Self {
        Self {
            color: self.color.opacity(opacity),
            shadow: self.shadow.opacity(opacity),
            outline: self.outline.opacity(opacity),
            ..self
        }
    }

    /// An imported font.
    pub const fn font(self, font: &'a Asset<Font>) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Draws each pixel of the font as a square of this size, from 1 to 255.
    pub const fn scale(self, scale: i32) -> Self {
        let scale = match scale {
            ..1 => 1,
            1..=255 => scale as u8,
            _ => u8::MAX,
        };
        Self { scale, ..self }
    }

    /// Aligns each line to the position.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Centres each line on the position.
    pub const fn centered(self) -> Self {
        self.align(Align::Center)
    }

    /// Ends each line at the position.
    pub const fn right(self) -> Self {
        self.align(Align::Right)
    }

    /// Adds this many font pixels between lines, or takes them away.
    pub const fn line_spacing(self, pixels: i16) -> Self {
        Self { line_spacing: pixels, ..self }
    }

    /// Breaks lines at spaces to stay within `width` canvas pixels. A longer word is broken where it must be.
    pub const fn wrap(self, width: i32) -> Self {
        Self { wrap_width: width, wrap: Some(layout::wrap), ..self }
    }

    /// A shadow, one font pixel down and to the right.
    pub const fn shadow(self, color: Color) -> Self {
        Self { shadow: color, decorate: Some(decoration::draw), ..self }
    }

    /// An outline, one font pixel thick.
    pub const fn outline(self, color: Color) -> Self {
        Self { outline: color, decorate: Some(decoration::draw), ..self }
    }
}

impl From<Color> for TextStyle<'_> {
    #[inline]
    fn from(color: Color) -> Self {
        Self::new(color)
    }
}
