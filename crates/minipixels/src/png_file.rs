//! PNG files of every kind, decoded while the game runs.

use std::io::Cursor;
use std::vec;

use minipixels_core::graphics::Image;
use png::{ColorType, Decoder, DecodingError, Transformations};

/// 256 MB of RGBA.
const MAX_PIXELS: u64 = 1 << 26;

/// Decodes any PNG file, such as one from [`read_file`](crate::read_file). Needs the feature `png`.
///
/// Fails if the file is damaged, or has more than 32,767 pixels a side or 8,192 x 8,192 in all.
pub fn decode_png(file: &[u8]) -> Result<Image, DecodingError> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let (width, height) = decoder.read_header_info()?.size();
    if width.max(height) > Image::MAX_SIZE as u32 || u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(DecodingError::LimitsExceeded);
    }
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut samples)?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        samples = samples.as_chunks().0.iter().flat_map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect();
    }
    Ok(Image::from_rgba(frame.width as i32, frame.height as i32, &samples))
}
