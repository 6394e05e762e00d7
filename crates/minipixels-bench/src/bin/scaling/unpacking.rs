//! What a packaged game does with its pictures before the first tick.

use std::hint::black_box;

use minipixels_core::assets::{Decode, pack_modelled, unpack, unpack_modelled};
use minipixels_core::graphics::{Image, encode_image};
use minipixels_core::math::Rng;

use crate::Table;
use crate::pixels::{SCREENS, backdrop};

/// The effort of `package` for a game of a few megabytes.
const UPKR_LEVEL: u8 = 1;

/// A picture as it is embedded, which is a byte for each pixel.
fn stored(pixels: i32, rng: &mut Rng) -> Vec<u8> {
    let image = backdrop(pixels, rng);
    encode_image(image.width() as u32, image.height() as u32, &image.to_rgba())
}

pub fn codecs(table: &Table) {
    table.row("Unpack upkr", "bytes", SCREENS, |size, rng| {
        let bytes = stored(size, rng);
        let packed = upkr::pack(&bytes, UPKR_LEVEL, &upkr::Config::default(), None);
        move || drop(black_box(unpack(&packed, bytes.len())))
    });
    table.row("Unpack context mixing", "bytes", [9216, 129_600], |size, rng| {
        let bytes = stored(size, rng);
        let packed = pack_modelled(&bytes).0;
        move || drop(black_box(unpack_modelled(&packed, bytes.len())))
    });
    table.row("Decode a picture", "pixels", SCREENS, |size, rng| {
        let bytes = &*stored(size, rng).leak();
        move || drop(black_box(Image::decode(bytes)))
    });
}
