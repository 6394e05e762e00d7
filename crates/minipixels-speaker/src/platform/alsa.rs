//! ALSA, loaded at run time. Its default device leads to PipeWire or PulseAudio where one of them runs.

use alloc::boxed::Box;
use core::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use core::ptr;

use libloading::Library;
use minipixels_core::audio::{Frame, Mixer, SAMPLE_RATE};

use super::supervisor;
use crate::{Status, set_status};

pub(crate) const NAME: &str = "ALSA";

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;
const WRITE_FRAMES: usize = 256;
/// In microseconds. It grows by a step each time a busy machine lets the buffer run dry again.
const FIRST_LATENCY: c_uint = 30_000;
const LATENCY_STEP: c_uint = 15_000;
const MAX_LATENCY: c_uint = 120_000;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const Frame, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    latency: c_uint,
    _library: Library,
}

pub(crate) fn start(mixer: Box<Mixer>) {
    let mut alsa = None;
    supervisor::spawn(
        mixer,
        |mixer, frames| mixer.fill(frames),
        move |mixer| alsa.get_or_insert_with(Alsa::load).as_mut().is_some_and(|alsa| alsa.play(mixer)),
    );
}

/// ALSA would print a page of complaints on each try without a device.
extern "C" fn ignore_error(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {}

impl Alsa {
    fn load() -> Option<Self> {
        // SAFETY: the types are those of alsa/pcm.h and alsa/error.h, and the library outlives the pointers. The
        // handler is called with more arguments than it names, which the C calling convention allows.
        unsafe {
            let library = Library::new("libasound.so.2").ok()?;
            library.get::<unsafe extern "C" fn(ErrorHandler) -> c_int>(b"snd_lib_error_set_handler\0").ok()?(
                ignore_error,
            );
            Some(Self {
                open: *library.get(b"snd_pcm_open\0").ok()?,
                set_params: *library.get(b"snd_pcm_set_params\0").ok()?,
                write: *library.get(b"snd_pcm_writei\0").ok()?,
                recover: *library.get(b"snd_pcm_recover\0").ok()?,
                close: *library.get(b"snd_pcm_close\0").ok()?,
                latency: FIRST_LATENCY,
                _library: library,
            })
        }
    }

    fn play(&mut self, mixer: &mut Mixer) -> bool {
        let mut pcm = ptr::null_mut();
        // SAFETY: the name ends in a zero, and the handle is used only between a successful open and its close.
        unsafe {
            if (self.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) < 0 {
                return false;
            }
            let opened =
                (self.set_params)(pcm, FORMAT_S16_LE, ACCESS_RW_INTERLEAVED, 2, SAMPLE_RATE, 1, self.latency) >= 0;
            if opened {
                set_status(Status::Playing);
                self.feed(pcm, mixer);
            }
            (self.close)(pcm);
            opened
        }
    }

    /// Returns when the device fails, or needs a longer buffer.
    ///
    /// # Safety
    /// `pcm` is open and set up for stereo frames of 16 bits.
    unsafe fn feed(&mut self, pcm: Pcm, mixer: &mut Mixer) {
        let (mut frames, mut ran_dry) = ([[0; 2]; WRITE_FRAMES], false);
        loop {
            mixer.fill(&mut frames);
            let mut rest = &frames[..];
            while !rest.is_empty() {
                // SAFETY: the caller vouches for the handle, and the count is the slice's.
                let written = unsafe { (self.write)(pcm, rest.as_ptr(), rest.len() as c_ulong) };
                if let Ok(written) = usize::try_from(written) {
                    rest = rest.get(written..).unwrap_or_default();
                    continue;
                }
                // SAFETY: as above.
                if unsafe { (self.recover)(pcm, written as c_int, 1) } < 0 {
                    return;
                }
                if core::mem::replace(&mut ran_dry, true) && self.latency < MAX_LATENCY {
                    self.latency += LATENCY_STEP;
                    return;
                }
            }
        }
    }
}
