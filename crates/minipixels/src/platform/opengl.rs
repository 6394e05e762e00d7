//! The drawing calls of the OpenGL presenter. Each platform makes the context and swaps the buffers.
//!
//! Fixed-function OpenGL needs no shaders, and Windows exports all of it from `opengl32.dll` itself.

use core::ffi::{CStr, c_void};
use core::mem::transmute;

use minipixels_core::graphics::Image;
use minipixels_core::math::IRect;

const TRIANGLES: u32 = 0x0004;
const TEXTURE_2D: u32 = 0x0DE1;
const UNSIGNED_BYTE: u32 = 0x1401;
const NEAREST: u32 = 0x2600;
const LINEAR: u32 = 0x2601;
const TEXTURE_MAG_FILTER: u32 = 0x2800;
const TEXTURE_MIN_FILTER: u32 = 0x2801;
const TEXTURE_WRAP_S: u32 = 0x2802;
const TEXTURE_WRAP_T: u32 = 0x2803;
const T2F_V3F: u32 = 0x2A27;
const COLOR_BUFFER_BIT: u32 = 0x4000;
const RGB8: u32 = 0x8051;
const BGRA: u32 = 0x80E1;
const CLAMP_TO_EDGE: u32 = 0x812F;

/// One triangle that covers the viewport, since two would meet in a seam. Each corner is s, t, x, y, z.
static CORNERS: [[f32; 5]; 3] = [[0.0, 0.0, -1.0, 1.0, 0.0], [2.0, 0.0, 3.0, 1.0, 0.0], [0.0, 2.0, -1.0, -3.0, 0.0]];

/// The functions behind the fields of [`OpenGl`], in the same order.
const NAMES: &[u8] =
    b"glClear\0glDrawArrays\0glEnable\0glGetError\0glInterleavedArrays\0glTexImage2D\0glTexParameteri\0glViewport\0";
const FUNCTION_COUNT: usize = size_of::<OpenGl>() / size_of::<usize>();

/// Draws the canvas as a texture in the current OpenGL context.
#[repr(C)]
pub(crate) struct OpenGl {
    clear: unsafe extern "system" fn(u32),
    draw_arrays: unsafe extern "system" fn(u32, i32, i32),
    enable: unsafe extern "system" fn(u32),
    get_error: unsafe extern "system" fn() -> u32,
    interleaved_arrays: unsafe extern "system" fn(u32, i32, *const [f32; 5]),
    tex_image_2d: unsafe extern "system" fn(u32, i32, u32, i32, i32, i32, u32, u32, *const c_void),
    tex_parameter: unsafe extern "system" fn(u32, u32, u32),
    viewport: unsafe extern "system" fn(i32, i32, i32, i32),
}

impl OpenGl {
    /// Prepares the current context to show `canvas`. `load` gives a function's address, or null.
    ///
    /// Returns `None` if a function is missing or the driver refuses the texture, as Windows' own OpenGL 1.1 does.
    ///
    /// # Safety
    ///
    /// A context with the fixed-function calls must be current on this thread, and `load` must give its functions.
    pub(crate) unsafe fn new(load: impl Fn(&CStr) -> *const c_void, canvas: &Image, smooth: bool) -> Option<Self> {
        let mut addresses = [core::ptr::null(); FUNCTION_COUNT];
        let mut next_name = NAMES.as_ptr();
        for address in &mut addresses {
            // SAFETY: NAMES holds one terminated name for each address.
            unsafe {
                let name = CStr::from_ptr(next_name.cast());
                next_name = next_name.add(name.count_bytes() + 1);
                *address = load(name);
            }
            if address.is_null() {
                return None;
            }
        }
        let filter = if smooth { LINEAR } else { NEAREST };
        // SAFETY: no address is null, each field has the signature of its name, and the context is current.
        unsafe {
            let gl = transmute::<[*const c_void; FUNCTION_COUNT], Self>(addresses);
            for setting in [TEXTURE_MAG_FILTER, TEXTURE_MIN_FILTER, TEXTURE_WRAP_S, TEXTURE_WRAP_T] {
                (gl.tex_parameter)(TEXTURE_2D, setting, if setting < TEXTURE_WRAP_S { filter } else { CLAMP_TO_EDGE });
            }
            (gl.enable)(TEXTURE_2D);
            (gl.interleaved_arrays)(T2F_V3F, 0, CORNERS.as_ptr());
            gl.draw(canvas, IRect::default(), 0);
            ((gl.get_error)() == 0).then_some(gl)
        }
    }

    /// Draws `canvas` into `area` of the back buffer, with black around it. `area` counts from the top left corner.
    ///
    /// # Safety
    ///
    /// The context that [`OpenGl::new`] prepared must be current on this thread.
    #[inline(never)]
    pub(crate) unsafe fn draw(&self, canvas: &Image, area: IRect, window_height: i32) {
        let (size, pixels) = (canvas.size(), canvas.pixels().as_ptr().cast());
        // SAFETY: the context is current, and `pixels` holds the rows of `size` without padding.
        unsafe {
            (self.clear)(COLOR_BUFFER_BIT);
            (self.viewport)(area.x, window_height - area.y - area.h, area.w, area.h);
            (self.tex_image_2d)(TEXTURE_2D, 0, RGB8, size.x, size.y, 0, BGRA, UNSIGNED_BYTE, pixels);
            (self.draw_arrays)(TRIANGLES, 0, 3);
        }
    }
}
