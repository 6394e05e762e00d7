//! The seam between the engine and a system. Each platform's folder gives these, and drives an [`App`](crate::app::App):
//!
//! | Item | Does |
//! |---|---|
//! | `run(app: App)` | Opens the window, then reports events, calls `frame`, presents and sleeps until the game quits. |
//! | `entropy() -> u64` | A seed that differs from run to run. |
//! | `print(text: &str)` | Writes to the terminal or console. Only with the `print` feature and without `std`. |
//! | `read_file(path: &str) -> Result<Vec<u8>, FileError>` | A whole file, relative to the executable's folder. |
//! | `read_save(id: &str, buffer: &mut [u8]) -> Option<usize>` | `None` if there is no save; else the length read, which is 0 if it cannot be read. |
//! | `write_save(id: &str, bytes: &[u8]) -> bool` | Replaces the save atomically, and says whether it did. |
//! | `set_save_aside(id: &str) -> bool` | Moves a damaged save to another name, and says whether it did. |
//!
//! An `id` holds only ASCII letters, digits, `-`, `_` and `.`.

#[cfg(unix)]
mod desktop;
#[cfg(unix)]
mod host;
#[cfg(any(unix, windows))]
mod opengl;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(windows)]
mod windows;

#[cfg(target_family = "wasm")]
pub(crate) use web::*;
#[cfg(windows)]
pub(crate) use windows::*;
#[cfg(unix)]
pub(crate) use {
    desktop::run,
    host::{entropy, read_file, read_save, set_save_aside, write_save},
};

// A packaged game has just this one, and naming it lets the optimiser drop all that its settings turn off.
#[cfg(all(feature = "packaged", not(feature = "dev")))]
unsafe extern "Rust" {
    /// Defined by the game's `main!`.
    pub(crate) safe static MINIPIXELS_CONFIG: crate::Config;
}

/// Tells the developer of a problem, where there is a terminal to tell it on.
#[cfg(not(target_family = "wasm"))]
#[inline(always)]
pub(crate) fn warn(_parts: &[&str]) {
    #[cfg(feature = "std")]
    std::eprintln!("warning: {}", _parts.concat());
}

#[cfg(all(unix, feature = "print", not(feature = "std")))]
pub(crate) fn print(text: &str) {
    let _ = std::io::Write::write_all(&mut std::io::stdout(), text.as_bytes());
}

/// In a browser Escape leaves full screen, and there is nothing to quit to.
pub(crate) const ESCAPE_QUITS: bool = !cfg!(target_family = "wasm");
