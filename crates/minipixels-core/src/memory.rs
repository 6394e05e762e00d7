//! Buffers of a fixed length.
//!
//! Made through `Vec`, they link 1.3 KB for growing, shrinking and failing, and about 150 bytes more for each type.

use alloc::alloc::{Layout, alloc_zeroed, handle_alloc_error};
use alloc::boxed::Box;
use core::ptr::{slice_from_raw_parts_mut, without_provenance_mut};

use crate::assets::Model;
use crate::audio::{Mixer, Slot};
use crate::graphics::Pixel;

/// A type that may be made of zero bytes.
///
/// # Safety
///
/// All zeroes must be a valid value of it.
pub unsafe trait Zeroable {}

macro_rules! zeroable {
    ($($number:ty),*) => {$(
        // SAFETY: it is a plain number.
        unsafe impl Zeroable for $number {}
    )*};
}
zeroable!(u8, u16, i16, u32, i32, u64, f32, Pixel);

// SAFETY: an array is nothing but its elements.
unsafe impl<T: Zeroable, const LENGTH: usize> Zeroable for [T; LENGTH] {}

// SAFETY: the compiler would refuse the constant below otherwise.
unsafe impl Zeroable for Mixer {}
// SAFETY: likewise.
unsafe impl Zeroable for Slot {}
// SAFETY: it holds only numbers.
unsafe impl Zeroable for Model {}
// SAFETY: evaluating a constant checks that its value is valid.
const _: (Mixer, Slot) = unsafe { core::mem::zeroed() };

/// One value of zeroes, which never passes through the stack.
#[inline(always)]
pub(crate) fn zeroed_box<T: Zeroable>() -> Box<T> {
    // SAFETY: the block has the type's layout, and zeroes are valid.
    unsafe { Box::from_raw(allocate::<T>(1)) }
}

/// `count` zeroes. Pages that are never touched take no memory.
#[inline(always)]
pub fn zeroed<T: Zeroable>(count: usize) -> Box<[T]> {
    // SAFETY: the block has the slice's layout, and zeroes are valid.
    unsafe { Box::from_raw(slice_from_raw_parts_mut(allocate::<T>(count), count)) }
}

/// What `value` gives for each index below `count`.
#[inline(always)]
pub fn from_fn<T>(count: usize, mut value: impl FnMut(usize) -> T) -> Box<[T]> {
    let start = allocate::<T>(count);
    // SAFETY: the block has the slice's layout, and each element is written before the box owns it.
    unsafe {
        for index in 0..count {
            start.add(index).write(value(index));
        }
        Box::from_raw(slice_from_raw_parts_mut(start, count))
    }
}

#[inline(always)]
fn allocate<T>(count: usize) -> *mut T {
    allocate_bytes(count.saturating_mul(size_of::<T>()), align_of::<T>()).cast()
}

#[inline(never)]
fn allocate_bytes(size: usize, align: usize) -> *mut u8 {
    /// Half of what a layout allows leaves room for any alignment.
    const MOST: usize = isize::MAX as usize / 2;
    if size == 0 {
        return without_provenance_mut(align);
    }
    // SAFETY: `align` is a type's, and the size is neither zero nor too large.
    let (layout, block) = unsafe {
        let layout = Layout::from_size_align_unchecked(size.min(MOST), align);
        (layout, alloc_zeroed(layout))
    };
    // No 64-bit system has `MOST` bytes to give. Leaving the failure to its allocator keeps panics out of a game.
    if block.is_null() || (usize::BITS < 64 && size > MOST) { handle_alloc_error(layout) } else { block }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buffers_have_their_length_and_contents() {
        assert_eq!(*zeroed::<[f32; 2]>(3), [[0.0; 2]; 3]);
        assert_eq!(*from_fn(3, Box::new), [0, 1, 2].map(Box::new));
        assert!(zeroed::<u64>(0).is_empty());
        assert_eq!(from_fn(5, |_| ()).len(), 5);
    }
}
