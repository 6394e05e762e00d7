use alloc::string::String;
use alloc::vec::Vec;

use minipixels_core::input::Button;
use minipixels_core::math::{IVec2, Vec2};

/// A value that [`Saves`](crate::Saves) can hold. Its bytes must be the same on every platform.
///
/// Whole numbers share one form, so a value saved as a `u8` can be read as an `i32` by a later version of the game.
pub trait SaveValue: Sized {
    /// The bytes to store.
    fn to_bytes(&self) -> impl AsRef<[u8]>;

    /// The value that gave `bytes`; `None` if no value of this type does.
    fn from_bytes(bytes: &[u8]) -> Option<Self>;
}

/// Stores a type as another one, given the conversions there and back.
macro_rules! stored_as {
    ($($kind:ty),+ => $stored:ty, $there:expr, $back:expr) => {$(
        impl SaveValue for $kind {
            #[inline]
            fn to_bytes(&self) -> impl AsRef<[u8]> {
                let there: fn(Self) -> $stored = $there;
                there(*self).to_le_bytes()
            }

            #[inline]
            fn from_bytes(bytes: &[u8]) -> Option<Self> {
                let back: fn($stored) -> Option<Self> = $back;
                back(<$stored>::from_le_bytes(bytes.try_into().ok()?))
            }
        }
    )+};
}

fn pair(first: u32, second: u32) -> u64 {
    u64::from(first) | u64::from(second) << 32
}

stored_as!(u8, u16, u32, usize, i8, i16, i32, isize => i64, |value| value as i64, |stored| stored.try_into().ok());
stored_as!(i64 => i64, |value| value, Some);
stored_as!(u64 => u64, |value| value, Some);
stored_as!(f32 => f32, |value| value, Some);
stored_as!(f64 => f64, |value| value, Some);
stored_as!(bool => i64, i64::from, |stored| Some(stored != 0));
stored_as!(Button => u16, Button::code, |code| Some(Button::from_code(code)));
stored_as!(IVec2 => u64, |at| pair(at.x as u32, at.y as u32), |bits| Some(IVec2::new(bits as i32, (bits >> 32) as i32)));
stored_as!(Vec2 => u64, |at| pair(at.x.to_bits(), at.y.to_bits()), |bits| {
    Some(Vec2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32)))
});

impl<const LENGTH: usize> SaveValue for [u8; LENGTH] {
    fn to_bytes(&self) -> impl AsRef<[u8]> {
        self
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok()
    }
}

impl SaveValue for Vec<u8> {
    fn to_bytes(&self) -> impl AsRef<[u8]> {
        self
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(bytes.into())
    }
}

impl SaveValue for String {
    fn to_bytes(&self) -> impl AsRef<[u8]> {
        self
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Self::from_utf8(bytes.into()).ok()
    }
}
