//! Pictures and fonts, decoded from their embedded form and drawn on a transparent canvas.

use minipixels_build::{Artwork, Diagnostic, Picture, Result};
use minipixels_core::assets::{Asset, Blob, Block, Decode};
use minipixels_core::graphics::{Canvas, Color, Font, Image, TextStyle, encode_image};
use minipixels_core::math::IRect;

const CHARACTERS_IN_LINE: usize = 32;
/// Enough to judge a font that has tens of thousands.
const MAX_CHARACTERS: usize = 1024;

/// One frame of a sheet, or else the whole picture, as a PNG file.
pub fn draw_artwork(artwork: &Artwork, frame: Option<usize>) -> Result<Vec<u8>> {
    let Picture { width, height, .. } = artwork.picture;
    let region = match (frame, artwork.sheet) {
        (None, _) | (Some(0), None) => None,
        (Some(frame), sheet) => {
            Some(sheet.and_then(|sheet| sheet.frames(width, height).nth(frame)).ok_or_else(|| {
                let last = sheet.map_or(0, |sheet| sheet.frames(width, height).len() - 1);
                Diagnostic::error(format!("there is no frame {frame}")).help(format!("the frames are 0 to {last}"))
            })?)
        }
    };
    draw(&artwork.picture, region)
}

/// A region of a picture, or all of it, as a PNG file.
pub fn draw(picture: &Picture, region: Option<IRect>) -> Result<Vec<u8>> {
    let image = Image::decode(encode_image(picture.width, picture.height, &picture.rgba).leak());
    let sprite = region.map_or(image.sprite(), |IRect { x, y, w, h }| image.sprite().region(x, y, w, h));
    let mut canvas = Canvas::new(sprite.width(), sprite.height());
    canvas.sprite(sprite, (0, 0));
    drop(image);
    to_png(canvas)
}

/// The characters of an imported font in white, as a PNG file.
pub fn specimen(encoded: Vec<u8>) -> Result<Vec<u8>> {
    let length = encoded.len() as u32;
    let font = Asset::<Font>::new(Blob::new(Box::leak(Box::new(Block::raw(encoded.leak()))), 0, length));
    let characters = font.glyphs().iter().map(|glyph| glyph.character).filter(|character| !character.is_control());
    let characters: Vec<_> = characters.take(MAX_CHARACTERS).collect();
    let text = characters.chunks(CHARACTERS_IN_LINE).map(String::from_iter).collect::<Vec<_>>().join("\n");
    let style = TextStyle::new(Color::WHITE).font(&font);
    // Accents and overhangs reach outside the lines.
    let (size, margin) = (style.measure(text.as_str()), font.line_height() / 2);
    let Picture { width, height, .. } = Picture::blank((size.x + 2 * margin) as u32, (size.y + 2 * margin) as u32)?;
    let mut canvas = Canvas::new(width as i32, height as i32);
    canvas.text(text.as_str(), (margin, margin), style);
    to_png(canvas)
}

fn to_png(canvas: Canvas) -> Result<Vec<u8>> {
    let picture =
        Picture { width: canvas.width() as u32, height: canvas.height() as u32, rgba: canvas.image().to_rgba() };
    drop(canvas);
    picture.to_png()
}
