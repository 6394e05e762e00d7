//! The audio thread's life, the same on every desktop.

use minipixels_core::audio::{Frame, SAMPLE_RATE};

use crate::{Status, set_status};

const IDLE_MILLISECONDS: u32 = 20;
const IDLE_FRAMES: usize = (SAMPLE_RATE * IDLE_MILLISECONDS / 1000) as usize;
const RETRY_MILLISECONDS: u32 = 500;

/// Keeps a mixer moving for ever, by `fill` while there is no device.
///
/// `play` feeds the default device until that fails, and says whether it had opened.
#[inline]
pub(super) fn supervise<S>(
    mixer: &mut S,
    fill: impl Fn(&mut S, &mut [Frame]),
    mut play: impl FnMut(&mut S) -> bool,
    sleep: impl Fn(u32),
) -> ! {
    loop {
        // A device that was unplugged usually has a successor, so the first new try comes soon.
        let mut rounds = 1;
        if !play(mixer) {
            set_status(Status::Missing);
            rounds = RETRY_MILLISECONDS / IDLE_MILLISECONDS;
        }
        for _ in 0..rounds {
            fill(mixer, &mut [[0; 2]; IDLE_FRAMES]);
            sleep(IDLE_MILLISECONDS);
        }
    }
}

/// Runs [`supervise`] on a new thread.
#[cfg(unix)]
pub(super) fn spawn<S: Send + 'static>(
    mut mixer: S,
    fill: fn(&mut S, &mut [Frame]),
    play: impl FnMut(&mut S) -> bool + Send + 'static,
) {
    let sleep = |milliseconds: u32| std::thread::sleep(core::time::Duration::from_millis(milliseconds.into()));
    if std::thread::Builder::new().name("sound".into()).spawn(move || supervise(&mut mixer, fill, play, sleep)).is_err()
    {
        set_status(Status::Missing);
    }
}
