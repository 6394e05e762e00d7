//! Putting the canvas on the screen, with OpenGL or with GDI.

use core::ffi::{CStr, c_void};
use core::mem::transmute;

use minipixels_core::math::IVec2;
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::Graphics::OpenGL::*;
use windows_sys::w;

use super::window::Window;
use super::{alert, system};
use crate::Renderer;
use crate::app::App;
use crate::platform::opengl::OpenGl;

pub(super) struct Presenter {
    device: HDC,
    opengl: Option<&'static OpenGl>,
}

impl Presenter {
    /// Starts the presenter that the game asks for, and tells it which one runs. Stops the game if none can.
    #[inline(always)]
    pub(super) fn new(window: Window, app: &mut App) -> Self {
        // SAFETY: the handle is valid, and the window's class gives it a device context for life.
        let device = unsafe { GetDC(window.0) };
        let wanted = app.config().renderer;
        let opengl = if wanted == Renderer::Cpu { None } else { start_opengl(device, app) };
        match (opengl, wanted) {
            (Some(_), _) => app.set_renderer(Renderer::Gpu, None),
            (None, Renderer::Auto) => app.set_renderer(Renderer::Cpu, Some("the graphics driver lacks OpenGL 3")),
            (None, Renderer::Cpu) => app.set_renderer(Renderer::Cpu, None),
            // SAFETY: the text is terminated.
            (None, Renderer::Gpu) => unsafe { alert::fail(w!("This game needs a graphics driver with OpenGL 3")) },
        }
        Self { device, opengl }
    }

    pub(super) fn present(&self, app: &App, window_size: IVec2) {
        let (image, area, smooth) = (app.canvas().image(), app.viewport(window_size).rect, app.config().smooth);
        if let Some(opengl) = self.opengl {
            // SAFETY: the context has been current on this thread since `start_opengl`.
            unsafe {
                opengl.draw(image, area, window_size.y, smooth);
                SwapBuffers(self.device);
            }
            return;
        }
        let IVec2 { x: width, y: height } = image.size();
        let format = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: width,
            // Negative for rows from the top.
            biHeight: -height,
            biPlanes: 1,
            biBitCount: 32,
            ..BITMAPINFOHEADER::default()
        };
        let (pixels, format, device) = (image.pixels().as_ptr().cast(), (&raw const format).cast(), self.device);
        // SAFETY: `format` describes `pixels`, and at 32 bits a pixel no palette follows it.
        unsafe {
            SetStretchBltMode(device, if smooth { HALFTONE } else { COLORONCOLOR });
            let (x, y, w, h) = (area.x, area.y, area.w, area.h);
            StretchDIBits(device, x, y, w, h, 0, 0, width, height, pixels, format, DIB_RGB_COLORS, SRCCOPY);
        }
    }
}

/// A step that fails makes the later ones fail harmlessly, until no function is found.
#[inline(always)]
fn start_opengl(device: HDC, app: &App) -> Option<&'static OpenGl> {
    let format = PIXELFORMATDESCRIPTOR {
        nSize: size_of::<PIXELFORMATDESCRIPTOR>() as u16,
        nVersion: 1,
        dwFlags: PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        cColorBits: 24,
        ..PIXELFORMATDESCRIPTOR::default()
    };
    // SAFETY: the device context is valid, the context is current if any function is found, and the signature is
    // that of wglSwapIntervalEXT.
    unsafe {
        SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
        wglMakeCurrent(device, wglCreateContext(device));
        let swap_interval = find_opengl(c"wglSwapIntervalEXT");
        if let Some(swap_interval) = transmute::<*const c_void, Option<extern "system" fn(i32) -> i32>>(swap_interval) {
            swap_interval(1);
        }
        OpenGl::new(find_opengl, app.canvas().image())
    }
}

/// The DLL has the functions of OpenGL 1.1, and the driver only the later ones.
#[inline(never)]
fn find_opengl(name: &CStr) -> *const c_void {
    let address = system::find(c"opengl32", name);
    if !address.is_null() {
        return address;
    }
    // SAFETY: the name is terminated.
    unsafe { wglGetProcAddress(name.as_ptr().cast()) }.map_or(address, |function| function as *const c_void)
}
