//! Each system gives its `NAME`, and `start(mixer)`, which plays the mixer from then on.

#[cfg(all(unix, not(target_os = "macos")))]
mod alsa;
#[cfg(target_os = "macos")]
mod core_audio;
#[cfg(any(unix, windows))]
mod supervisor;
#[cfg(windows)]
mod wave_out;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(all(unix, not(target_os = "macos")))]
pub(crate) use alsa::{NAME, start};
#[cfg(target_os = "macos")]
pub(crate) use core_audio::{NAME, start};
#[cfg(windows)]
pub(crate) use wave_out::{NAME, start};
#[cfg(target_family = "wasm")]
pub(crate) use web::{NAME, start};
