//! pixman.

use std::ffi::c_void;
use std::ptr::null;

use minipixels_bench::{c_functions, open_peer};
use minipixels_core::graphics::Color;
use minipixels_core::math::{IRect, IVec2, Vec2};

use crate::scene::{Alpha, Job, Operation, Side, background, circle_rows, premultiplied};

type Handle = *mut c_void;

c_functions!(Api {
    pixman_image_create_bits(u32, i32, i32, *mut u32, i32) -> Handle;
    pixman_image_create_solid_fill(*const [u16; 4]) -> Handle;
    pixman_image_unref(Handle) -> i32;
    pixman_image_set_transform(Handle, *const [[i32; 3]; 3]) -> i32;
    pixman_image_set_filter(Handle, u32, *const i32, i32) -> i32;
    pixman_image_set_repeat(Handle, u32);
    pixman_image_composite32(u32, Handle, Handle, Handle, i32, i32, i32, i32, i32, i32, i32, i32);
    pixman_composite_triangles(u32, Handle, Handle, u32, i32, i32, i32, i32, i32, *const [[i32; 2]; 3]);
    pixman_fill(*mut u32, i32, i32, i32, i32, i32, i32, u32) -> i32;
});

const ARGB: u32 = 0x2002_8888;
const XRGB: u32 = 0x2002_0888;
const ONE_BIT_MASK: u32 = 0x0101_1000;
const SOURCE: u32 = 0x01;
const OVER: u32 = 0x03;
const ADD: u32 = 0x0C;
const NEAREST: u32 = 3;
const BILINEAR: u32 = 4;
const REPEAT_PAD: u32 = 2;

pub struct Pixman(Api);

impl Pixman {
    pub fn load() -> Result<Self, String> {
        Api::load(open_peer("pixman-1", 0, "sdl3 pixman")?).map(Self)
    }

    /// None for lines, which it lacks, and for tints: a mask with colour also changes how much shows through.
    pub fn side<'a>(&'a self, job: &'a Job) -> Option<Box<dyn Side + 'a>> {
        let able = !job.effect.changes_hue() && !job.any(|operation| matches!(operation, Operation::Line(..)));
        able.then(|| Box::new(Prepared::new(&self.0, job)) as _)
    }
}

struct Picture<'a> {
    api: &'a Api,
    handle: Handle,
    pixels: Vec<u32>,
}

impl<'a> Picture<'a> {
    fn new(api: &'a Api, size: IVec2, format: u32, mut pixels: Vec<u32>) -> Self {
        // SAFETY: the pixels have this size, and outlive the image.
        let handle = unsafe { (api.pixman_image_create_bits)(format, size.x, size.y, pixels.as_mut_ptr(), size.x * 4) };
        Self { api, handle, pixels }
    }

    fn solid(api: &'a Api, color: Color) -> Self {
        let [b, g, r, a] = color.to_pixel().bits().to_le_bytes().map(|channel| u16::from(channel) * 257);
        // SAFETY: the colour is only read during the call.
        Self { api, handle: unsafe { (api.pixman_image_create_solid_fill)(&[r, g, b, a]) }, pixels: Vec::new() }
    }

    /// Maps the middle of a destination of `size` to the middle of a source of `source_size`.
    fn transform(&self, [right, down]: [Vec2; 2], size: IVec2, source_size: IVec2, filter: u32) {
        let shift = (source_size.to_vec2() - right * size.x as f32 - down * size.y as f32) / 2.0;
        let matrix = [[right.x, down.x, shift.x], [right.y, down.y, shift.y], [0.0, 0.0, 1.0]];
        // SAFETY: the image is live.
        unsafe {
            (self.api.pixman_image_set_transform)(self.handle, &matrix.map(|row| row.map(fixed)));
            (self.api.pixman_image_set_filter)(self.handle, filter, null(), 0);
        }
    }
}

impl Drop for Picture<'_> {
    fn drop(&mut self) {
        // SAFETY: the image is live, and not used again.
        unsafe { (self.api.pixman_image_unref)(self.handle) };
    }
}

struct Source<'a> {
    picture: Picture<'a>,
    operator: u32,
    /// The pixels that it covers, from the position.
    area: IRect,
}

struct Prepared<'a> {
    api: &'a Api,
    job: &'a Job,
    target: Picture<'a>,
    sources: Vec<Source<'a>>,
    mask: Option<Picture<'a>>,
    /// The colour of each operation that needs one as an image.
    solids: Vec<Option<Picture<'a>>>,
}

impl<'a> Prepared<'a> {
    fn new(api: &'a Api, job: &'a Job) -> Self {
        let effect = job.effect;
        let mask = (effect.tint != Color::WHITE).then(|| Picture::solid(api, effect.tint));
        let solids = job.operations.iter().map(|operation| match *operation {
            Operation::Rectangle(_, color) | Operation::Triangle(_, color) => Some(Picture::solid(api, color)),
            _ => None,
        });
        let sources = (0..job.images.len()).map(|image| Self::source(api, job, image)).collect();
        Self {
            api,
            job,
            target: Picture::new(api, job.size, XRGB, background(job.size)),
            sources,
            mask,
            solids: solids.collect(),
        }
    }

