//! The page's script calls [`sound`] whenever its Web Audio queue runs low.

use alloc::boxed::Box;
use core::ptr;

use minipixels_core::audio::{Frame, Mixer};

use crate::{Status, set_status};

pub(crate) const NAME: &str = "Web Audio";

/// The script knows this number too.
const BLOCK_FRAMES: usize = 512;

/// Behind a pointer, so that a game without sound links no mixer.
static mut NEXT_BLOCK: Option<&mut dyn FnMut() -> *const Frame> = None;

pub(crate) fn start(mut mixer: Box<Mixer>) {
    let mut frames = [[0; 2]; BLOCK_FRAMES];
    let next_block = Box::leak(Box::new(move || {
        mixer.fill(&mut frames);
        frames.as_ptr()
    }));
    // SAFETY: there is one thread, and `sound` is not running.
    unsafe { NEXT_BLOCK = Some(next_block) };
    set_status(Status::Playing);
}

/// The address of the next block of frames, or null until the game has played a sound.
#[unsafe(no_mangle)]
extern "C" fn sound() -> *const Frame {
    let next_block = &raw mut NEXT_BLOCK;
    // SAFETY: there is one thread, and mixing calls nothing that could come back here.
    unsafe { (*next_block).as_mut() }.map_or(ptr::null(), |next_block| next_block())
}
