//! The little-endian scalars of an Aseprite file.

use minipixels_core::math::{IRect, IVec2};

use super::damaged;
use crate::Result;

/// The bytes not read yet.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| damaged("it ends too early"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    /// A frame or a chunk: what follows a length that counts its own four bytes.
    pub fn section(&mut self) -> Result<Self> {
        let length = self.u32()?.saturating_sub(4);
        self.take(length as usize).map(Self)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// Held to 16 bits like every other coordinate in the file, so that sums cannot overflow.
    pub fn point(&mut self) -> Result<IVec2> {
        let mut coordinate = || self.array().map(|bytes| i32::from_le_bytes(bytes).clamp(-0xFFFF, 0xFFFF));
        Ok(IVec2::new(coordinate()?, coordinate()?))
    }

    pub fn rect(&mut self) -> Result<IRect> {
        let (corner, size) = (self.point()?, self.point()?);
        Ok(IRect::new(corner.x, corner.y, size.x, size.y))
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }
}
