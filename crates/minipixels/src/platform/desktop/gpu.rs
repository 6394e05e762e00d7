//! An OpenGL context for the window: EGL on Linux, CGL on macOS.

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::num::NonZeroU32;

use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use minipixels_core::graphics::Image;
use minipixels_core::math::IRect;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::presenter::Size;
use crate::platform::opengl::OpenGl;

#[cfg(target_os = "linux")]
const API: DisplayApiPreference = DisplayApiPreference::Egl;
#[cfg(target_os = "macos")]
const API: DisplayApiPreference = DisplayApiPreference::Cgl;

const GL_RENDERER: u32 = 0x1F01;
/// Parts of the names of Mesa's and Apple's drivers for machines without a graphics card.
const SOFTWARE_RENDERERS: [&str; 3] = ["llvmpipe", "softpipe", "Software R"];

pub(super) struct Gpu {
    gl: &'static OpenGl,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
}

impl Gpu {
    /// The error says which step failed.
    ///
    /// # Safety
    ///
    /// `window` must outlive the result.
    pub(super) unsafe fn new(window: &Window, size: Size, canvas: &Image) -> Result<Self, &'static str> {
        let handles = window.display_handle().and_then(|display| Ok((display, window.window_handle()?)));
        let (display, window) = handles.map_err(|_| "the window has no handle for OpenGL")?;
        let window = window.as_raw();
        // With an alpha channel, Wayland would show the desktop through the bars around the canvas.
        let format = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let format = format.with_api(glutin::config::Api::OPENGL).compatible_with_native_window(window).build();
        let version = ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(Some(Version::new(2, 1))));
        let surface = SurfaceAttributesBuilder::<WindowSurface>::new().build(window, size.0, size.1);

        // SAFETY: the handles stay valid for as long as the window does, which the caller vouches for. `gl` is made
        // while its context is current.
        let gpu = unsafe {
            let display = Display::new(display.as_raw(), API).map_err(|_| "there is no OpenGL driver")?;
            // Deeper colours come first, and would change the canvas' values on their way to the screen.
            let formats = display.find_configs(format).into_iter().flatten();
            let format = formats.min_by_key(|format| (format.alpha_size(), color_depth(format), format.num_samples()));
            let format = format.ok_or("OpenGL has no pixel format for the window")?;
            let surface = display.create_window_surface(&format, &surface).map_err(|_| "OpenGL refused the window")?;
            let context = display.create_context(&format, &version.build(Some(window)));
            let context = context.and_then(|context| context.make_current(&surface));
            let context = context.map_err(|_| "OpenGL gave no context")?;
            let gl = OpenGl::new(|name| display.get_proc_address(name), canvas);
            Self { gl: gl.ok_or("the OpenGL driver is too old for this canvas")?, surface, context }
        };
        // Wayland paces redraws itself, and a wait for its vsync would last for as long as the window is hidden.
        let is_wayland = matches!(window, RawWindowHandle::Wayland(_));
        let interval = if is_wayland { SwapInterval::DontWait } else { SwapInterval::Wait(NonZeroU32::MIN) };
        // Without vsync the tick clock still paces the game.
        let _ = gpu.surface.set_swap_interval(&gpu.context, interval);
        Ok(gpu)
    }

    /// Whether the driver draws with the CPU, as in many virtual machines.
    pub(super) fn is_software(&self) -> bool {
        type GetString = unsafe extern "system" fn(u32) -> *const c_char;
        let address = self.context.display().get_proc_address(c"glGetString");
        // SAFETY: that is the function's signature, the context is current, and it gives null or a terminated text.
        let name = unsafe {
            let name = transmute::<*const c_void, Option<GetString>>(address).map(|get_string| get_string(GL_RENDERER));
            name.filter(|name| !name.is_null()).map(|name| CStr::from_ptr(name).to_string_lossy())
        };
        name.is_some_and(|name| SOFTWARE_RENDERERS.iter().any(|software| name.contains(software)))
    }

    pub(super) fn resize(&self, size: Size) {
        self.surface.resize(&self.context, size.0, size.1);
    }

    pub(super) fn present(&self, canvas: &Image, area: IRect, size: Size, smooth: bool) -> glutin::error::Result<()> {
        // SAFETY: this context is the only one that the thread makes current.
        unsafe { self.gl.draw(canvas, area, size.1.get() as i32, smooth) };
        self.surface.swap_buffers(&self.context)
    }
}

fn color_depth(format: &glutin::config::Config) -> u8 {
    match format.color_buffer_type() {
        Some(glutin::config::ColorBufferType::Rgb { r_size, .. }) => r_size,
        _ => u8::MAX,
    }
}
