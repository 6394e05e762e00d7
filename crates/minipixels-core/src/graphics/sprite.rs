//! A part of an image and how to draw it.

use super::draw_sprite::Transform;
use super::image::limited;
use super::kernels::Blend;
use super::{Canvas, Color, Image, NineSlice, Palette, Pixel, Sheet, transform};
use crate::assets::Asset;
use crate::math::{Angle, IRect, IVec2, Vec2};

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Image(&'a Image),
    Asset(&'a Asset<Image>),
}

/// A rectangle within an image.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

impl Region {
    /// The part of `rect`, counted from this region's corner, that lies inside it.
    pub const fn part(self, rect: IRect) -> Self {
        const fn edge(position: i32, length: u16) -> u16 {
            if limited(position) < length { limited(position) } else { length }
        }
        let (left, top) = (edge(rect.x, self.width), edge(rect.y, self.height));
        Self {
            x: self.x + left,
            y: self.y + top,
            width: edge(rect.x.saturating_add(rect.w), self.width).saturating_sub(left),
            height: edge(rect.y.saturating_add(rect.h), self.height).saturating_sub(top),
        }
    }
}

// The bits of `Sprite::flags`. The axes are exchanged first, and then the result is flipped.
pub(super) const FLIP_X: u8 = 1;
pub(super) const FLIP_Y: u8 = 2;
pub(super) const DIAGONAL: u8 = 4;
pub(super) const SILHOUETTE: u8 = 8;
pub(super) const ADDITIVE: u8 = 16;
pub(super) const HAS_PIVOT: u8 = 32;

/// A rectangle of an image, with modifiers that combine freely. Cheap to copy.
///
/// Whatever order they are named in, the picture is flipped and turned, then scaled, then rotated; its colours are
/// swapped, then flashed, then tinted. A game links only the modifiers that it uses.
///
/// Without a [pivot](Self::pivot), the position is the top-left corner of the sprite's box: flips and turns happen
/// inside that box, and a rotation is about its centre.
#[derive(Clone, Copy)]
#[must_use = "a modifier returns a new sprite"]
pub struct Sprite<'a> {
    pub(super) source: Origin<'a>,
    pub(super) region: Region,
    pub(super) pivot: [i16; 2],
    pub(super) flags: u8,
    /// A blend that is enough for the region, though perhaps not for the whole image.
    pub(super) blend: Blend,
    /// In 65,536ths of a turn.
    pub(super) angle: u16,
    pub(super) scale: Vec2,
    pub(super) tint: Pixel,
    // These two carry their kernels, so that a game links only those of the modifiers that it names.
    pub(super) palette: Option<&'a Palette<'a>>,
    pub(super) transform: Option<Transform>,
}

