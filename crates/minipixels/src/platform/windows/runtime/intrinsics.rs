//! The symbols that compiled code takes for granted.
//!
//! The memory functions are in assembly or volatile, as the compiler would turn their loops into calls of themselves.

use core::arch::naked_asm;

/// Code that uses floats refers to this, and nothing reads it.
#[unsafe(no_mangle)]
static _fltused: u8 = 0;

/// Unwind tables name this handler. A panic ends the process, so there is never anything to clean up.
#[unsafe(no_mangle)]
extern "C" fn __CxxFrameHandler3() -> u32 {
    const CONTINUE_SEARCH: u32 = 1;
    CONTINUE_SEARCH
}

#[unsafe(no_mangle)]
extern "C" fn fmodf(dividend: f32, divisor: f32) -> f32 {
    libm::fmodf(dividend, divisor)
}

#[unsafe(no_mangle)]
extern "C" fn fmod(dividend: f64, divisor: f64) -> f64 {
    libm::fmod(dividend, divisor)
}

/// Touches each page of a frame of `rax` bytes from the top, which is how a stack grows. Keeps every register.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn __chkstk() {
    naked_asm!(
        "push rax",
        "push rcx",
        "mov rcx, rsp",
        "2:",
        "sub rcx, {page}",
        "test [rcx], ecx",
        "sub rax, {page}",
        "ja 2b",
        "pop rcx",
        "pop rax",
        "ret",
        page = const 4096,
    )
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, count: usize) -> *mut u8 {
    naked_asm!(
        "push rdi",
        "push rsi",
        "mov rax, rcx",
        "mov rdi, rcx",
        "mov rsi, rdx",
        "mov rcx, r8",
        "rep movsb",
        "pop rsi",
        "pop rdi",
        "ret",
    )
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut u8, byte: i32, count: usize) -> *mut u8 {
    naked_asm!(
        "push rdi",
        "push rcx",
        "mov rdi, rcx",
        "mov eax, edx",
        "mov rcx, r8",
        "rep stosb",
        "pop rax",
        "pop rdi",
        "ret"
    )
}

// The linker keeps every naked function, so these rarer ones are plain.

#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, count: usize) -> *mut u8 {
    // SAFETY: the caller gives `count` bytes at both places. Our `memcpy` goes forwards.
    unsafe {
        if to.addr().wrapping_sub(from.addr()) >= count {
            return core::hint::black_box(memcpy as unsafe extern "C" fn(_, _, _) -> _)(to, from, count);
        }
        let mut left = count;
        while let Some(start) = left.checked_sub(size_of::<Word>()) {
            to.add(start).cast::<Word>().write(from.add(start).cast::<Word>().read_volatile());
            left = start;
        }
        for index in (0..left).rev() {
            to.add(index).write(from.add(index).read_volatile());
        }
    }
    to
}

#[repr(C, packed)]
struct Word(u64);

#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, count: usize) -> i32 {
    // SAFETY: the caller gives `count` bytes at both places.
    let difference = |index| unsafe { i32::from(left.add(index).read_volatile()) - i32::from(right.add(index).read()) };
    (0..count).map(difference).find(|&difference| difference != 0).unwrap_or(0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strlen(text: *const u8) -> usize {
    let mut length = 0;
    // SAFETY: the caller gives terminated text.
    while unsafe { text.add(length).read_volatile() } != 0 {
        length += 1;
    }
    length
}
