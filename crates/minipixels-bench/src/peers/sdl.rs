//! SDL3: surfaces, with and without run-length encoding, and the software renderer.

use std::ffi::c_void;
use std::ptr::null;

use minipixels_bench::{c_functions, open_peer};
use minipixels_core::graphics::{Color, Image};
use minipixels_core::math::{Angle, IRect, IVec2, Rect};

use crate::scene::{Alpha, Effect, Job, Operation, Side, background, circle_rows};

type Handle = *mut c_void;

c_functions!(Api {
    SDL_CreateSurfaceFrom(i32, i32, u32, *mut u32, i32) -> Handle;
    SDL_DestroySurface(Handle);
    SDL_SetSurfaceRLE(Handle, bool) -> bool;
    SDL_SetSurfaceColorKey(Handle, bool, u32) -> bool;
    SDL_SetSurfaceBlendMode(Handle, u32) -> bool;
    SDL_SetSurfaceColorMod(Handle, u8, u8, u8) -> bool;
    SDL_SetSurfaceAlphaMod(Handle, u8) -> bool;
    SDL_BlitSurface(Handle, *const [i32; 4], Handle, *const [i32; 4]) -> bool;
    SDL_BlitSurfaceScaled(Handle, *const [i32; 4], Handle, *const [i32; 4], i32) -> bool;
    SDL_FillSurfaceRect(Handle, *const [i32; 4], u32) -> bool;
    SDL_CreateSoftwareRenderer(Handle) -> Handle;
    SDL_DestroyRenderer(Handle);
    SDL_CreateTextureFromSurface(Handle, Handle) -> Handle;
    SDL_SetTextureScaleMode(Handle, i32) -> bool;
    SDL_SetRenderDrawColor(Handle, u8, u8, u8, u8) -> bool;
    SDL_SetRenderDrawBlendMode(Handle, u32) -> bool;
    SDL_RenderClear(Handle) -> bool;
    SDL_RenderFillRect(Handle, *const [f32; 4]) -> bool;
    SDL_RenderLine(Handle, f32, f32, f32, f32) -> bool;
    SDL_RenderGeometry(Handle, Handle, *const [f32; 8], i32, *const i32, i32) -> bool;
    SDL_RenderTextureRotated(Handle, Handle, *const [f32; 4], *const [f32; 4], f64, *const [f32; 2], i32) -> bool;
    SDL_FlushRenderer(Handle) -> bool;
});

const XRGB: u32 = 0x1616_1804;
const ARGB: u32 = 0x1636_2004;
const BLEND_NONE: u32 = 0;
const BLEND: u32 = 1;
const BLEND_ADD: u32 = 2;

#[derive(Clone, Copy)]
pub struct Setting {
    renderer: bool,
    run_length: bool,
    color_key: bool,
}

pub const SETTINGS: [(&str, Setting); 5] = [
    ("SDL3", Setting { renderer: false, run_length: false, color_key: false }),
    ("SDL3 key", Setting { renderer: false, run_length: false, color_key: true }),
    ("SDL3 RLE", Setting { renderer: false, run_length: true, color_key: false }),
    ("SDL3 RLE key", Setting { renderer: false, run_length: true, color_key: true }),
    ("SDL3 renderer", Setting { renderer: true, run_length: false, color_key: false }),
];

pub struct Sdl(Api);

impl Sdl {
    pub fn load() -> Result<Self, String> {
        Api::load(open_peer("SDL3", 0, "sdl3 pixman")?).map(Self)
    }

    pub fn side<'a>(&'a self, job: &'a Job, setting: Setting) -> Option<Box<dyn Side + 'a>> {
        let needs_renderer = job.effect.flip
            || job.effect.angle != Angle::ZERO
            || job.any(|operation| match operation {
                Operation::Rectangle(_, color) => color.a < 255,
                other => matches!(other, Operation::Line(..) | Operation::Triangle(..)),
            });
        let has_cutouts = job.images.iter().any(|image| Alpha::of(image) == Alpha::Cutout);
        let applies = (setting.renderer || !needs_renderer)
            && (has_cutouts || !setting.color_key)
            && (job.any(|operation| matches!(operation, Operation::Sprite(..))) || !setting.run_length);
        applies.then(|| Box::new(Prepared::new(&self.0, job, setting)) as _)
    }
}