// Any larger, and a build for size copies it with `rep movs`, which takes longer than drawing a small sprite.
const _: () = assert!(size_of::<Sprite<'_>>() <= 64);

impl<'a> Sprite<'a> {
    pub(super) const fn new(source: Origin<'a>, region: Region) -> Self {
        Self {
            source,
            region,
            pivot: [0; 2],
            flags: 0,
            blend: Blend::Over,
            angle: 0,
            scale: Vec2::ONE,
            tint: Pixel(u32::MAX),
            palette: None,
            transform: None,
        }
    }

    pub(super) const fn from_image(image: &'a Image) -> Self {
        Self::new(Origin::Image(image), Region { x: 0, y: 0, width: image.width, height: image.height })
    }

    /// The whole of an embedded image, whose size the generated code knows without decoding it.
    pub const fn from_asset(asset: &'a Asset<Image>, width: i32, height: i32) -> Self {
        Self::new(Origin::Asset(asset), Region { x: 0, y: 0, width: limited(width), height: limited(height) })
    }

    /// The image that the sprite is cut from.
    #[inline(always)]
    pub fn image(&self) -> &'a Image {
        match self.source {
            Origin::Image(image) => image,
            Origin::Asset(asset) => asset,
        }
    }

    /// None if it is an asset that has not been decoded yet.
    #[inline(always)]
    pub(super) fn loaded_image(&self) -> Option<&'a Image> {
        match self.source {
            Origin::Image(image) => Some(image),
            Origin::Asset(asset) => asset.loaded(),
        }
    }

    /// The width and height after turns, but before scale and rotation.
    #[inline]
    pub const fn size(&self) -> IVec2 {
        let (width, height) = (self.region.width as i32, self.region.height as i32);
        if self.flags & DIAGONAL == 0 { IVec2::new(width, height) } else { IVec2::new(height, width) }
    }

    /// The width after turns, but before scale and rotation.
    #[inline]
    pub const fn width(&self) -> i32 {
        self.size().x
    }

    /// The height after turns, but before scale and rotation.
    #[inline]
    pub const fn height(&self) -> i32 {
        self.size().y
    }

    /// A part of this sprite, counted from its unflipped corner and cut to its edges.
    pub const fn region(self, x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { region: self.region.part(IRect::new(x, y, width, height)), ..self }
    }

    /// Cuts the sprite into frames. They keep its pivot, as a point in each frame, and no other modifier.
    pub const fn sheet(self, frame_width: i32, frame_height: i32) -> Sheet<'a> {
        Sheet::new(self, frame_width, frame_height)
    }

    /// A panel of any size, whose borders of these widths do not stretch.
    pub const fn nine_slice(self, left: i32, top: i32, right: i32, bottom: i32) -> NineSlice<'a> {
        NineSlice::new(self, [left, top, right, bottom])
    }

    /// The point of the unflipped picture that lands on the position. Flips, turns, scale and rotation keep it there.
    pub const fn pivot(self, x: i32, y: i32) -> Self {
        Self { pivot: [x as i16, y as i16], flags: self.flags | HAS_PIVOT, ..self }
    }

    /// Puts the pivot in the middle.
    pub const fn centered(self) -> Self {
        self.pivot(self.region.width as i32 / 2, self.region.height as i32 / 2)
    }

    /// Mirrors left and right if `flip` is true.
    #[inline(always)]
    pub const fn flip_x(mut self, flip: bool) -> Self {
        self.flags ^= flip as u8 * FLIP_X;
        self
    }

    /// Mirrors top and bottom if `flip` is true.
    #[inline(always)]
    pub const fn flip_y(mut self, flip: bool) -> Self {
        self.flags ^= flip as u8 * FLIP_Y;
        self
    }

    /// Exchanges x and y if `flip` is true, after the flips and turns so far. Tiled applies this one first.
    pub const fn flip_diagonal(mut self, flip: bool) -> Self {
        if flip {
            let flips_differ = (self.flags ^ self.flags >> 1) & 1;
            self.flags ^= DIAGONAL | (flips_differ * (FLIP_X | FLIP_Y));
            return self.sampled();
        }
        self
    }

    /// Turns clockwise by quarters, after the flips and turns so far.
    pub const fn turn(self, quarters: i32) -> Self {
        let quarters = quarters & 3;
        self.flip_diagonal(quarters & 1 == 1).flip_x(matches!(quarters, 1 | 2)).flip_y(quarters >= 2)
    }

    /// Multiplies the size. Pixels stay sharp.
    pub const fn scale(self, factor: f32) -> Self {
        self.scale_xy(factor, factor)
    }

    /// Multiplies the width and the height apart. A negative factor flips.
    pub const fn scale_xy(mut self, x: f32, y: f32) -> Self {
        self.scale = Vec2::new(self.scale.x * x.abs(), self.scale.y * y.abs());
        self.sampled().flip_x(x < 0.0).flip_y(y < 0.0)
    }

    const fn sampled(mut self) -> Self {
        if self.transform.is_none() {
            self.transform = Some(transform::draw_scaled);
        }
        self
    }

    /// Rotates clockwise.
    pub const fn rotate(mut self, angle: Angle) -> Self {
        self.angle = self.angle.wrapping_add((angle.wrapped().turns() * 65536.0 + 65536.5) as u32 as u16);
        self.transform = Some(transform::draw_rotated);
        self
    }

    /// Multiplies every colour, and its alpha, by this one.
    #[inline(always)]
    pub const fn tint(mut self, color: Color) -> Self {
        if self.palette.is_none() {
            (self.tint, self.palette) = (color.to_pixel(), Some(Palette::UNCHANGED));
        } else {
            self.tint = self.tint.times(color.to_pixel());
        }
        self
    }

    /// Fades from 1 (as it is) to 0 (invisible).
    #[inline(always)]
    pub const fn opacity(self, opacity: f32) -> Self {
        self.tint(Color::WHITE.opacity(opacity))
    }

    /// Draws the sprite's shape in one colour, as when it is hit.
    pub const fn flash(self, color: Color) -> Self {
        self.tint(color).with_flags(SILHOUETTE)
    }

    /// Adds the sprite's light to what is there, for glows and sparks.
    #[inline(always)]
    pub const fn additive(self) -> Self {
        self.tint(Color::WHITE).with_flags(ADDITIVE)
    }

    /// Replaces colours. A second palette takes the place of the first.
    pub const fn swap(mut self, palette: &'a Palette<'a>) -> Self {
        self.palette = Some(palette);
        self
    }

    #[inline(always)]
    const fn with_flags(mut self, flags: u8) -> Self {
        self.flags |= flags;
        self
    }

    /// The same picture, but perhaps faster to draw: this reads its pixels once, to learn whether they need less
    /// blending than the rest of their image. Worth keeping for a tile that is drawn thousands of times.
    pub fn classified(mut self) -> Self {
        let (Region { x, y, width, height }, image) = (self.region, self.image());
        self.blend = Blend::Copy;
        for row in y..y + height {
            for &pixel in image.row(row.into()).get(x.into()..(x + width).into()).unwrap_or_default() {
                self.blend = self.blend.max(Blend::needed_by(pixel));
            }
        }
        self
    }

    /// Whether the sprite is known to hide all that lies under its box. [`classified`](Self::classified) finds out
    /// for a part of an image.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.palette.is_none()
            && self.scale == Vec2::ONE
            && self.angle == 0
            && self.blend.min(self.image().blend) == Blend::Copy
    }
}

impl<'a> From<&'a Image> for Sprite<'a> {
    #[inline]
    fn from(image: &'a Image) -> Self {
        image.sprite()
    }
}

impl<'a> From<&'a Canvas> for Sprite<'a> {
    #[inline]
    fn from(canvas: &'a Canvas) -> Self {
        canvas.image().sprite()
    }
}

impl<'a> From<&Sprite<'a>> for Sprite<'a> {
    #[inline]
    fn from(sprite: &Sprite<'a>) -> Self {
        *sprite
    }
}

impl core::fmt::Debug for Sprite<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Region { x, y, width, height } = self.region;
        write!(formatter, "Sprite({width}x{height} at {x},{y})")
    }
}
