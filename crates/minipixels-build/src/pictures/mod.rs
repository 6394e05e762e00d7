//! Pictures from every source, as plain RGBA.

mod artwork;
mod aseprite;
mod png;
mod procedural;

use std::path::Path;

use minipixels_core::math::IRect;

pub use self::artwork::{Artwork, Timeline};
pub use self::aseprite::{Slice, SliceKey, Tag};
pub use self::procedural::Procedural;
use crate::{Diagnostic, Files, Result};

/// The longest side of a picture.
pub const MAX_SIDE: u64 = 16_384;
/// The most pixels in a picture: 8,192 x 4,096, which is 128 MB of RGBA.
pub const MAX_PIXELS: u64 = 1 << 25;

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

    /// A copy of the part of `rect` that lies inside the picture.
    pub fn crop(&self, rect: IRect) -> Self {
        let span = |start: i32, length: i32, side: u32| {
            let limit = |at: i64| at.clamp(0, side.into()) as usize;
            limit(start.into())..limit(i64::from(start) + i64::from(length.max(0)))
        };
        let (columns, rows) = (span(rect.x, rect.w, self.width), span(rect.y, rect.h, self.height));
        let row = |y: usize| self.pixels()[y * self.width as usize..][columns.clone()].as_flattened();
        let rgba = rows.clone().map(row).collect::<Vec<_>>().concat();
        Self { width: columns.len() as u32, height: rows.len() as u32, rgba }
    }

    /// Overwrites pixels with `other`, which must fit.
    pub(crate) fn paste(&mut self, other: &Self, left: u32, top: u32) {
        let stride = self.width as usize;
        for (y, row) in (top as usize..).zip(other.pixels().chunks(other.width.max(1) as usize)) {
            self.pixels_mut()[y * stride + left as usize..][..row.len()].copy_from_slice(row);
        }
    }

    /// The smallest rectangle around all pixels that are not transparent.
    pub(crate) fn visible_bounds(&self) -> IRect {
        let width = self.width as i32;
        let visible =
            (0..).zip(self.pixels()).filter(|(_, pixel)| pixel[3] > 0).map(|(at, _)| (at % width, at / width));
        let corners = visible.map(|(x, y)| [x, y, x, y]).reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]);
        corners.map_or(IRect::default(), |[left, top, right, bottom]| {
            IRect::new(left, top, right - left + 1, bottom - top + 1)
        })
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

/// Whether a file's extension is that of a picture which can be imported.
pub fn is_picture(path: &Path) -> bool {
    matches!(crate::extension(path).as_str(), "png" | "ase" | "aseprite")
}

/// Reads a PNG file, or the first frame of an Aseprite file.
pub fn load_picture(files: &mut Files, path: &Path) -> Result<Picture> {
    decode_picture(&files.read(path)?).map_err(|error| error.in_file(path))
}

/// Like [`load_picture`], for a file's bytes. The error has no place.
pub fn decode_picture(bytes: &[u8]) -> Result<Picture> {
    decode_frame(bytes, 0)
}

/// Like [`decode_picture`], for any frame of an Aseprite file, counted from 0.
pub fn decode_frame(bytes: &[u8], frame: usize) -> Result<Picture> {
    if aseprite::is_aseprite(bytes) {
        aseprite::Document::parse(bytes)?.frame(frame)
    } else if !bytes.starts_with(b"\x89PNG") {
        Err(Diagnostic::error("this is neither a PNG nor an Aseprite file")
            .help("save the picture as a PNG; an asset that is no picture needs its `type`"))
    } else if frame > 0 {
        Err(Diagnostic::error(format!("there is no frame {frame}")).help("a PNG file has frame 0 alone"))
    } else {
        png::decode(bytes)
    }
}
