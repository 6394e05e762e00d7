//! Fonts from PNG grids, BDF files and outlines, all made into one atlas of glyphs.

mod bdf;
mod grid;
mod outline;

use std::collections::BTreeMap;
use std::path::Path;

use minipixels_core::graphics::{Glyph, encode_font};
use minipixels_core::math::{IRect, IVec2};

use crate::manifest::json::{Fields, Node};
use crate::{Diagnostic, Files, Picture, Result, SheetLayout, extension};

/// The largest glyph, and the largest size of an outline font, in pixels.
const MAX_GLYPH_SIDE: u32 = 1024;
const ATLAS_WIDTH: u32 = 4096;
const WHITE: [u8; 4] = [255; 4];

/// The manifest's settings for a font.
#[derive(Debug, Default)]
pub struct FontOptions {
    characters: Option<String>,
    letter_spacing: Option<i32>,
    line_height: Option<u32>,
    sheet: Option<SheetLayout>,
    proportional: bool,
    size: Option<f64>,
    smooth: Option<bool>,
}

impl FontOptions {
    pub(crate) fn read(fields: &mut Fields) -> Self {
        let reach = MAX_GLYPH_SIDE as i32;
        Self {
            characters: fields.optional("characters", Node::text).map(str::to_owned),
            letter_spacing: fields.optional("letterSpacing", |node| node.integer(-reach..=reach)),
            line_height: fields.optional("lineHeight", |node| node.integer(1..=MAX_GLYPH_SIDE)),
            sheet: SheetLayout::read(fields),
            proportional: fields.optional("proportional", Node::flag).unwrap_or(false),
            size: fields.optional("size", |node| node.number(1.0..=f64::from(MAX_GLYPH_SIDE / 4))),
            smooth: fields.optional("smooth", Node::flag),
        }
    }

    fn wants(&self, character: char) -> bool {
        character == ' ' || self.characters.as_ref().is_none_or(|wanted| wanted.contains(character))
    }
}

/// A font before its glyphs are gathered.
#[derive(Default)]
struct Bitmaps {
    line_height: u32,
    glyphs: BTreeMap<char, Bitmap>,
    pixels: u64,
}

struct Bitmap {
    /// With no transparent edge.
    ink: Picture,
    /// From the pen at the top of the line.
    offset: IVec2,
    advance: i32,
}

impl Bitmap {
    fn new(cell: &Picture, offset: IVec2, advance: i32) -> Self {
        let bounds = cell.visible_bounds();
        Self { ink: cell.crop(bounds), offset: offset + IVec2::new(bounds.x, bounds.y), advance }
    }
}

impl Bitmaps {
    /// The first bitmap of a character counts. Fails once the glyphs could not share a picture.
    fn add(&mut self, character: char, bitmap: Bitmap) -> Result<()> {
        self.pixels += bitmap.ink.pixels().len() as u64;
        if self.pixels > crate::pictures::MAX_PIXELS {
            return Err(Diagnostic::error("this font is too large").help("choose fewer `characters` or a lower `size`"));
        }
        self.glyphs.entry(character).or_insert(bitmap);
        Ok(())
    }

    /// Lays the glyphs out in rows.
    fn encode(&self, options: &FontOptions) -> Result<Vec<u8>> {
        let (mut pen, mut size) = (IVec2::new(0, 0), IVec2::new(0, 0));
        let mut glyphs = Vec::new();
        for (&character, Bitmap { ink, offset, advance }) in &self.glyphs {
            if pen.x as u32 + ink.width > ATLAS_WIDTH {
                pen = IVec2::new(0, size.y);
            }
            let rect = IRect::new(pen.x, pen.y, ink.width as i32, ink.height as i32);
            pen.x += rect.w;
            size = IVec2::new(size.x.max(pen.x), size.y.max(pen.y + rect.h));
            glyphs.push(Glyph {
                character,
                rect,
                offset: *offset,
                advance: advance + options.letter_spacing.unwrap_or(0),
            });
        }
        let mut atlas = Picture::blank(size.x as u32, size.y as u32)?;
        for (glyph, bitmap) in glyphs.iter().zip(self.glyphs.values()) {
            atlas.paste(&bitmap.ink, glyph.rect.x as u32, glyph.rect.y as u32);
        }
        let line_height = options.line_height.unwrap_or(self.line_height);
        Ok(encode_font(line_height, &glyphs, atlas.width, atlas.height, &atlas.rgba))
    }
}

/// Imports a font into the form that the engine's `Font` decodes.
pub fn import_font(files: &mut Files, path: &Path, options: &FontOptions) -> Result<Vec<u8>> {
    let bitmaps = match extension(path).as_str() {
        "bdf" => bdf::read(files, path, options)?,
        _ if crate::pictures::is_picture(path) => grid::read(files, path, options)?,
        _ => outline::read(&files.read(path)?, options).map_err(|error| error.in_file(path))?,
    };
    if bitmaps.pixels == 0 {
        let error = Diagnostic::error("this font draws none of its characters").in_file(path);
        return Err(error.help("list the ones that it has in `characters`"));
    }
    let wanted = options.characters.iter().flat_map(|characters| characters.chars());
    let missing: String = wanted.filter(|c| !c.is_control() && !bitmaps.glyphs.contains_key(c)).collect();
    if !missing.is_empty() {
        let warning = Diagnostic::warning(format!("this font has no glyph for {missing:?}")).in_file(path);
        files.warn(warning.help("remove them from `characters`, or choose another font"));
    }
    bitmaps.encode(options).map_err(|error| error.in_file(path))
}
