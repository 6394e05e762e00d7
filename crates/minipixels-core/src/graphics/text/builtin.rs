//! The built-in font: 5x7 capitals, a row for descenders, and accents composed onto letters.

use crate::graphics::view::Bounds;
use crate::graphics::{Canvas, Pixel, kernels};

pub(super) const WIDTH: i64 = 5;
pub(super) const HEIGHT: i64 = 7;
pub(super) const ADVANCE: i64 = 6;
pub(super) const LINE_HEIGHT: i64 = 10;

/// The characters of `builtin.txt` after ASCII: first those with a picture of their own, then the accents.
const SYMBOLS: &str = "¡¢£¤¥¦§¨©ª«¬®¯°±²³´µ¶·¸¹º»¼½¾¿ÆÇÐ×ØÞßæçð÷øþı";
const ACCENTS: &str = "`´^~¨°";
/// Each composed character, followed by its letter and its accent.
const COMPOSED: &str = "ÀA`ÁA´ÂA^ÃA~ÄA¨ÅA°ÈE`ÉE´ÊE^ËE¨ÌI`ÍI´ÎI^ÏI¨ÑN~ÒO`ÓO´ÔO^ÕO~ÖO¨ÙU`ÚU´ÛU^ÜU¨ÝY´\
                        àa`áa´âa^ãa~äa¨åa°èe`ée´êe^ëe¨ìı`íı´îı^ïı¨ñn~òo`óo´ôo^õo~öo¨ùu`úu´ûu^üu¨ýy´ÿy¨";

const ASCII_COUNT: usize = 95;
const FIRST_ACCENT: usize = ASCII_COUNT + 44;
const GLYPH_COUNT: usize = FIRST_ACCENT + 6;
/// The letters that take accents.
const LETTERS: &str = "AEINOUYaeınouy";

/// A byte for each column, with the top row in its lowest bit.
static GLYPHS: [[u8; 5]; GLYPH_COUNT] = read_pictures(include_bytes!("builtin.txt"));
/// For U+00A0 to U+00FF: below 128 a glyph counted from the first symbol, else `128 + 16 * accent + letter`.
static LATIN: [u8; 96] = latin_table();
static LETTER_GLYPHS: [u8; 16] = letter_glyphs();

/// Draws a character with its top-left corner at `x, y`, and returns the advance.
#[inline(always)]
pub(super) fn draw(canvas: &mut Canvas, character: u32, x: i64, y: i64, scale: i64, pixel: Pixel) -> i64 {
    let glyph = match character {
        0x21..0x7F => character as usize - 0x20,
        0x09 | 0x20 | 0xA0 => return ADVANCE,
        0xAD => usize::from(b'-' - 0x20),
        0xA1..=0xFF => match usize::from(LATIN[character as usize - 0xA0]) {
            symbol @ ..128 => ASCII_COUNT + symbol,
            composed => {
                let letter = composed % 16;
                // Small letters leave their two top rows free; over a capital the accent goes above the line.
                let raised = if letter < 7 { 3 } else { 1 };
                stamp(canvas, FIRST_ACCENT + composed / 16 - 8, x, y - raised * scale, scale, pixel);
                LETTER_GLYPHS[letter].into()
            }
        },
        _ => usize::from(b'?' - 0x20),
    };
    stamp(canvas, glyph, x, y, scale, pixel);
    ADVANCE
}

#[inline(never)]
fn stamp(canvas: &mut Canvas, glyph: usize, x: i64, y: i64, scale: i64, pixel: Pixel) {
    let Some(columns) = GLYPHS.get(glyph) else { return };
    let cell = Bounds::new(x, y, WIDTH, HEIGHT + 1);
    if scale == 1 && pixel.alpha() == 255 && canvas.window.clip.encloses(cell) {
        // SAFETY: the cell is within the clip.
        return kernels::stamp(unsafe { canvas.target_within_clip(cell) }, *columns, pixel);
    }
    stamp_dots(canvas, columns, x, y, scale, pixel);
}

#[inline(never)]
fn stamp_dots(canvas: &mut Canvas, &[a, b, c, d, e]: &[u8; 5], x: i64, y: i64, scale: i64, pixel: Pixel) {
    let mut dots = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
    while dots != 0 {
        // A run of dots down one column at a time.
        let dot = i64::from(dots.trailing_zeros());
        let run = i64::from((dots >> dot).trailing_ones()).min(8 - dot % 8);
        canvas.fill(Bounds::new(x + dot / 8 * scale, y + dot % 8 * scale, scale, run * scale), pixel);
        dots &= u64::MAX << (dot + run);
    }
}

/// Reads bands of eight lines, sixteen glyphs to a band, with a space between glyphs and a blank line between bands.
const fn read_pictures(art: &[u8]) -> [[u8; 5]; GLYPH_COUNT] {
    let mut glyphs = [[0; 5]; GLYPH_COUNT];
    let (mut index, mut line, mut column) = (0, 0, 0);
    while index < art.len() {
        if art[index] == b'#' {
            glyphs[line / 9 * 16 + column / 6][column % 6] |= 1 << (line % 9);
        }
        (line, column) = if art[index] == b'\n' { (line + 1, 0) } else { (line, column + 1) };
        index += 1;
    }
    glyphs
}

/// The character at `index` of a string whose characters all take one or two bytes.
const fn character_at(text: &str, index: usize) -> Option<u32> {
    let (mut bytes, mut skipped) = (text.as_bytes(), 0);
    loop {
        let (character, rest) = match bytes {
            [lead @ 0xC0..=0xFF, next, rest @ ..] => ((*lead as u32 & 0x1F) << 6 | *next as u32 & 0x3F, rest),
            [ascii, rest @ ..] => (*ascii as u32, rest),
            [] => return None,
        };
        if skipped == index {
            return Some(character);
        }
        (bytes, skipped) = (rest, skipped + 1);
    }
}

const fn position(text: &str, character: Option<u32>) -> u8 {
    let mut index = 0;
    while character_at(text, index).unwrap() != character.unwrap() {
        index += 1;
    }
    index as u8
}

const fn latin_table() -> [u8; 96] {
    let (mut table, mut index) = ([0; 96], 0);
    while let Some(symbol @ ..0x100) = character_at(SYMBOLS, index) {
        table[symbol as usize - 0xA0] = index as u8;
        index += 1;
    }
    index = 0;
    while let Some(composed) = character_at(COMPOSED, index) {
        let letter = position(LETTERS, character_at(COMPOSED, index + 1));
        table[composed as usize - 0xA0] = 128 + 16 * position(ACCENTS, character_at(COMPOSED, index + 2)) + letter;
        index += 3;
    }
    table
}

const fn letter_glyphs() -> [u8; 16] {
    let (mut glyphs, mut index) = ([0; 16], 0);
    while let Some(letter) = character_at(LETTERS, index) {
        glyphs[index] =
            if letter < 0x7F { letter as u8 - 0x20 } else { ASCII_COUNT as u8 + position(SYMBOLS, Some(letter)) };
        index += 1;
    }
    glyphs
}
