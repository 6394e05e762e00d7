//! Runs a kernel, written once, with the widest vectors that the CPU has: AVX2 or SSE2, NEON, or wasm SIMD.

use fearless_simd::Simd;

#[cfg(target_arch = "x86_64")]
pub use x86::allow_avx2;

/// Does nothing: this CPU has only one level.
#[cfg(not(target_arch = "x86_64"))]
pub fn allow_avx2(_allowed: bool) {}

/// A loop that is worth compiling for each level. Mark `run`, and all that it calls, `#[inline(always)]`.
pub(crate) trait Kernel {
    fn run<S: Simd>(self, simd: S);
}

/// Runs the kernel at the best level.
#[inline(always)]
pub(crate) fn run(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if x86::uses_avx2() {
        // SAFETY: `uses_avx2` has checked every feature that the function enables.
        return unsafe { x86::run_avx2(kernel) };
    }
    run_baseline(kernel);
}

/// Whether this is the copy for x86 CPUs without AVX2. They are rare, so there bytes count for more than speed.
#[inline(always)]
pub(crate) const fn is_fallback<S: Simd>() -> bool {
    cfg!(target_arch = "x86_64") && size_of::<S::u8s>() < 32
}

#[inline(never)]
fn run_baseline(kernel: impl Kernel) {
    kernel.run(baseline());
}

/// The level that every CPU of this target has, for loops too short to be worth a second copy.
#[inline(always)]
pub(crate) fn baseline() -> impl Simd {
    cfg_select! {
        // SAFETY: SSE2 is part of x86-64.
        target_arch = "x86_64" => { unsafe { fearless_simd::Sse2::assume_supported() } }
        // SAFETY: NEON is part of AArch64.
        target_arch = "aarch64" => { unsafe { fearless_simd::Neon::assume_supported() } }
        all(target_arch = "wasm32", target_feature = "simd128") => { fearless_simd::WasmSimd128::assume_supported() }
        _ => { fearless_simd::Fallback::new() }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    use super::Kernel;

    const UNKNOWN: u8 = 0;
    const SSE2: u8 = 1;
    const AVX2: u8 = 2;
    static LEVEL: AtomicU8 = AtomicU8::new(UNKNOWN);

    /// Turns AVX2 off for the whole process, or back on if the CPU has it. Results are the same either way, so this
    /// serves only tests and benchmarks.
    #[cold]
    #[inline(never)]
    pub fn allow_avx2(allowed: bool) {
        LEVEL.store(if allowed && has_avx2() { AVX2 } else { SSE2 }, Relaxed);
    }

    /// The first call only detects, which keeps the later ones free of any call that must return.
    #[inline(always)]
    pub(super) fn uses_avx2() -> bool {
        let level = LEVEL.load(Relaxed);
        if level == UNKNOWN {
            allow_avx2(true);
        }
        level == AVX2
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

    #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
    pub(super) fn run_avx2(kernel: impl Kernel) {
        kernel.run(fearless_simd::Avx2::assume_supported());
    }
}
