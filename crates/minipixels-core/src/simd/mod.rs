//! Runs a kernel, written once, with the widest vectors that the CPU has: AVX2 or SSE2, NEON, or wasm SIMD.

#[cfg_attr(all(target_arch = "x86_64", not(feature = "portable-kernels")), path = "x86/mod.rs")]
#[cfg_attr(any(not(target_arch = "x86_64"), feature = "portable-kernels"), path = "portable.rs")]
mod cpu;

use fearless_simd::Simd;

pub use cpu::allow_avx2;
pub(crate) use cpu::*;

/// Whether this is the copy for x86 CPUs without AVX2. They are rare, so there bytes count for more than speed.
#[inline(always)]
pub(crate) const fn is_fallback<S: Simd>() -> bool {
    cpu::HAS_FALLBACK && !is_avx2::<S>()
}

#[inline(always)]
pub(crate) const fn is_avx2<S: Simd>() -> bool {
    size_of::<S::u8s>() == 32
}

/// For every level but AVX2, which has one instruction for each.
mod common {
    use fearless_simd::prelude::*;

    #[inline(always)]
    pub(crate) fn scale_high_bytes<S: Simd>(pairs: S::u16s, factors: S::u16s) -> S::u16s {
        ((pairs >> 8) * factors) >> 8
    }

    #[inline(always)]
    pub(crate) fn select_by_top_bit<S: Simd>(mask: S::u32s, above: S::u32s, below: S::u32s) -> S::u32s {
        mask.bitcast::<S::i32s>().simd_lt(0).select(above, below)
    }
}
