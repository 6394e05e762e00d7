//! The game's icon at the sizes that systems ask for.

use minipixels_build::{Picture, Result};

/// The icon as a square PNG. It grows by whole pixels, so pixel art stays sharp, and is centred if it does not fill.
pub fn png(icon: &Picture, side: u32) -> Result<Vec<u8>> {
    let longest = icon.width.max(icon.height);
    let drawn = if longest <= side { side / longest * longest } else { side };
    let (width, height) = (icon.width * drawn / longest, icon.height * drawn / longest);
    let (left, top) = ((side - width) / 2, (side - height) / 2);
    let mut square = Picture::blank(side, side)?;
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        let source = y * longest / drawn * icon.width + x * longest / drawn;
        square.pixels_mut()[((top + y) * side + left + x) as usize] = icon.pixels()[source as usize];
    }
    square.to_png()
}
