//! Pictures from every source, as plain RGBA.

mod png;

use std::path::Path;

use crate::{Diagnostic, Files, Result};

/// The longest side of a picture.
const MAX_SIDE: u64 = 16_384;
/// The most pixels in a picture: 8,192 x 4,096, which is 128 MB of RGBA.
const MAX_PIXELS: u64 = 1 << 25;

/// A decoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Width in pixels.
    pub width: u32,
    /// Height in pixels.
    pub height: u32,
    /// Red, green, blue and straight alpha for each pixel, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// A transparent picture. Fails past the limits of size, before any memory is taken.
    pub fn blank(width: u32, height: u32) -> Result<Self> {
        check_size(width.into(), height.into())?;
        Ok(Self { width, height, rgba: vec![0; width as usize * height as usize * 4] })
    }

    /// The pixels, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// The pixels, row by row.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.rgba.as_chunks_mut().0
    }

    /// The picture as a compressed PNG file. Fails if it has no pixels.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        png::encode(self)
    }
}

fn check_size(width: u64, height: u64) -> Result<()> {
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(Diagnostic::error(format!("a picture of {width} x {height} pixels is too large"))
            .help(format!("the limits are {MAX_SIDE} pixels a side and {MAX_PIXELS} in all: split the picture")));
    }
    Ok(())
}

/// Reads a PNG file, or the first frame of an Aseprite file.
pub fn load_picture(files: &mut Files, path: &Path) -> Result<Picture> {
    decode_picture(&files.read(path)?).map_err(|error| error.in_file(path))
}

/// Like [`load_picture`], for a file's bytes. The error has no place.
pub fn decode_picture(bytes: &[u8]) -> Result<Picture> {
    png::decode(bytes)
}
