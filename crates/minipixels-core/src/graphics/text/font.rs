//! Imported fonts.

use alloc::vec::Vec;

use crate::assets::{Asset, Decode, Reader, Writer};
use crate::graphics::{Canvas, Color, Image, encode_image};
use crate::math::{IRect, IVec2};

/// Where one character is in a font's atlas, and how to place it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// The character that it draws.
    pub character: char,
    /// Its pixels in the atlas.
    pub rect: IRect,
    /// From the pen, at the top of the line, to the top-left corner of those pixels.
    pub offset: IVec2,
    /// How far it moves the pen.
    pub advance: i32,
}

/// A bitmap font made by the importer. A character that it lacks is drawn as its `?`, or else skipped.
pub struct Font {
    atlas: Image,
    /// Sorted by character.
    glyphs: Vec<Glyph>,
    line_height: i32,
}

/// The embedded form of a font, which `Asset<Font>` decodes. The atlas is rows of straight RGBA; white takes the text's
/// colour.
pub fn encode_font(line_height: u32, glyphs: &[Glyph], atlas_width: u32, atlas_height: u32, rgba: &[u8]) -> Vec<u8> {
    let mut glyphs = glyphs.to_vec();
    glyphs.sort_by_key(|glyph| glyph.character);
    let mut writer = Writer::new();
    writer.unsigned(line_height);
    writer.unsigned(glyphs.len() as u32);
    // Neighbours are alike, so their differences compress well.
    let mut previous = [0; 8];
    for Glyph { character, rect, offset, advance } in glyphs {
        let fields = [character as i32, rect.x, rect.y, rect.w, rect.h, offset.x, offset.y, advance];
        fields.iter().zip(previous).for_each(|(field, previous)| writer.signed(field.wrapping_sub(previous)));
        previous = fields;
    }
    writer.raw(&encode_image(atlas_width, atlas_height, rgba));
    writer.finish()
}

impl Decode for Font {
    fn decode(bytes: &'static [u8]) -> Self {
        let mut reader = Reader::new(bytes);
        let line_height = reader.unsigned() as i32;
        let mut glyphs = alloc::vec![Glyph::default(); bytes.len().min(reader.unsigned() as usize)];
        let mut fields = [0i32; 8];
        for glyph in &mut glyphs {
            fields.iter_mut().for_each(|field| *field = field.wrapping_add(reader.signed()));
            let [character, x, y, w, h, left, top, advance] = fields;
            let character = char::from_u32(character as u32).unwrap_or_default();
            *glyph = Glyph { character, rect: IRect::new(x, y, w, h), offset: IVec2::new(left, top), advance };
        }
        Self { atlas: Image::decode(reader.rest()), glyphs, line_height }
    }
}

impl Font {
    /// The distance between lines, in pixels.
    pub const fn line_height(&self) -> i32 {
        self.line_height
    }

    /// The glyphs, sorted by character.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.glyphs
    }

    fn glyph(&self, character: u32) -> Option<&Glyph> {
        let find = |character: u32| self.glyphs.binary_search_by_key(&character, |glyph| glyph.character.into()).ok();
        self.glyphs.get(find(character).or_else(|| find('?'.into()))?)
    }
}

/// What layout needs of an imported font. Behind a trait, so that a game without one links none of this.
pub(super) trait Typeface {
    fn line_height(&self) -> i64;
    /// How far a character moves the pen, and how far right its ink reaches.
    fn extent(&self, character: u32) -> (i64, i64);
    /// Returns the advance.
    fn draw(&self, canvas: &mut Canvas, character: u32, x: i64, y: i64, scale: i64, color: Color) -> i64;
}

impl Typeface for Asset<Font> {
    fn line_height(&self) -> i64 {
        self.line_height.into()
    }

    fn extent(&self, character: u32) -> (i64, i64) {
        self.glyph(character).map_or((0, 0), |glyph| {
            let ink = if glyph.rect.is_empty() { glyph.advance } else { glyph.offset.x + glyph.rect.w };
            (glyph.advance.into(), ink.into())
        })
    }

    fn draw(&self, canvas: &mut Canvas, character: u32, x: i64, y: i64, scale: i64, color: Color) -> i64 {
        let Some(&Glyph { rect, offset, advance, .. }) = self.glyph(character) else { return 0 };
        let mut sprite = self.atlas.sprite().region(rect.x, rect.y, rect.w, rect.h);
        if color != Color::WHITE {
            sprite = sprite.tint(color);
        }
        if scale > 1 {
            sprite = sprite.scale(scale as f32);
        }
        let (x, y) = (x + i64::from(offset.x) * scale, y + i64::from(offset.y) * scale);
        if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) {
            canvas.draw_uncounted(&sprite, IVec2::new(x, y));
        }
        advance.into()
    }
}
