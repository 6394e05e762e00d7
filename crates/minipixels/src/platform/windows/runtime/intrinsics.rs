//! The symbols that compiled code takes for granted.
//!
//! The memory functions are in assembly, as the compiler would turn their loops into calls of themselves.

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
unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, count: usize) -> *mut u8 {
    naked_asm!(
        "mov rax, rcx",
        "sub rax, rdx",
        "cmp rax, r8",
        "jae {forwards}",
        // Backwards, `rep movsb` moves a byte at a time: eight at once are several times faster.
        "2:",
        "sub r8, 8",
        "jb 3f",
        "mov rax, [rdx + r8]",
        "mov [rcx + r8], rax",
        "jmp 2b",
        "3:",
        "add r8, 8",
        "4:",
        "sub r8, 1",
        "jb 5f",
        "mov al, [rdx + r8]",
        "mov [rcx + r8], al",
        "jmp 4b",
        "5:",
        "mov rax, rcx",
        "ret",
        forwards = sym memcpy,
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

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, count: usize) -> i32 {
    naked_asm!(
        "xor eax, eax",
        "2:",
        "sub r8, 1",
        "jb 3f",
        "movzx eax, byte ptr [rcx]",
        "movzx r9d, byte ptr [rdx]",
        "inc rcx",
        "inc rdx",
        "sub eax, r9d",
        "jz 2b",
        "3:",
        "ret",
    )
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn strlen(text: *const u8) -> usize {
    naked_asm!("or rax, -1", "2:", "inc rax", "cmp byte ptr [rcx + rax], 0", "jne 2b", "ret")
}
