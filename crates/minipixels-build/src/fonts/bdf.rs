//! Adobe's Glyph Bitmap Distribution Format: a keyword on each line, and rows of pixels in hexadecimal.

use std::path::Path;

use minipixels_core::math::{IRect, IVec2};

use super::{Bitmap, Bitmaps, FontOptions, MAX_GLYPH_SIDE, WHITE};
use crate::{Diagnostic, Files, Picture, Result, Source};

/// A line without the white space around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    source: &'a Source,
    text: &'a str,
}

impl Line<'_> {
    fn error(self, message: &str) -> Diagnostic {
        self.source.error(self.source.span_of(self.text), message).help("export the font again from its editor")
    }

    /// The numbers after the keyword, none further from 0 than `limit`.
    fn numbers<const N: usize>(self, limit: u32) -> Result<[i32; N]> {
        let words = self.text.split_whitespace().skip(1).take(N);
        let numbers = words.map_while(|word| word.parse().ok().filter(|number: &i32| number.unsigned_abs() <= limit));
        Vec::from_iter(numbers).try_into().map_err(|_| self.error(&format!("this needs {N} numbers up to {limit}")))
    }

    /// Its corner is the bottom left one, with y upward from the baseline.
    fn bounding_box(self) -> Result<IRect> {
        self.numbers(MAX_GLYPH_SIDE).map(|[width, height, x, y]| IRect::new(x, y, width.max(0), height.max(0)))
    }
}

pub fn read(files: &mut Files, path: &Path, options: &FontOptions) -> Result<Bitmaps> {
    // Only comments and names go beyond ASCII, often in Latin-1, and none of them is used.
    let source = Source::new(path, encoding_rs::UTF_8.decode(&files.read(path)?).0);
    let mut lines = source.text().lines().map(|text| Line { source: &source, text: text.trim() });
    let mut font = Bitmaps::default();
    let (mut font_box, mut ascent, mut descent, mut font_advance) = (IRect::default(), None, None, None);
    let (mut character, mut glyph_box, mut advance) = (None, None, None);
    while let Some(line) = lines.next() {
        let number = || line.numbers(MAX_GLYPH_SIDE).map(|[number]| Some(number));
        match line.text.split_whitespace().next().unwrap_or_default() {
            "FONTBOUNDINGBOX" => font_box = line.bounding_box()?,
            "FONT_ASCENT" => ascent = number()?,
            "FONT_DESCENT" => descent = number()?,
            "CHARSET_REGISTRY" | "CHARSET_ENCODING" if !is_unicode(line.text) => {
                let warning = line.error("characters beyond ASCII are read as Unicode, which this font may not use");
                files.warn(warning.help("convert the font to ISO10646"));
            }
            "CHARS" => font_advance = advance,
            "STARTCHAR" => (character, glyph_box, advance) = (None, None, font_advance),
            "ENCODING" => character = line.numbers(u32::MAX).map(|[code]| char::from_u32(code as u32))?,
            "DWIDTH" => advance = number()?,
            "BBX" => glyph_box = Some(line.bounding_box()?),
            "BITMAP" => {
                let bounds = glyph_box.unwrap_or(font_box);
                let cell = read_rows(line, &mut lines, bounds)?;
                let offset = IVec2::new(bounds.x, ascent.unwrap_or(font_box.y + font_box.h) - bounds.y - bounds.h);
                if let Some(character) = character.filter(|&character| options.wants(character)) {
                    font.add(character, Bitmap::new(&cell, offset, advance.unwrap_or(bounds.w)))?;
                }
            }
            "ENDFONT" => {
                font.line_height = ascent.zip(descent).map_or(font_box.h, |(up, down)| up + down).max(1) as u32;
                return Ok(font);
            }
            _ => {}
        }
    }
    Err(Diagnostic::error("this BDF font has no ENDFONT line").in_file(path).help("it is cut short: export it again"))
}

fn is_unicode(property: &str) -> bool {
    let value = property.split_whitespace().nth(1).unwrap_or_default().trim_matches('"').to_uppercase();
    matches!(value.as_str(), "" | "0" | "1" | "15" | "ISO10646" | "ISO8859" | "ISO646.1991" | "IRV" | "FONTSPECIFIC")
}

fn read_rows<'a>(start: Line, lines: &mut impl Iterator<Item = Line<'a>>, bounds: IRect) -> Result<Picture> {
    let mut cell = Picture::blank(bounds.w as u32, bounds.h as u32)?;
    for row in cell.pixels_mut().chunks_mut(bounds.w.max(1) as usize) {
        let line = lines.find(|line| !line.text.is_empty()).ok_or_else(|| start.error("this bitmap is cut short"))?;
        let digits: Option<Vec<_>> = line.text.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() * 4 >= row.len());
        let digits = digits.ok_or_else(|| line.error("this is no row of the glyph's bitmap"))?;
        for (pixels, digit) in row.chunks_mut(4).zip(digits) {
            for (place, pixel) in pixels.iter_mut().enumerate() {
                *pixel = if digit & 8 >> place != 0 { WHITE } else { [0; 4] };
            }
        }
    }
    Ok(cell)
}
