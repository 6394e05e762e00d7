//! Moves a mixer's frames to the system's default sound device, and mixes nothing itself.
//!
//! It is a crate of its own so that the command line can play a sound without linking a window.

#![no_std]

extern crate alloc;
#[cfg(unix)]
extern crate std;

mod platform;

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use minipixels_core::audio::{Mixer, Sender};

/// The interface that this system's sound goes through.
pub const BACKEND: &str = platform::NAME;

static STATUS: AtomicU8 = AtomicU8::new(Status::Closed as u8);

/// How the device is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has not been asked for, or is being opened.
    Closed,
    /// It takes samples.
    Playing,
    /// There is none. Time goes on in silence, and it is looked for twice a second.
    Missing,
}

/// Starts a mixer that plays until the process ends, and returns the way to command it. It neither waits nor fails.
#[inline]
pub fn open() -> Sender {
    let (mixer, sender) = Mixer::with_queue();
    platform::start(mixer);
    sender
}

/// How the device is doing now.
#[inline]
pub fn status() -> Status {
    match STATUS.load(Relaxed) {
        status if status == Status::Playing as u8 => Status::Playing,
        status if status == Status::Missing as u8 => Status::Missing,
        _ => Status::Closed,
    }
}

fn set_status(status: Status) {
    STATUS.store(status as u8, Relaxed);
}
