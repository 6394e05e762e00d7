//! What std needs beyond a game without it.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::ffi::c_void;

use crate::platform::windows::alert;

/// A packaged game has no console for std's own report.
pub(super) fn install_panic_box() {
    std::panic::set_hook(Box::new(|info| {
        let text: Vec<u16> = info.to_string().encode_utf16().chain([0]).collect();
        // SAFETY: the text is terminated.
        unsafe { alert::fail(text.as_ptr()) }
    }));
}

/// `IMAGE_TLS_DIRECTORY64`: tells the loader about thread-local storage. The linker finds it by its name.
#[repr(C)]
struct ThreadLocalDirectory {
    start: *mut u8,
    end: *mut u8,
    index: *mut u32,
    callbacks: *const Callback,
    zero_fill: u32,
    characteristics: u32,
}

// SAFETY: only the loader reads it.
unsafe impl Sync for ThreadLocalDirectory {}

type Callback = Option<unsafe extern "system" fn(*mut c_void, u32, *mut c_void)>;

// The linker sorts sections by what follows the `$`, so each of these pairs encloses what std and the game add.
#[unsafe(link_section = ".tls")]
static mut STORAGE_START: u8 = 0;
#[unsafe(link_section = ".tls$ZZZ")]
static mut STORAGE_END: u8 = 0;
#[unsafe(link_section = ".CRT$XLA")]
static BEFORE_CALLBACKS: Callback = None;
#[used]
#[unsafe(link_section = ".CRT$XLZ")]
static AFTER_CALLBACKS: Callback = None;

#[unsafe(no_mangle)]
static mut _tls_index: u32 = 0;

#[unsafe(no_mangle)]
static _tls_used: ThreadLocalDirectory = ThreadLocalDirectory {
    start: &raw mut STORAGE_START,
    end: &raw mut STORAGE_END,
    index: &raw mut _tls_index,
    callbacks: (&raw const BEFORE_CALLBACKS).wrapping_add(1),
    zero_fill: 0,
    characteristics: 0,
};

/// Makes functions of a DLL available to the linker. Only those that something calls are imported.
macro_rules! offer {
    ($dll:literal: $($name:ident)*) => {
        #[allow(dead_code, clashing_extern_declarations)]
        #[link(name = $dll, kind = "raw-dylib")]
        unsafe extern "C" {
            $(fn $name();)*
        }
    };
}

// std's float methods call the C library, which is a part of Windows 10 and later.
offer!("ucrtbase":
    acos acosf acosh acoshf asin asinf asinh asinhf atan atanf atan2 atan2f atanh atanhf cbrt cbrtf ceil ceilf cos cosf
    cosh coshf exp expf exp2 exp2f expm1 expm1f fdim fdimf floor floorf fma fmaf fmax fmaxf fmin fminf _hypot _hypotf
    ldexp log logf log10 log10f log1p log1pf log2 log2f nearbyint nearbyintf pow powf rint rintf round roundf sin sinf
    sinh sinhf tan tanf tanh tanhf trunc truncf wcslen
);
// The one function of std that Microsoft's import library lacks.
offer!("ntdll": NtCreateNamedPipeFile);
