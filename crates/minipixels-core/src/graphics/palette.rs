//! Palette swaps.

use super::draw_sprite::{self, DrawRecolored};
use super::kernels::Blend;
use super::{Color, Pixel};

/// One colour to replace with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    pub(super) from: Pixel,
    pub(super) to: Pixel,
}

impl Swap {
    /// Pixels that are exactly `from` become `to`. Transparent pixels stay as they are.
    pub const fn new(from: Color, to: Color) -> Self {
        Self { from: from.to_pixel(), to: if from.a == 0 { Pixel::TRANSPARENT } else { to.to_pixel() } }
    }
}

/// Colours to replace, all at once, for [`Sprite::swap`](super::Sprite::swap).
///
/// ```
/// # use minipixels_core::graphics::{Color, Palette, Swap};
/// const SECOND_PLAYER: Palette = Palette::new(&[Swap::new(Color::RED, Color::BLUE)]);
/// ```
#[derive(Clone, Copy)]
pub struct Palette<'a> {
    pub(super) swaps: &'a [Swap],
    /// What the new colours need.
    pub(super) blend: Blend,
    pub(super) draw: DrawRecolored,
}

impl<'a> Palette<'a> {
    /// What a sprite has that is only tinted.
    pub(super) const UNCHANGED: &'static Palette<'static> = &Palette::new(&[]);

    /// Where two swaps start from one colour, the later wins.
    pub const fn new(swaps: &'a [Swap]) -> Self {
        let (mut blend, mut index) = (Blend::Copy, 0);
        while index < swaps.len() {
            if swaps[index].to.alpha() < 255 {
                blend = Blend::Over;
            }
            index += 1;
        }
        Self { swaps, blend, draw: draw_sprite::draw_recolored }
    }
}
