//! Colours as users write them, and pixels as images store them.

use crate::math::clamp;

/// An sRGB colour with straight alpha: 0 is transparent and 255 opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Draws nothing.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#FFFFFF`
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// `#808080`
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#FF0000`
    pub const RED: Self = Self::hex(0xFF0000);
    /// `#00FF00`
    pub const GREEN: Self = Self::hex(0x00FF00);
    /// `#0000FF`
    pub const BLUE: Self = Self::hex(0x0000FF);
    /// `#FFFF00`
    pub const YELLOW: Self = Self::hex(0xFFFF00);
    /// `#00FFFF`
    pub const CYAN: Self = Self::hex(0x00FFFF);
    /// `#FF00FF`
    pub const MAGENTA: Self = Self::hex(0xFF00FF);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour with its alpha multiplied by `opacity`, from 0 to 1.
    pub const fn opacity(self, opacity: f32) -> Self {
        self.with_alpha(multiply(self.a, unit_to_byte(opacity)))
    }

    /// This colour at `t = 0` and `to` at `t = 1`. `t` is limited to that range.
    pub fn lerp(self, to: Self, t: f32) -> Self {
        let weight = u32::from(unit_to_byte(t));
        let mut channels = self.to_array();
        for (channel, to) in channels.iter_mut().zip(to.to_array()) {
            *channel = ((u32::from(*channel) * (255 - weight) + u32::from(to) * weight + 127) / 255) as u8;
        }
        channels.into()
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The colour as an image stores it.
    pub const fn to_pixel(self) -> Pixel {
        // Red and blue share one multiplication.
        let alpha = self.a as u32;
        let pair = ((self.r as u32) << 16 | self.b as u32) * alpha + 0x0080_0080;
        let red_blue = (pair + (pair >> 8 & 0x00FF_00FF)) >> 8 & 0x00FF_00FF;
        Pixel(alpha << 24 | (multiply(self.g, self.a) as u32) << 8 | red_blue)
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

/// A stored pixel: `0xAARRGGBB`, with the colour already multiplied by alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Pixel(pub(super) u32);

impl Pixel {
    /// Nothing.
    pub const TRANSPARENT: Self = Self(0);

    /// An opaque pixel.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self(u32::from_le_bytes([b, g, r, 255]))
    }

    /// `0xAARRGGBB`, premultiplied.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The opacity.
    #[inline]
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// The colour with straight alpha. The fainter the pixel, the more its colour has been rounded.
    #[inline]
    pub fn to_color(self) -> Color {
        let [b, g, r, a] = self.0.to_le_bytes();
        let straight = |channel: u8| (u32::from(channel.min(a)) * 255 + u32::from(a / 2)) / u32::from(a);
        match a {
            255 => Color::rgb(r, g, b),
            0 => Color::TRANSPARENT,
            _ => Color::rgba(straight(r) as u8, straight(g) as u8, straight(b) as u8, a),
        }
    }

    /// Each channel times the other pixel's.
    pub(super) const fn times(self, other: Self) -> Self {
        let (mut channels, factors) = (self.0.to_le_bytes(), other.0.to_le_bytes());
        let mut index = 0;
        while index < 4 {
            channels[index] = multiply(channels[index], factors[index]);
            index += 1;
        }
        Self(u32::from_le_bytes(channels))
    }

    /// This pixel, which must come from a [`Color`], blended over another. Agrees with the vector kernel.
    #[inline]
    pub(super) const fn over(self, below: Self) -> Self {
        let kept = 256 - (self.0 >> 24);
        let red_blue = ((below.0 & 0x00FF_00FF) * kept) >> 8 & 0x00FF_00FF;
        let alpha_green = ((below.0 >> 8 & 0x00FF_00FF) * kept) & 0xFF00_FF00;
        Self(self.0 + red_blue + alpha_green)
    }
}

impl From<Color> for Pixel {
    #[inline]
    fn from(color: Color) -> Self {
        color.to_pixel()
    }
}

impl From<Pixel> for Color {
    #[inline]
    fn from(pixel: Pixel) -> Self {
        pixel.to_color()
    }
}

/// `a * b / 255`, rounded.
const fn multiply(a: u8, b: u8) -> u8 {
    (((a as u32 * b as u32 + 128) * 257) >> 16) as u8
}

const fn unit_to_byte(value: f32) -> u8 {
    (clamp(value, 0.0, 1.0) * 255.0 + 0.5) as u8
}
