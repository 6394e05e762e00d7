//! Short text built without `core::fmt` or the heap.

use alloc::string::String;

/// Joins strings and integers into a [`Label`](crate::graphics::Label), without the size of `format!` or its allocation.
///
/// ```
/// # use minipixels_core::{graphics::Label, label};
/// assert_eq!(label!("LIVES ", 3).as_str(), "LIVES 3");
/// assert_eq!(label!(1, ":", Label::padded(5, 2)).as_str(), "1:05");
/// ```
#[macro_export]
macro_rules! label {
    ($($part:expr),* $(,)?) => {{
        let mut label = $crate::graphics::Label::new();
        $(label.push(&$part);)*
        label
    }};
}

/// Up to 63 bytes of text, made by [`label!`](crate::label). What does not fit is dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    bytes: [u8; Self::CAPACITY],
    length: u8,
}

impl Label {
    const CAPACITY: usize = 63;

    /// No text.
    pub const fn new() -> Self {
        Self { bytes: [0; Self::CAPACITY], length: 0 }
    }

    /// An integer with zeroes in front, to at least this many digits.
    pub fn padded(value: impl Into<i64>, digits: u8) -> Self {
        let value = value.into();
        Self::number(value < 0, value.unsigned_abs(), digits)
    }

    fn number(negative: bool, size: u64, digits: u8) -> Self {
        let mut label = Self::new();
        if negative {
            label.push_byte(b'-');
        }
        label.push_digits(size, digits);
        label
    }

    fn push_digits(&mut self, value: u64, digits: u8) {
        if value >= 10 || digits > 1 {
            self.push_digits(value / 10, digits.saturating_sub(1));
        }
        self.push_byte(b'0' + (value % 10) as u8);
    }

    /// Adds to the end.
    #[inline]
    pub fn push(&mut self, text: impl Printable) {
        text.with_bytes(|text| self.push_bytes(text));
    }

    fn push_bytes(&mut self, text: &[u8]) {
        for &byte in text {
            // Stops before a character that would not fit whole.
            if usize::from(self.length) + byte.leading_ones() as usize > Self::CAPACITY {
                return;
            }
            self.push_byte(byte);
        }
    }

    fn push_byte(&mut self, byte: u8) {
        if let Some(slot) = self.bytes.get_mut(usize::from(self.length)) {
            *slot = byte;
            self.length += 1;
        }
    }

    /// The text as UTF-8.
    pub fn as_bytes(&self) -> &[u8] {
        // The remainder changes nothing, but spares a bounds check.
        &self.bytes[..usize::from(self.length) % (Self::CAPACITY + 1)]
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

impl Default for Label {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Label {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl core::fmt::Display for Label {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.as_str().fmt(formatter)
    }
}

/// What can be drawn as text: strings, labels, characters, integers and UTF-8 bytes.
pub trait Printable {
    /// Calls `consume` with the text as UTF-8.
    fn with_bytes<R>(&self, consume: impl FnOnce(&[u8]) -> R) -> R;
}

impl<T: Printable + ?Sized> Printable for &T {
    #[inline]
    fn with_bytes<R>(&self, consume: impl FnOnce(&[u8]) -> R) -> R {
        (**self).with_bytes(consume)
    }
}

macro_rules! printable {
    ($($($kind:ty),+ => |$value:ident| $bytes:expr;)*) => {$($(
        impl Printable for $kind {
            #[inline]
            fn with_bytes<R>(&self, consume: impl FnOnce(&[u8]) -> R) -> R {
                let $value = self;
                consume($bytes)
            }
        }
    )+)*};
}

printable! {
    [u8] => |bytes| bytes;
    str, String, Label => |text| text.as_bytes();
    char => |character| character.encode_utf8(&mut [0; 4]).as_bytes();
    u64 => |value| Label::number(false, *value, 1).as_bytes();
    u8, u16, u32, usize => |value| Label::number(false, *value as u64, 1).as_bytes();
    i8, i16, i32, i64 => |value| Label::padded(*value, 1).as_bytes();
}
