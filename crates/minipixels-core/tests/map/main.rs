//! Maps against plain references. The importers' tests cover what only files can hold.

#[path = "../common/mod.rs"]
mod common;
mod drawing;
mod solidity;

use std::sync::LazyLock;

use minipixels_core::graphics::{Color, Image, Sheet};

const SIDE: i32 = 4;
/// Two opaque tiles, a cut-out, a translucent one and an empty one. None is symmetric.
static TILES: LazyLock<Image> = LazyLock::new(|| {
    Image::from_fn(5 * SIDE, SIDE, |x, y| {
        let alpha = [255, 255, if x % SIDE > y { 255 } else { 0 }, 128, 0][(x / SIDE) as usize];
        Color::rgba(x as u8 * 12, y as u8 * 60, 200, alpha)
    })
});

fn sheet() -> Sheet<'static> {
    TILES.sprite().sheet(SIDE, SIDE)
}
