//! Fonts drawn as a sheet, one character to a frame.

use std::path::Path;

use minipixels_core::math::IVec2;

use super::{Bitmap, Bitmaps, FontOptions, WHITE};
use crate::{Diagnostic, Files, Picture, Result, load_picture};

pub fn read(files: &mut Files, path: &Path, options: &FontOptions) -> Result<Bitmaps> {
    let sheet = options.sheet.ok_or_else(|| {
        Diagnostic::error("a font drawn as a picture needs the size of its cells")
            .help(r#"add "sheet": { "frameWidth": 8, "frameHeight": 8 }"#)
    })?;
    let mut picture = load_picture(files, path)?;
    isolate_ink(&mut picture);
    let characters = options.characters.clone().unwrap_or_else(|| (' '..='~').collect());
    let mut font = Bitmaps { line_height: sheet.frame_height, ..Bitmaps::default() };
    let cell_width = sheet.frame_width as i32;
    let space = if options.proportional { cell_width / 2 } else { cell_width };
    let characters = characters.chars().filter(|character| !character.is_control());
    for (character, frame) in characters.zip(sheet.frames(picture.width, picture.height)) {
        let mut bitmap = Bitmap::new(&picture.crop(frame), IVec2::new(0, 0), space);
        if options.proportional && bitmap.ink.width > 0 {
            (bitmap.offset.x, bitmap.advance) = (0, bitmap.ink.width as i32 + 1);
        }
        font.add(character, bitmap)?;
    }
    font.add(' ', Bitmap::new(&Picture::blank(0, 0)?, IVec2::new(0, 0), space))?;
    Ok(font)
}

/// Clears the paper of an opaque sheet, and makes ink of one colour white so that it takes the text's colour.
fn isolate_ink(picture: &mut Picture) {
    let pixels = picture.pixels_mut();
    if pixels.iter().all(|pixel| pixel[3] == u8::MAX) {
        let mut counts = std::collections::BTreeMap::new();
        pixels.iter().for_each(|&pixel| *counts.entry(pixel).or_insert(0u32) += 1);
        let paper = counts.into_iter().max_by_key(|&(_, count)| count).map(|(color, _)| color);
        pixels.iter_mut().filter(|pixel| Some(**pixel) == paper).for_each(|pixel| *pixel = [0; 4]);
    }
    let mut inks = pixels.iter().filter(|pixel| pixel[3] > 0).map(|pixel| &pixel[..3]);
    if inks.next().is_some_and(|first| inks.all(|ink| ink == first)) {
        pixels.iter_mut().for_each(|pixel| pixel[..3].copy_from_slice(&WHITE[..3]));
    }
}
