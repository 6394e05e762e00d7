//! CPUs that have only one level. Each item stands for the one of its name in `x86`.

use fearless_simd::prelude::*;

pub(crate) use super::common::{scale_high_bytes, select_by_top_bit};

pub(super) const HAS_FALLBACK: bool = false;

/// Does nothing: this CPU has only one level.
pub fn allow_avx2(_allowed: bool) {}

#[inline(always)]
pub(crate) fn detect() {}

#[inline(always)]
pub(crate) fn uses_fallback() -> bool {
    false
}

#[inline(always)]
pub(crate) fn baseline() -> impl Simd {
    cfg_select! {
        // SAFETY: NEON is part of AArch64.
        target_arch = "aarch64" => { unsafe { fearless_simd::Neon::assume_supported() } }
        all(target_arch = "wasm32", target_feature = "simd128") => { fearless_simd::WasmSimd128::assume_supported() }
        _ => { fearless_simd::Fallback::new() }
    }
}

macro_rules! dispatch {
    (best $kernel:ident $arguments:tt) => {
        $crate::simd::dispatch!($kernel $arguments)
    };
    ($kernel:ident($($name:ident: $type:ty),*)) => {{
        #[inline(never)]
        unsafe fn run($($name: $type),*) {
            #[allow(unused_unsafe, reason = "some kernels are safe")]
            // SAFETY: the caller's promise.
            unsafe { $kernel($crate::simd::baseline(), $($name),*) }
        }
        run($($name),*)
    }};
}
pub(crate) use dispatch;

#[inline(always)]
pub(crate) fn held<S: Simd>(vector: S::u32s) -> S::u32s {
    vector
}

#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {}

/// # Safety
/// A whole vector must be writable at `to`.
#[inline(always)]
pub(crate) unsafe fn stream<S: Simd>(to: *mut u32, vector: S::u32s) {
    // SAFETY: the caller's promise.
    unsafe { to.cast::<<S::u32s as SimdBase<S>>::Array>().write(vector.to_array()) }
}

#[inline(always)]
pub(crate) fn finish_streaming() {}
