//! Shows the canvas, with OpenGL or with the CPU.

use std::format;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::string::String;

use minipixels_core::graphics::{Upscaler, Viewport};
use softbuffer::{Context, Surface};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::gpu::Gpu;
use crate::Renderer;
use crate::app::App;

/// A window's width and height.
pub(super) type Size = (NonZeroU32, NonZeroU32);

pub(super) struct Presenter {
    backend: Backend,
    /// The size that the backend was last given.
    size: Option<Size>,
    /// Dropped after the backend, which uses it.
    _window: Rc<Window>,
}

enum Backend {
    Gpu(Gpu),
    Cpu(Surface<Rc<Window>, Rc<Window>>, Upscaler),
}

impl Presenter {
    /// Starts the presenter that the game asks for, and tells it which one runs.
    pub(super) fn new(window: &Rc<Window>, app: &mut App) -> Result<Self, String> {
        let size = non_zero(window.inner_size()).unwrap_or((NonZeroU32::MIN, NonZeroU32::MIN));
        let wanted = app.config().renderer;
        // SAFETY: the presenter keeps the window alive.
        let gpu = (wanted != Renderer::Cpu).then(|| unsafe { Gpu::new(window, size, app.canvas().image()) });
        let gpu = match gpu {
            // That takes over twenty times as long as scaling the canvas ourselves.
            Some(Ok(gpu)) if wanted == Renderer::Auto && gpu.is_software() => {
                drop(gpu);
                Err("OpenGL runs in software here")
            }
            gpu => gpu.transpose(),
        };
        let backend = match gpu {
            Ok(Some(gpu)) => {
                app.set_renderer(Renderer::Gpu, None);
                Backend::Gpu(gpu)
            }
            Err(reason) if wanted == Renderer::Gpu => {
                return Err(format!("{reason}\nhelp: the `auto` renderer falls back to the CPU, and `gpu` does not"));
            }
            outcome => {
                app.set_renderer(Renderer::Cpu, outcome.err());
                let surface = Context::new(window.clone()).and_then(|context| Surface::new(&context, window.clone()));
                let surface = surface.map_err(|error| format!("cannot draw in the window: {error}"))?;
                Backend::Cpu(surface, Upscaler::default())
            }
        };
        Ok(Self { backend, size: None, _window: window.clone() })
    }

    /// A frame that fails, as one may while the window closes or a monitor goes, is dropped.
    pub(super) fn present(&mut self, app: &App, window_size: PhysicalSize<u32>, viewport: Viewport) {
        let Some(size) = non_zero(window_size) else { return };
        let is_resized = self.size.replace(size) != Some(size);
        let (canvas, smooth) = (app.canvas().image(), app.config().smooth);
        match &mut self.backend {
            Backend::Gpu(gpu) => {
                if is_resized {
                    gpu.resize(size);
                }
                let _ = gpu.present(canvas, viewport.rect, size, smooth);
            }
            Backend::Cpu(surface, upscaler) => {
                if let Ok(mut buffer) = surface.resize(size.0, size.1).and_then(|()| surface.buffer_mut()) {
                    upscaler.upscale(canvas, &viewport, smooth, &mut buffer, window_size.width as usize);
                    let _ = buffer.present();
                }
            }
        }
    }
}

fn non_zero(size: PhysicalSize<u32>) -> Option<Size> {
    NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
}
