//! The lines that `watch!` has written since the tick began. Atomics, as `draw` has no context to write to.

use core::fmt::{self, Arguments, Write};
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU8, AtomicUsize};

/// More than fits on a screen. The rest is dropped.
const CAPACITY: usize = 2048;

static BYTES: [AtomicU8; CAPACITY] = [const { AtomicU8::new(0) }; CAPACITY];
static LENGTH: AtomicUsize = AtomicUsize::new(0);

struct Appender;

impl Write for Appender {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let start = LENGTH.load(Relaxed);
        let slots = BYTES.get(start..start + text.len()).ok_or(fmt::Error)?;
        slots.iter().zip(text.bytes()).for_each(|(slot, byte)| slot.store(byte, Relaxed));
        LENGTH.store(start + text.len(), Relaxed);
        Ok(())
    }
}

/// Adds a line.
pub(crate) fn push(line: Arguments<'_>) {
    let separator = if LENGTH.load(Relaxed) == 0 { "" } else { "\n" };
    let _ = write!(Appender, "{separator}{line}");
}

#[inline]
pub(crate) fn clear() {
    LENGTH.store(0, Relaxed);
}

pub(super) struct Text([u8; CAPACITY], usize);

impl Text {
    pub(super) fn current() -> Self {
        let mut text = Self([0; CAPACITY], LENGTH.load(Relaxed));
        text.0.iter_mut().zip(&BYTES[..text.1]).for_each(|(byte, slot)| *byte = slot.load(Relaxed));
        text
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.0[..self.1]
    }
}
