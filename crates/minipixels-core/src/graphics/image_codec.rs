//! How images are embedded: a palette and one byte a pixel where that fits, else whole pixels.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Image, Pixel};
use crate::assets::{Asset, Blob, Decode, Reader, Writer};

/// The embedded form of rows of straight RGBA bytes, which `Asset<Image>` decodes.
pub fn encode_image(width: u32, height: u32, rgba: &[u8]) -> Vec<u8> {
    let image = Image::from_rgba(width as i32, height as i32, rgba);
    let mut writer = Writer::new();
    writer.unsigned(image.width.into());
    writer.unsigned(image.height.into());
    let bytes = |pixels: &[Pixel]| pixels.iter().flat_map(|pixel| pixel.0.to_le_bytes()).collect::<Vec<_>>();
    let (palette, body) = indexed(image.pixels()).unwrap_or_else(|| (Vec::new(), bytes(image.pixels())));
    // At the limit of size, each copy of the pixels takes 128 MB.
    drop(image);
    writer.bytes(&bytes(&palette));
    writer.raw(&body);
    writer.finish()
}

/// The colours in order of first use and each pixel's place among them, if there are at most 256.
fn indexed(pixels: &[Pixel]) -> Option<(Vec<Pixel>, Vec<u8>)> {
    let (mut palette, mut places) = (Vec::new(), BTreeMap::new());
    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(Pixel::eq) {
        let place = *places.entry(run[0].0).or_insert_with(|| {
            palette.push(run[0]);
            palette.len() - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(place).ok()?);
    }
    Some((palette, indices))
}

impl Asset<Image> {
    /// Like [`new`](Self::new), for a picture of [`Image::LARGE`] or more that is drawn whole. If it is a cut-out, it
    /// draws a fifth faster and takes a quarter more memory. Only a game that has one links the code.
    pub const fn large(blob: Blob) -> Self {
        Self::decoded_by(blob, |bytes| Image::decode(bytes).with_runs())
    }
}

impl Decode for Image {
    fn decode(bytes: &'static [u8]) -> Self {
        let mut reader = Reader::new(bytes);
        let mut image = Self::transparent(reader.unsigned() as i32, reader.unsigned() as i32);
        let palette = reader.bytes();
        let body = reader.rest();
        let colors = if palette.is_empty() { body } else { palette }.as_chunks().0;
        for (position, (pixel, &index)) in image.pixels_mut().iter_mut().zip(body).enumerate() {
            if let Some(&color) = colors.get(if palette.is_empty() { position } else { index.into() }) {
                *pixel = Pixel(u32::from_le_bytes(color));
            }
        }
        image.survey();
        image
    }
}
