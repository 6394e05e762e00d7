//! Single instructions that `fearless_simd` lacks.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute_copy;

use fearless_simd::prelude::*;

use crate::simd::{common, is_fallback};

// LLVM takes the intrinsics for the next two apart, and puts them together again as up to ten instructions.

/// Each high byte times its factor, in 256ths, as the low byte. The low bytes must be 0 and the factors at most 256.
#[inline(always)]
pub(crate) fn scale_high_bytes<S: Simd>(pairs: S::u16s, factors: S::u16s) -> S::u16s {
    #[target_feature(enable = "avx2")]
    #[inline]
    fn multiply_high(a: __m256i, b: __m256i) -> __m256i {
        let result;
        // SAFETY: it touches only these registers.
        unsafe {
            asm!(
                "vpmulhuw {}, {}, {}",
                lateout(ymm_reg) result,
                in(ymm_reg) a,
                in(ymm_reg) b,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        result
    }
    if is_fallback::<S>() {
        return common::scale_high_bytes::<S>(pairs, factors);
    }
    // SAFETY: these are AVX2's vectors, and their existence proves the level.
    unsafe { transmute_copy(&multiply_high(transmute_copy(&pairs), transmute_copy(&factors))) }
}

/// The lanes of `above` where `mask` has its top bit set, and the rest from `below`.
#[inline(always)]
pub(crate) fn select_by_top_bit<S: Simd>(mask: S::u32s, above: S::u32s, below: S::u32s) -> S::u32s {
    #[target_feature(enable = "avx2")]
    #[inline]
    fn blend(mask: __m256i, a: __m256i, b: __m256i) -> __m256i {
        let result;
        // SAFETY: it touches only these registers.
        unsafe {
            asm!(
                "vblendvps {}, {}, {}, {}",
                lateout(ymm_reg) result,
                in(ymm_reg) b,
                in(ymm_reg) a,
                in(ymm_reg) mask,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        result
    }
    if is_fallback::<S>() {
        return common::select_by_top_bit::<S>(mask, above, below);
    }
    // SAFETY: as above.
    unsafe { transmute_copy(&blend(transmute_copy(&mask), transmute_copy(&above), transmute_copy(&below))) }
}

/// Keeps a constant in a register. A build for size would load it again each time round a loop.
#[inline(always)]
pub(crate) fn held<S: Simd>(vector: S::u32s) -> S::u32s {
    #[target_feature(enable = "avx2")]
    #[inline]
    fn hide(mut vector: __m256i) -> __m256i {
        // SAFETY: it does nothing.
        unsafe { asm!("/* {} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
        vector
    }
    // SAFETY: as above.
    if is_fallback::<S>() { vector } else { unsafe { transmute_copy(&hide(transmute_copy(&vector))) } }
}

/// Starts to bring any address into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    // SAFETY: SSE is part of x86-64, and a prefetch never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

/// Stores past the caches, without first reading the memory.
///
/// # Safety
/// A whole vector must be writable at `to`, and aligned. Nothing may touch it again before [`finish_streaming`].
#[inline(always)]
pub(crate) unsafe fn stream<S: Simd>(to: *mut u32, vector: S::u32s) {
    // SAFETY: the caller's promise, and as above.
    unsafe {
        if is_fallback::<S>() {
            _mm_stream_si128(to.cast(), transmute_copy(&vector));
        } else {
            _mm256_stream_si256(to.cast(), transmute_copy(&vector));
        }
    }
}

#[inline(always)]
pub(crate) fn finish_streaming() {
    // SAFETY: SSE is part of x86-64.
    unsafe { _mm_sfence() }
}
