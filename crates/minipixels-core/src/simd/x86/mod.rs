//! x86-64: AVX2 where the CPU has it, else SSE2.

mod instructions;

use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use fearless_simd::Simd;

pub(crate) use instructions::*;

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

/// Whether kernels run as the [fallback](super::is_fallback).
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
/// Mark the kernel, and all that it calls, `#[inline(always)]`. With `best` before it there is no fallback, and the
/// caller must have asked [`uses_fallback`].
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
        if $crate::simd::uses_fallback() {
            sse2($($name),*)
        } else {
            $crate::simd::dispatch!(best $kernel($($name: $type),*))
        }
    }};
}
pub(crate) use dispatch;
