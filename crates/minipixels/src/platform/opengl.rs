//! The drawing calls of the OpenGL presenter. Each platform makes the context and swaps the buffers.
//!
//! A framebuffer blit needs no shaders, and works both in Windows' plain contexts and in macOS' core ones.

use alloc::boxed::Box;
use core::ffi::{CStr, c_void};

use minipixels_core::graphics::Image;
use minipixels_core::math::IRect;
use minipixels_core::memory;

const TEXTURE_2D: u32 = 0x0DE1;
const UNSIGNED_BYTE: u32 = 0x1401;
const NEAREST: u32 = 0x2600;
const COLOR_BUFFER_BIT: u32 = 0x4000;
const RGB8: u32 = 0x8051;
const BGRA: u32 = 0x80E1;
const READ_FRAMEBUFFER: u32 = 0x8CA8;
const COLOR_ATTACHMENT0: u32 = 0x8CE0;

/// The functions behind the fields of [`OpenGl`], in the same order.
static NAMES: [&CStr; FUNCTION_COUNT] = [
    c"glBindFramebuffer",
    c"glBindTexture",
    c"glBlitFramebuffer",
    c"glClear",
    c"glFramebufferTexture2D",
    c"glGenFramebuffers",
    c"glGenTextures",
    c"glGetError",
    c"glTexImage2D",
];
const FUNCTION_COUNT: usize = size_of::<OpenGl>() / size_of::<usize>();

/// Draws the canvas in the current OpenGL context.
#[repr(C)]
pub(crate) struct OpenGl {
    bind_framebuffer: unsafe extern "system" fn(u32, u32),
    bind_texture: unsafe extern "system" fn(u32, u32),
    blit_framebuffer: unsafe extern "system" fn(i32, i32, i32, i32, i32, i32, i32, i32, u32, u32),
    clear: unsafe extern "system" fn(u32),
    framebuffer_texture_2d: unsafe extern "system" fn(u32, u32, u32, u32, i32),
    gen_framebuffers: unsafe extern "system" fn(i32, *mut u32),
    gen_textures: unsafe extern "system" fn(i32, *mut u32),
    get_error: unsafe extern "system" fn() -> u32,
    tex_image_2d: unsafe extern "system" fn(u32, i32, u32, i32, i32, i32, u32, u32, *const c_void),
}

impl OpenGl {
    /// Prepares the current context to show `canvas`. `load` gives a function's address, or null.
    ///
    /// Returns `None` if a function is missing, as in Windows' own OpenGL 1.1, or if a trial drawing fails.
    ///
    /// # Safety
    ///
    /// A context must be current on this thread, and `load` must give its functions.
    pub(crate) unsafe fn new(load: impl Fn(&CStr) -> *const c_void, canvas: &Image) -> Option<&'static Self> {
        // Leaked, as one pointer is far less code to pass on than nine.
        let addresses = Box::leak(memory::from_fn(FUNCTION_COUNT, |index| load(NAMES[index])));
        if addresses.iter().any(|address| address.is_null()) {
            return None;
        }
        // SAFETY: no address is null, each field has the signature of its name, and the context is current.
        unsafe {
            let gl = &*addresses.as_ptr().cast::<Self>();
            gl.prepare(canvas).then_some(gl)
        }
    }

    /// Makes the texture and its framebuffer, and says whether drawing works. The context must be current.
    #[inline(never)]
    unsafe fn prepare(&self, canvas: &Image) -> bool {
        let (mut texture, mut framebuffer) = (0, 0);
        // SAFETY: the caller's promise.
        unsafe {
            (self.gen_textures)(1, &mut texture);
            (self.bind_texture)(TEXTURE_2D, texture);
            (self.gen_framebuffers)(1, &mut framebuffer);
            (self.bind_framebuffer)(READ_FRAMEBUFFER, framebuffer);
            (self.framebuffer_texture_2d)(READ_FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
            self.draw(canvas, IRect::new(0, 0, 1, 1), 1, false);
            (self.get_error)() == 0
        }
    }

    /// Draws `canvas` into `area` of the back buffer, with black around it. `area` counts from the top left corner.
    ///
    /// # Safety
    ///
    /// The context that [`OpenGl::new`] prepared must be current on this thread.
    #[inline(never)]
    pub(crate) unsafe fn draw(&self, canvas: &Image, area: IRect, window_height: i32, smooth: bool) {
        let (size, pixels) = (canvas.size(), canvas.pixels().as_ptr().cast());
        let (left, right) = (area.x, area.x + area.w);
        let (top, bottom) = (window_height - area.y, window_height - area.y - area.h);
        // LINEAR is the value after NEAREST.
        let filter = NEAREST + u32::from(smooth);
        // SAFETY: the context is current, and `pixels` holds the rows of `size` without padding.
        unsafe {
            (self.clear)(COLOR_BUFFER_BIT);
            (self.tex_image_2d)(TEXTURE_2D, 0, RGB8, size.x, size.y, 0, BGRA, UNSIGNED_BYTE, pixels);
            (self.blit_framebuffer)(0, 0, size.x, size.y, left, top, right, bottom, COLOR_BUFFER_BIT, filter);
        }
    }
}
