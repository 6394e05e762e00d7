//! TrueType and OpenType fonts, rasterised at one size.

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve, OutlinedGlyph, ScaleFont};
use minipixels_core::math::IVec2;

use super::{Bitmap, Bitmaps, FontOptions, MAX_GLYPH_SIDE};
use crate::{Diagnostic, Picture, Result};

/// For a font that is not drawn on a pixel grid.
const DEFAULT_SIZE: f32 = 16.0;

pub fn read(bytes: &[u8], options: &FontOptions) -> Result<Bitmaps> {
    let unreadable = || {
        Diagnostic::error("this is no TrueType or OpenType font, or it is damaged")
            .help("a font is a .ttf, .otf or .bdf file, or a .png grid")
    };
    let face = FontRef::try_from_slice(bytes).map_err(|_| unreadable())?;
    let units_per_em = face.units_per_em().filter(|_| face.height_unscaled() > 0.0).ok_or_else(unreadable)?;
    let native_size = native_size(&face, units_per_em);
    let size = options.size.map(|size| size as f32).or(native_size).unwrap_or(DEFAULT_SIZE);
    let smooth = options.smooth.unwrap_or(native_size.is_none());
    let face = face.as_scaled(size * face.height_unscaled() / units_per_em);
    let ascent = face.ascent().round() as i32;
    let line_height = (ascent as f32 - face.descent().round() + face.line_gap().round()).max(1.0) as u32;
    let mut font = Bitmaps { line_height, ..Bitmaps::default() };
    let latin_1 = || (' '..='~').chain('\u{A0}'..='\u{FF}').collect();
    for character in options.characters.clone().unwrap_or_else(latin_1).chars().chain([' ']) {
        let glyph = face.scaled_glyph(character);
        if glyph.id == GlyphId(0) || character.is_control() {
            continue;
        }
        let advance = face.h_advance(glyph.id).round() as i32;
        let (cell, corner) = match face.outline_glyph(glyph) {
            Some(outline) => (rasterize(&outline, smooth)?, outline.px_bounds().min),
            None => (Picture::blank(0, 0)?, ab_glyph::point(0.0, 0.0)),
        };
        font.add(character, Bitmap::new(&cell, IVec2::new(corner.x as i32, ascent + corner.y as i32), advance))?;
    }
    Ok(font)
}

fn rasterize(outline: &OutlinedGlyph, smooth: bool) -> Result<Picture> {
    /// Sixteen levels look as smooth as 256, and compress far better.
    const LEVELS: f32 = 15.0;
    let (width, height) = (outline.px_bounds().width() as u32, outline.px_bounds().height() as u32);
    if width.max(height) > MAX_GLYPH_SIDE {
        let message = format!("a glyph of {width} x {height} pixels is over the limit of {MAX_GLYPH_SIDE} a side");
        return Err(Diagnostic::error(message).help("lower the font's `size`"));
    }
    let mut cell = Picture::blank(width, height)?;
    outline.draw(|x, y, coverage| {
        let coverage = if smooth { (coverage * LEVELS).round() / LEVELS } else { coverage.round() };
        cell.pixels_mut()[(y * width + x) as usize] = [255, 255, 255, (coverage * 255.0).round() as u8];
    });
    Ok(cell)
}

/// The smallest size at which every corner of the letters falls on a pixel, if this is a pixel font.
fn native_size(face: &FontRef, units_per_em: f32) -> Option<f32> {
    const SIZES: std::ops::RangeInclusive<u8> = 4..=64;
    const TOLERANCE: f32 = 0.1;
    let outlines = ('0'..='z').filter(|&letter| face.glyph_id(letter).0 > 0);
    let mut coordinates = Vec::new();
    for curve in outlines.filter_map(|letter| face.outline(face.glyph_id(letter))).flat_map(|outline| outline.curves) {
        let OutlineCurve::Line(corner, _) = curve else { return None };
        coordinates.extend([corner.x / units_per_em, corner.y / units_per_em]);
    }
    let fits = |size: &f32| coordinates.iter().all(|em| (em * size - (em * size).round()).abs() < TOLERANCE);
    SIZES.map(f32::from).find(fits).filter(|_| !coordinates.is_empty())
}
