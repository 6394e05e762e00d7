//! Windows' waveOut. It needs no COM, and its wave mapper converts the rate and follows the default device.

use alloc::boxed::Box;
use core::ffi::c_void;
use core::{mem, ptr};

use minipixels_core::audio::{Frame, Mixer, SAMPLE_RATE};
use windows_sys::Win32::Media::Audio::{
    CALLBACK_NULL, HWAVEOUT, WAVE_FORMAT_PCM, WAVE_MAPPER, WAVEFORMATEX, WAVEHDR, WHDR_INQUEUE, waveOutClose,
    waveOutOpen, waveOutPrepareHeader, waveOutReset, waveOutWrite,
};
use windows_sys::Win32::System::Threading::{CreateThread, SetThreadPriority, Sleep, THREAD_PRIORITY_TIME_CRITICAL};

use super::supervisor::supervise;
use crate::{Status, set_status};

pub(crate) const NAME: &str = "waveOut";

const BUFFER_FRAMES: usize = 256;
const BUFFERS: usize = 32;
/// Buffers in the queue: 35 ms at first, and one more each time that a busy machine lets it run dry.
const FIRST_DEPTH: usize = 6;
const POLL_MILLISECONDS: u32 = 2;
/// A device that returns no buffer for this many polls is gone.
const MAX_POLLS: u32 = 500;

static FORMAT: WAVEFORMATEX = WAVEFORMATEX {
    wFormatTag: WAVE_FORMAT_PCM as u16,
    nChannels: 2,
    nSamplesPerSec: SAMPLE_RATE,
    nAvgBytesPerSec: SAMPLE_RATE * size_of::<Frame>() as u32,
    nBlockAlign: size_of::<Frame>() as u16,
    wBitsPerSample: 16,
    cbSize: 0,
};

#[repr(C, align(8))]
struct Buffer {
    header: WAVEHDR,
    frames: [Frame; BUFFER_FRAMES],
}

#[inline]
pub(crate) fn start(mixer: Box<Mixer>) {
    let mixer = Box::into_raw(mixer);
    // SAFETY: the new thread becomes the mixer's only owner.
    unsafe {
        let thread = CreateThread(ptr::null(), 0, Some(run), mixer.cast(), 0, ptr::null_mut());
        SetThreadPriority(thread, THREAD_PRIORITY_TIME_CRITICAL);
    }
}

unsafe extern "system" fn run(mixer: *mut c_void) -> u32 {
    // SAFETY: `start` passes a mixer that nothing else refers to, and `Sleep` has no conditions.
    unsafe { supervise(&mut *mixer.cast(), Mixer::fill, play, |milliseconds| Sleep(milliseconds)) }
}

#[inline(always)]
fn play(mixer: &mut Mixer) -> bool {
    let mut device: HWAVEOUT = ptr::null_mut();
    // SAFETY: a header may be all zero. The reset takes every buffer back from the device before they go out of scope.
    unsafe {
        if waveOutOpen(&mut device, WAVE_MAPPER, &FORMAT, 0, 0, CALLBACK_NULL) != 0 {
            return false;
        }
        set_status(Status::Playing);
        let mut buffers: [Buffer; BUFFERS] = mem::zeroed();
        feed(device, buffers.as_mut_ptr(), mixer);
        waveOutReset(device);
        waveOutClose(device);
    }
    true
}

/// Returns when the device fails.
///
/// # Safety
/// `device` is open, and `buffers` points to [`BUFFERS`] of them, all zero.
#[inline(always)]
unsafe fn feed(device: HWAVEOUT, buffers: *mut Buffer, mixer: &mut Mixer) {
    const HEADER_SIZE: u32 = size_of::<WAVEHDR>() as u32;
    let (mut next, mut depth, mut polls) = (BUFFERS, FIRST_DEPTH, 0);
    // SAFETY: indices stay inside the array. The device owns a buffer while it is queued, and then only its flags are
    // read, as a volatile and aligned word. `depth` is below the count, so the next buffer is never queued.
    unsafe {
        let is_queued = |index: usize| {
            (&raw const (*buffers.add(index % BUFFERS)).header.dwFlags).read_volatile() & WHDR_INQUEUE != 0
        };
        while polls < MAX_POLLS {
            if is_queued(next - depth) {
                Sleep(POLL_MILLISECONDS);
                polls += 1;
                continue;
            }
            if polls > 0 && !is_queued(next - 1) && depth < BUFFERS - 1 {
                depth += 1;
            }
            let buffer = buffers.add(next % BUFFERS);
            mixer.fill(&mut (*buffer).frames);
            (*buffer).header.lpData = (&raw mut (*buffer).frames).cast();
            (*buffer).header.dwBufferLength = size_of::<[Frame; BUFFER_FRAMES]>() as u32;
            // Preparing a header again does nothing.
            waveOutPrepareHeader(device, buffer.cast(), HEADER_SIZE);
            if waveOutWrite(device, buffer.cast(), HEADER_SIZE) != 0 {
                return;
            }
            (next, polls) = (next + 1, 0);
        }
    }
}