    fn source(api: &'a Api, job: &Job, index: usize) -> Source<'a> {
        let (image, effect, size) = (&job.images[index], job.effect, job.scaled_size(index));
        let opaque = Alpha::of(image) == Alpha::Opaque;
        let picture = Picture::new(api, image.size(), if opaque { XRGB } else { ARGB }, premultiplied(image));
        let mut area = IRect::at((0, 0), size);
        if let Some(&Operation::Present(rect, smooth)) = job.operations.last() {
            let step = image.size().to_vec2() / rect.size().to_vec2();
            let axes = [Vec2::new(step.x, 0.0), Vec2::new(0.0, step.y)];
            picture.transform(axes, rect.size(), image.size(), if smooth { BILINEAR } else { NEAREST });
            // SAFETY: the image is live.
            unsafe { (api.pixman_image_set_repeat)(picture.handle, REPEAT_PAD) };
        } else if effect.moves_pixels() {
            let spread = effect.angle.cos().abs() + effect.angle.sin().abs() - 1.0;
            area = area.grown((size.x.max(size.y) as f32 * spread / 2.0).ceil() as i32);
            let mirror = Vec2::new(if effect.flip { -1.0 } else { 1.0 }, 1.0);
            let axes = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)]
                .map(|axis| axis.rotated(-effect.angle) * mirror / effect.scale);
            picture.transform(axes, area.size(), image.size(), NEAREST);
        }
        let operator = if effect.additive {
            ADD
        } else if opaque && effect.tint.a == 255 {
            SOURCE
        } else {
            OVER
        };
        Source { picture, operator, area }
    }

    #[inline(always)]
    fn composite(&self, operator: u32, source: Handle, mask: Handle, area: IRect) {
        let IRect { x, y, w, h } = area;
        // SAFETY: the images are live, and pixman clips.
        unsafe {
            (self.api.pixman_image_composite32)(operator, source, mask, self.target.handle, 0, 0, 0, 0, x, y, w, h)
        }
    }

    #[inline(always)]
    fn fill(&mut self, rect: IRect, color: Color) {
        let size = self.job.size;
        let (x, y) = (rect.x.max(0), rect.y.max(0));
        let (w, h) = ((rect.x + rect.w).min(size.x) - x, (rect.y + rect.h).min(size.y) - y);
        if w > 0 && h > 0 {
            let pixel = u32::from_le_bytes([color.b, color.g, color.r, 255]);
            // SAFETY: the rectangle is clipped to the pixels.
            unsafe { (self.api.pixman_fill)(self.target.pixels.as_mut_ptr(), size.x, 32, x, y, w, h, pixel) };
        }
    }
}

impl Side for Prepared<'_> {
    fn draw(&mut self) {
        let handle =
            |picture: &Option<Picture<'_>>| picture.as_ref().map_or(Handle::default(), |picture| picture.handle);
        let (job, none, mask) = (self.job, Handle::default(), handle(&self.mask));
        for (index, operation) in job.operations.iter().enumerate() {
            match *operation {
                Operation::Sprite(image, at) => {
                    let Source { picture, operator, area } = &self.sources[image];
                    self.composite(
                        *operator,
                        picture.handle,
                        mask,
                        IRect { x: area.x + at.x, y: area.y + at.y, ..*area },
                    );
                }
                Operation::Present(rect, _) => self.composite(SOURCE, self.sources[0].picture.handle, none, rect),
                Operation::Clear(color) => self.fill(IRect::at((0, 0), job.size), color),
                Operation::Rectangle(rect, color) if color.a == 255 => self.fill(rect, color),
                Operation::Rectangle(rect, _) => self.composite(OVER, handle(&self.solids[index]), none, rect),
                Operation::Circle(center, radius, color) => {
                    circle_rows(center, radius).for_each(|row| self.fill(row, color))
                }
                Operation::Triangle(corners, _) => {
                    let corners = corners.map(|at| [at.x as f32 + 0.5, at.y as f32 + 0.5].map(fixed));
                    let (solid, target) = (handle(&self.solids[index]), self.target.handle);
                    // SAFETY: the images are live, and pixman clips.
                    unsafe {
                        (self.api.pixman_composite_triangles)(
                            OVER,
                            solid,
                            target,
                            ONE_BIT_MASK,
                            0,
                            0,
                            0,
                            0,
                            1,
                            &corners,
                        )
                    };
                }
                Operation::Line(..) => unreachable!("pixman has no lines"),
            }
        }
    }

    fn pixels(&self) -> Vec<u32> {
        self.target.pixels.clone()
    }
}

fn fixed(value: f32) -> i32 {
    (value * 65536.0).round() as i32
}
