//! Text as Windows takes it.

use core::mem::MaybeUninit;

use windows_sys::Win32::Globalization::{CP_UTF8, MultiByteToWideChar};

/// Room for a short text in UTF-16.
pub(super) struct WideText(MaybeUninit<[u16; Self::MOST_BYTES + 1]>);

impl WideText {
    pub(super) const EMPTY: Self = Self(MaybeUninit::uninit());
    /// Of UTF-8. Longer texts are cut.
    const MOST_BYTES: usize = 255;

    /// `text`, which is UTF-8, with a terminator.
    #[inline(always)]
    pub(super) fn of(&mut self, text: &[u8]) -> *const u16 {
        let (wide, length) = (self.0.as_mut_ptr().cast::<u16>(), text.len().min(Self::MOST_BYTES) as i32);
        // SAFETY: UTF-16 never takes more units than UTF-8 takes bytes, so the text and its terminator fit.
        unsafe {
            let end = MultiByteToWideChar(CP_UTF8, 0, text.as_ptr(), length, wide, length);
            wide.add(end as usize).write(0);
        }
        wide
    }
}
