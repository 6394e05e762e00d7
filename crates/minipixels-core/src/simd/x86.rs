//! x86-64: AVX2 where the CPU has it, else SSE2.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute_copy;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use fearless_simd::prelude::*;

use super::{common, is_fallback};

pub(super) const HAS_FALLBACK: bool = true;

const UNKNOWN: u8 = 0;
const SSE2: u8 = 1;
const AVX2: u8 = 2;
static LEVEL: AtomicU8 = AtomicU8::new(UNKNOWN);

/// Turns AVX2 off for the whole process, or back on if the CPU has it. Results are the same either way, so this serves
/// only tests and benchmarks.
pub fn allow_avx2(allowed: bool) {
    LEVEL.store(if allowed && has_avx2() { AVX2 } else { SSE2 }, Relaxed);
}

/// Kernels use SSE2 until this has been called, which spares each of them the test.
#[inline(always)]
pub(crate) fn detect() {
    if LEVEL.load(Relaxed) == UNKNOWN {
        allow_avx2(true);
    }
}

/// Whether kernels run as the [fallback](is_fallback).
#[inline(always)]
pub(crate) fn uses_fallback() -> bool {
    LEVEL.load(Relaxed) != AVX2
}

/// Whether the CPU has x86-64-v3. The `cpufeatures` crate takes about three times the bytes.
fn has_avx2() -> bool {
    // FMA, CMPXCHG16B, MOVBE, POPCNT, XSAVE, OSXSAVE, AVX and F16C.
    const BASIC: u32 = 1 << 12 | 1 << 13 | 1 << 22 | 1 << 23 | 1 << 26 | 1 << 27 | 1 << 28 | 1 << 29;
    // BMI1, AVX2 and BMI2. A CPU with XSAVE has this leaf.
    const EXTENDED: u32 = 1 << 3 | 1 << 5 | 1 << 8;
    const LZCNT: u32 = 1 << 5;
    const SAVES_WIDE_REGISTERS: u64 = 0b110;
    __cpuid(1).ecx & BASIC == BASIC
        && __cpuid_count(7, 0).ebx & EXTENDED == EXTENDED
        && __cpuid(0x8000_0001).ecx & LZCNT != 0
        // SAFETY: OSXSAVE, checked above, says that the instruction exists.
        && unsafe { _xgetbv(0) } & SAVES_WIDE_REGISTERS == SAVES_WIDE_REGISTERS
}

/// The level that every CPU of this target has, for loops too short to be worth a second copy.
#[inline(always)]
pub(crate) fn baseline() -> impl Simd {
    // SAFETY: SSE2 is part of x86-64.
    unsafe { fearless_simd::Sse2::assume_supported() }
}

/// Calls `kernel(simd, arguments..)`, compiled for the best level, with the arguments in registers. It needs `unsafe`.
///
/// Mark the kernel, and all that it calls, `#[inline(always)]`.
/// With `best` before it there is no fallback, and the caller must have asked [`uses_fallback`].
macro_rules! dispatch {
    (best $kernel:ident($($name:ident: $type:ty),*)) => {{
        #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
        unsafe fn avx2($($name: $type),*) {
            #[allow(unused_unsafe, reason = "some kernels are safe")]
            // SAFETY: the caller's promise.
            unsafe { $kernel(fearless_simd::Avx2::assume_supported(), $($name),*) }
        }
        avx2($($name),*)
    }};
    ($kernel:ident($($name:ident: $type:ty),*)) => {{
        #[inline(never)]
        unsafe fn sse2($($name: $type),*) {
            #[allow(unused_unsafe, reason = "some kernels are safe")]
            // SAFETY: the caller's promise.
            unsafe { $kernel($crate::simd::baseline(), $($name),*) }
        }
        if $crate::simd::uses_fallback() { sse2($($name),*) } else { $crate::simd::dispatch!(best $kernel($($name: $type),*)) }
    }};
}
pub(crate) use dispatch;

// LLVM takes the intrinsics for the next two apart, and puts them together again as up to ten instructions.

/// Each high byte times its factor, in 256ths, as the low byte. The low bytes must be 0 and the factors at most 256.
#[inline(always)]
pub(crate) fn scale_high_bytes<S: Simd>(pairs: S::u16s, factors: S::u16s) -> S::u16s {
    #[target_feature(enable = "avx2")]
    #[inline]
    fn multiply_high(a: __m256i, b: __m256i) -> __m256i {
        let result;
        // SAFETY: it touches only these registers.
        unsafe { asm!("vpmulhuw {}, {}, {}", lateout(ymm_reg) result, in(ymm_reg) a, in(ymm_reg) b, options(pure, nomem, nostack, preserves_flags)) };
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
        unsafe { asm!("vblendvps {}, {}, {}, {}", lateout(ymm_reg) result, in(ymm_reg) b, in(ymm_reg) a, in(ymm_reg) mask, options(pure, nomem, nostack, preserves_flags)) };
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

/// As [`stream`], for the first lane alone.
#[inline(always)]
pub(crate) unsafe fn stream_first<S: Simd>(to: *mut u32, vector: S::u32s) {
    // SAFETY: the caller's promise.
    unsafe { _mm_stream_si32(to.cast(), vector[0] as i32) }
}

#[inline(always)]
pub(crate) fn finish_streaming() {
    // SAFETY: SSE is part of x86-64.
    unsafe { _mm_sfence() }
}
