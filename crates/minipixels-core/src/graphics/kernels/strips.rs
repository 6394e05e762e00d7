//! The general way to paint a blit.
//!
//! It goes down strips that are one vector wide, so the inner loop has no tail and can leave out the transparent rows at
//! either end, and in bands of rows, so the cache still holds a line when the next strip needs it.

use core::mem::MaybeUninit;
use core::ptr::null;

use fearless_simd::prelude::*;

use super::blit::Corner;
use super::mix::Mix;
use super::{Blit, Pixel, SLACK, first_lanes, load, store};
use crate::simd::is_fallback;

/// The most rows in a strip.
pub const BAND: usize = 64;

/// A way to put pixels down.
pub trait Painter<S: Simd>: Copy {
    /// # Safety
    /// As for [`Strip::paint`].
    unsafe fn paint(self, simd: S, strip: Strip<S>);
}

#[inline(always)]
pub fn paint_strips<S: Simd>(simd: S, blit: &Blit<'_>, painter: impl Painter<S>) {
    let Blit { mut to, to_stride, mut from, from_stride, width, mut height, flip_x, .. } = *blit;
    // The more often 2 divides the stride, the fewer of the cache's sets a strip can use.
    let band = if is_fallback::<S>() { 16 } else { (4096 >> (to_stride | 256).trailing_zeros()).min(BAND as u32) };
    let lanes = S::u32s::LEN;
    let (mut occupancy, mut pitch, mut skipped) = (null::<u8>(), 0, 0);
    if let (false, Some(Corner { image, x, y })) = (is_fallback::<S>(), blit.corner)
        && let Some(bits) = &image.occupancy
    {
        (pitch, skipped) = (image.occupancy_pitch(), y % 8);
        occupancy = bits.as_ptr().wrapping_add(x as usize * pitch + y as usize / 8);
    }
    let step = if flip_x { -(lanes as isize) } else { lanes as isize };
    if flip_x {
        to = to.wrapping_add(width).wrapping_sub(lanes);
    }
    loop {
        // Every band but the first starts at a byte of the occupancy.
        let (rows, first) = ((height as u32).min(band - skipped), (to, from, occupancy));
        let mut left = width as i32;
        loop {
            let (mut top, mut end) = (0, rows);
            if pitch != 0 {
                // SAFETY: the byte is a pixel's, and a spare word follows the last.
                let word = u64::from_le(unsafe { occupancy.cast::<u64>().read_unaligned() });
                let occupied = word >> skipped & u64::MAX >> (u64::BITS - rows);
                (top, end) = (occupied.trailing_zeros(), u64::BITS - occupied.leading_zeros());
            }
            if top < end {
                let strip = Strip {
                    to: to.wrapping_offset(top as isize * to_stride),
                    to_stride,
                    from: from.wrapping_add(top as usize * from_stride),
                    from_stride,
                    flip_x,
                    rows: end - top,
                    mask: first_lanes(simd, left as usize),
                };
                // SAFETY: both of a blit's buffers hold every row, with slack where a vector overhangs.
                unsafe { painter.paint(simd, strip) };
            }
            (to, from) = (to.wrapping_offset(step), from.wrapping_add(lanes));
            (occupancy, left) = (occupancy.wrapping_add(lanes * pitch), left - lanes as i32);
            if left <= 0 {
                break;
            }
        }
        height -= rows as usize;
        if height == 0 {
            return;
        }
        (to, from) =
            (first.0.wrapping_offset(rows as isize * to_stride), first.1.wrapping_add(rows as usize * from_stride));
        (occupancy, skipped) = (first.2.wrapping_add(band as usize / 8), 0);
    }
}

/// A column of vectors.
#[derive(Clone, Copy)]
pub struct Strip<S: Simd> {
    pub(super) to: *mut Pixel,
    pub(super) to_stride: isize,
    pub(super) from: *const Pixel,
    pub(super) from_stride: usize,
    pub flip_x: bool,
    pub(super) rows: u32,
    /// The source's lanes that count.
    pub(super) mask: S::u32s,
}

impl<S: Simd> Strip<S> {
    /// # Safety
    /// There must be at least one row, and both buffers must hold a vector in each.
    #[inline(always)]
    pub unsafe fn paint(self, simd: S, mix: impl Mix<S>) {
        let Self { mut to, to_stride, mut from, from_stride, flip_x, mut rows, mask } = self;
        loop {
            // SAFETY: the caller's promise.
            unsafe {
                let above = load(simd, from) & mask;
                mix.put(simd, if flip_x { mirrored::<S>(above) } else { above }, to);
            }
            (to, from, rows) = (to.wrapping_offset(to_stride), from.wrapping_add(from_stride), rows - 1);
            if rows == 0 {
                return;
            }
        }
    }

    /// Paints into a buffer, and returns the strip from there to the target.
    ///
    /// # Safety
    /// As above. The mix must not read what is below.
    #[inline(always)]
    pub unsafe fn through(self, simd: S, buffer: &mut StripBuffer, mix: impl Mix<S>) -> Self {
        #[derive(Clone, Copy)]
        struct Only<M>(M);
        impl<S: Simd, M: Mix<S>> Mix<S> for Only<M> {
            #[inline(always)]
            fn mix(self, above: S::u32s, _: S::u32s) -> S::u32s {
                self.0.mix(above, above)
            }

            #[inline(always)]
            unsafe fn put(self, _: S, above: S::u32s, to: *mut Pixel) {
                // SAFETY: the caller's promise.
                unsafe { store::<S>(to, Mix::<S>::mix(self, above, above)) }
            }
        }
        // SAFETY: the caller's promise, and the buffer holds a band.
        unsafe { Self { to: buffer.start(), to_stride: SLACK as isize, ..self }.paint(simd, Only(mix)) };
        Self { from: buffer.start(), from_stride: SLACK, flip_x: false, mask: S::u32s::splat(simd, u32::MAX), ..self }
    }
}

/// Room for one strip, [`SLACK`] pixels a row.
#[repr(align(16))]
pub struct StripBuffer(MaybeUninit<[[Pixel; SLACK]; BAND]>);

impl StripBuffer {
    #[inline(always)]
    pub fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    #[inline(always)]
    pub fn start(&mut self) -> *mut Pixel {
        self.0.as_mut_ptr().cast()
    }
}

/// The lanes in reverse. SSE2's `reverse` is array code that compiles word by word; interleaving stays in registers.
#[inline(always)]
fn mirrored<S: Simd>(pixels: S::u32s) -> S::u32s {
    if !is_fallback::<S>() {
        return pixels.reverse();
    }
    // From abcd to cadb, and from that to dcba.
    let shuffled = |lanes: S::u32s| lanes.rotate_elements_left::<2>().zip_low(lanes);
    shuffled(shuffled(pixels))
}
