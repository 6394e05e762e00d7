//! A browser. The page's script, which `minipixels package` writes, owns the loop and calls the `exports`.

#[cfg(all(feature = "packaged", not(feature = "std")))]
mod bare;
mod exports;
mod page;

use alloc::boxed::Box;

use crate::app::App;

/// Hands the game to the page, and returns at once.
#[inline]
pub(crate) fn run(app: App) {
    #[cfg(feature = "std")]
    std::panic::set_hook(Box::new(|panic| fail(&std::format!("{panic}"), 0)));
    let app = Box::leak(Box::new(app));
    let config = app.config();
    page::set_title(config.title.as_ptr(), config.title.len());
    page::open(config.size.x, config.size.y, config.smooth, config.show_cursor, config.touch_pad);
    exports::install(app);
}

pub(crate) fn entropy() -> u64 {
    u64::from(page::random()) << 32 | u64::from(page::random())
}

#[cfg(all(feature = "print", not(feature = "std")))]
pub(crate) fn print(text: &str) {
    page::print(text.as_ptr(), text.len());
}

pub(crate) fn warn(parts: &[&str]) {
    for part in parts.iter().chain(&["\n"]) {
        page::print(part.as_ptr(), part.len());
    }
}

/// Stops the game. The page shows `place`, with the line unless that is 0, and offers a restart.
#[cfg(any(feature = "std", feature = "packaged"))]
fn fail(place: &str, line: u32) -> ! {
    page::fail(place.as_ptr(), place.len(), line)
}

pub(crate) fn read_save(id: &str, buffer: &mut [u8]) -> Option<usize> {
    // SAFETY: the page writes at most `buffer.len()` bytes.
    let length = unsafe { page::read_save(id.as_ptr(), id.len(), buffer.as_mut_ptr(), buffer.len()) };
    usize::try_from(length).ok()
}

pub(crate) fn write_save(id: &str, bytes: &[u8]) -> bool {
    page::write_save(id.as_ptr(), id.len(), bytes.as_ptr(), bytes.len())
}

pub(crate) fn set_save_aside(id: &str) -> bool {
    page::set_save_aside(id.as_ptr(), id.len())
}

/// A page is one file, and makes no request.
pub(crate) fn read_file(_path: &str) -> Result<alloc::vec::Vec<u8>, crate::FileError> {
    Err(crate::FileError::NotFound)
}
