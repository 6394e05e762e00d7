//! PNG files, through the `png` crate.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};

use super::Picture;
use crate::{Diagnostic, Result};

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let mut picture = Picture::blank(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.next_frame(&mut picture.rgba).map_err(damaged)?.color_type == ColorType::GrayscaleAlpha {
        // Backwards, so that widening in place overwrites nothing unread.
        for index in (0..picture.pixels().len()).rev() {
            let (gray, alpha) = (picture.rgba[index * 2], picture.rgba[index * 2 + 1]);
            picture.pixels_mut()[index] = [gray, gray, gray, alpha];
        }
    }
    Ok(picture)
}

fn damaged(error: DecodingError) -> Diagnostic {
    let reason = match error {
        DecodingError::IoError(_) => "it ends too early".to_owned(),
        other => other.to_string(),
    };
    Diagnostic::error(format!("this PNG file is damaged: {reason}")).help("export it again from the editor")
}

pub fn encode(picture: &Picture) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&picture.rgba).and_then(|()| writer.finish()))
        .map_err(|error| Diagnostic::error(format!("cannot make a PNG file: {error}")))?;
    Ok(bytes)
}
