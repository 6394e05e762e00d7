//! What the page's script supplies. Text is a pointer and a length of UTF-8.

use minipixels_core::graphics::Pixel;

// Those marked safe only read memory, and the browser checks the bounds.
#[link(wasm_import_module = "minipixels")]
unsafe extern "C" {
    /// Sets the canvas up.
    pub(super) safe fn open(width: i32, height: i32, smooth: bool, show_cursor: bool, touch_pad: bool);
    /// Shows the canvas in a rectangle of the page, in physical pixels.
    pub(super) safe fn present(pixels: *const Pixel, x: i32, y: i32, width: i32, height: i32);
    pub(super) safe fn set_title(text: *const u8, length: usize);
    /// Says, after each frame, whether the game wants to fill the screen.
    pub(super) safe fn want_fullscreen(fullscreen: bool);
    pub(super) safe fn random() -> u32;
    /// The console gets whole lines.
    pub(super) safe fn print(text: *const u8, length: usize);
    #[cfg(any(feature = "std", feature = "packaged"))]
    pub(super) safe fn fail(place: *const u8, length: usize, line: u32) -> !;
    /// Gives the number of bytes written to `buffer`, or -1 if there is no save.
    pub(super) fn read_save(id: *const u8, id_length: usize, buffer: *mut u8, capacity: usize) -> isize;
    pub(super) safe fn write_save(id: *const u8, id_length: usize, bytes: *const u8, length: usize) -> bool;
    pub(super) safe fn set_save_aside(id: *const u8, id_length: usize) -> bool;
}
