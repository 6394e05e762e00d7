//! The window's title, with the frame rate in it.

use minipixels_core::label;

const CAPACITY: usize = 255;

/// Bytes in place, since a `String` would link code to grow it and to check UTF-8.
pub(crate) struct Title {
    fps: u32,
    bytes: [u8; CAPACITY],
}

impl Title {
    pub(crate) const EMPTY: Self = Self { fps: 0, bytes: [0; CAPACITY] };

    /// The title as UTF-8, unless it shows `fps` already. A very long one is cut, perhaps within a character.
    pub(crate) fn with_fps(&mut self, name: &str, fps: u32) -> Option<&[u8]> {
        if core::mem::replace(&mut self.fps, fps) == fps {
            return None;
        }
        let mut length = 0;
        for part in [name.as_bytes(), b" - ", label!(fps).as_bytes(), b" FPS"] {
            for (slot, &byte) in self.bytes.iter_mut().skip(length).zip(part) {
                *slot = byte;
                length += 1;
            }
        }
        self.bytes.get(..length)
    }
}

/// [`Title::with_fps`], reached by a pointer so that games without the frame rate in their title link none of it.
pub(crate) type WriteTitle = for<'a> fn(&'a mut Title, &str, u32) -> Option<&'a [u8]>;