struct Surface<'a> {
    api: &'a Api,
    handle: Handle,
    pixels: Vec<u32>,
}

impl<'a> Surface<'a> {
    fn new(api: &'a Api, size: IVec2, format: u32, mut pixels: Vec<u32>) -> Self {
        // SAFETY: the pixels have this size, and outlive the surface.
        let handle = unsafe { (api.SDL_CreateSurfaceFrom)(size.x, size.y, format, pixels.as_mut_ptr(), size.x * 4) };
        assert!(!handle.is_null(), "SDL could not make a surface");
        Self { api, handle, pixels }
    }

    fn from_image(api: &'a Api, image: &Image, effect: Effect, setting: Setting) -> Self {
        let alpha = Alpha::of(image);
        let keyed = alpha == Alpha::Cutout && setting.color_key;
        let has_alpha = alpha != Alpha::Opaque && !keyed;
        let pixels = image.pixels().iter().map(|pixel| straight(pixel.to_color())).collect();
        let surface = Self::new(api, image.size(), if has_alpha { ARGB } else { XRGB }, pixels);
        let blend = if has_alpha || effect.tint.a < 255 { BLEND } else { BLEND_NONE };
        // SAFETY: the surface is live.
        unsafe {
            (api.SDL_SetSurfaceColorKey)(surface.handle, keyed, 0);
            (api.SDL_SetSurfaceBlendMode)(surface.handle, if effect.additive { BLEND_ADD } else { blend });
            (api.SDL_SetSurfaceColorMod)(surface.handle, effect.tint.r, effect.tint.g, effect.tint.b);
            (api.SDL_SetSurfaceAlphaMod)(surface.handle, effect.tint.a);
            (api.SDL_SetSurfaceRLE)(surface.handle, setting.run_length);
        }
        surface
    }
}

impl Drop for Surface<'_> {
    fn drop(&mut self) {
        // SAFETY: the surface is live, and not used again.
        unsafe { (self.api.SDL_DestroySurface)(self.handle) }
    }
}

struct Prepared<'a> {
    api: &'a Api,
    job: &'a Job,
    target: Surface<'a>,
    sources: Vec<Surface<'a>>,
    sizes: Vec<IVec2>,
    /// The renderer and its textures.
    renderer: Option<(Handle, Vec<Handle>)>,
}

impl<'a> Prepared<'a> {
    fn new(api: &'a Api, job: &'a Job, setting: Setting) -> Self {
        let target = Surface::new(api, job.size, XRGB, background(job.size));
        let sources: Vec<_> =
            job.images.iter().map(|image| Surface::from_image(api, image, job.effect, setting)).collect();
        let smooth = job.any(|operation| matches!(operation, Operation::Present(_, true)));
        // SAFETY: the surfaces are live, and outlive the renderer. Textures take their modes from them.
        let renderer = setting.renderer.then(|| unsafe {
            let renderer = (api.SDL_CreateSoftwareRenderer)(target.handle);
            let textures = sources.iter().map(|source| {
                let texture = (api.SDL_CreateTextureFromSurface)(renderer, source.handle);
                (api.SDL_SetTextureScaleMode)(texture, smooth.into());
                texture
            });
            (renderer, textures.collect())
        });
        let sizes = (0..sources.len()).map(|image| job.scaled_size(image)).collect();
        Self { api, job, target, sources, sizes, renderer }
    }

    fn blit(&self) {
        let (api, target) = (self.api, self.target.handle);
        for operation in &self.job.operations {
            // SAFETY: the surfaces are live.
            unsafe {
                match *operation {
                    Operation::Sprite(image, at) if self.job.effect.scale == 1.0 => {
                        (api.SDL_BlitSurface)(self.sources[image].handle, null(), target, &[at.x, at.y, 0, 0])
                    }
                    Operation::Sprite(image, at) => {
                        let rect = integers(IRect::at(at, self.sizes[image]));
                        (api.SDL_BlitSurfaceScaled)(self.sources[image].handle, null(), target, &rect, 0)
                    }
                    Operation::Present(rect, smooth) => (api.SDL_BlitSurfaceScaled)(
                        self.sources[0].handle,
                        null(),
                        target,
                        &integers(rect),
                        smooth.into(),
                    ),
                    Operation::Clear(color) => (api.SDL_FillSurfaceRect)(target, null(), straight(color)),
                    Operation::Rectangle(rect, color) => {
                        (api.SDL_FillSurfaceRect)(target, &integers(rect), straight(color))
                    }
                    Operation::Circle(center, radius, color) => circle_rows(center, radius)
                        .all(|row| (api.SDL_FillSurfaceRect)(target, &integers(row), straight(color))),
                    Operation::Line(..) | Operation::Triangle(..) => unreachable!("these need the renderer"),
                };
            }
        }
    }

    fn render(&self, renderer: Handle, textures: &[Handle]) {
        let (api, effect) = (self.api, self.job.effect);
        // SAFETY: the renderer and its textures are live.
        unsafe {
            let set_color = |Color { r, g, b, a }| {
                (api.SDL_SetRenderDrawColor)(renderer, r, g, b, a);
                (api.SDL_SetRenderDrawBlendMode)(renderer, if a < 255 { BLEND } else { BLEND_NONE })
            };
            let fill = |rect| (api.SDL_RenderFillRect)(renderer, &floats(rect));
            let copy = |texture, rect| {
                let (degrees, flip) = (effect.angle.degrees().into(), effect.flip.into());
                (api.SDL_RenderTextureRotated)(renderer, texture, null(), &floats(rect), degrees, null(), flip)
            };
            for operation in &self.job.operations {
                let drawn = match *operation {
                    Operation::Sprite(image, at) => copy(textures[image], IRect::at(at, self.sizes[image])),
                    Operation::Present(rect, _) => copy(textures[0], rect),
                    Operation::Clear(color) => set_color(color) && (api.SDL_RenderClear)(renderer),
                    Operation::Rectangle(rect, color) => set_color(color) && fill(rect),
                    Operation::Circle(center, radius, color) => {
                        set_color(color) && circle_rows(center, radius).all(fill)
                    }
                    Operation::Line(a, b, color) => {
                        set_color(color)
                            && (api.SDL_RenderLine)(renderer, a.x as f32, a.y as f32, b.x as f32, b.y as f32)
                    }
                    Operation::Triangle(corners, color) => {
                        let [r, g, b, a] = color.to_array().map(|channel| f32::from(channel) / 255.0);
                        let vertices = corners.map(|at| [at.x as f32, at.y as f32, r, g, b, a, 0.0, 0.0]);
                        set_color(color)
                            && (api.SDL_RenderGeometry)(renderer, Handle::default(), vertices.as_ptr(), 3, null(), 0)
                    }
                };
                assert!(drawn, "SDL's renderer failed");
            }
            (api.SDL_FlushRenderer)(renderer);
        }
    }
}

impl Side for Prepared<'_> {
    fn draw(&mut self) {
        match &self.renderer {
            Some((renderer, textures)) => self.render(*renderer, textures),
            None => self.blit(),
        }
    }

    fn pixels(&self) -> Vec<u32> {
        self.target.pixels.clone()
    }
}

impl Drop for Prepared<'_> {
    fn drop(&mut self) {
        if let Some((renderer, _)) = self.renderer {
            // SAFETY: the renderer is live, and not used again.
            unsafe { (self.api.SDL_DestroyRenderer)(renderer) }
        }
    }
}

#[inline(always)]
fn straight(color: Color) -> u32 {
    u32::from_le_bytes([color.b, color.g, color.r, color.a])
}

#[inline(always)]
fn integers(rect: IRect) -> [i32; 4] {
    [rect.x, rect.y, rect.w, rect.h]
}

#[inline(always)]
fn floats(rect: IRect) -> [f32; 4] {
    let Rect { x, y, w, h } = rect.into();
    [x, y, w, h]
}
