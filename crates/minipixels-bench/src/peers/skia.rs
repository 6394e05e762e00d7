//! tiny-skia, without anti-aliasing.

use minipixels_core::graphics::{Color, Image};
use minipixels_core::math::{IRect, IVec2, Rect};
use tiny_skia::{
    BlendMode, FillRule, FilterQuality, IntSize, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};

use crate::scene::{Alpha, BACKGROUND, Job, Operation, Side};

/// None for tints, which it lacks.
pub fn side(job: &Job) -> Option<Box<dyn Side + '_>> {
    let mut target = Pixmap::new(job.size.x as u32, job.size.y as u32).filter(|_| !job.effect.changes_hue())?;
    target.fill(skia_color(BACKGROUND));
    let sources = job.images.iter().map(|image| Some((pixmap(image)?, Alpha::of(image)))).collect::<Option<_>>()?;
    Some(Box::new(Prepared { job, target, sources }))
}

struct Prepared<'a> {
    job: &'a Job,
    target: Pixmap,
    sources: Vec<(Pixmap, Alpha)>,
}

impl Prepared<'_> {
    fn sprite(&mut self, image: usize, at: IVec2) {
        let (effect, (source, alpha)) = (self.job.effect, &self.sources[image]);
        let blend_mode = match alpha {
            _ if effect.additive => BlendMode::Plus,
            Alpha::Opaque if effect.tint.a == 255 => BlendMode::Source,
            _ => BlendMode::SourceOver,
        };
        let paint =
            PixmapPaint { opacity: f32::from(effect.tint.a) / 255.0, blend_mode, quality: FilterQuality::Nearest };
        if !effect.moves_pixels() {
            return self.target.draw_pixmap(at.x, at.y, source.as_ref(), &paint, Transform::identity(), None);
        }
        let half = self.job.images[image].size().to_vec2() / 2.0;
        let center = at.to_vec2() + half * effect.scale;
        let transform = Transform::from_translate(-half.x, -half.y)
            .post_scale(if effect.flip { -effect.scale } else { effect.scale }, effect.scale)
            .post_rotate(effect.angle.degrees())
            .post_translate(center.x, center.y);
        self.target.draw_pixmap(0, 0, source.as_ref(), &paint, transform, None);
    }

    fn present(&mut self, rect: IRect, smooth: bool) {
        let (Rect { x, y, w, h }, source) = (rect.into(), &self.sources[0].0);
        let quality = if smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let paint = PixmapPaint { opacity: 1.0, blend_mode: BlendMode::Source, quality };
        let transform =
            Transform::from_scale(w / source.width() as f32, h / source.height() as f32).post_translate(x, y);
        self.target.draw_pixmap(0, 0, source.as_ref(), &paint, transform, None);
    }

    fn fill(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = path {
            self.target.fill_path(&path, &paint(color), FillRule::Winding, Transform::identity(), None);
        }
    }
}

impl Side for Prepared<'_> {
    fn draw(&mut self) {
        for operation in &self.job.operations {
            match *operation {
                Operation::Sprite(image, at) => self.sprite(image, at),
                Operation::Present(rect, smooth) => self.present(rect, smooth),
                Operation::Clear(color) => self.target.fill(skia_color(color)),
                Operation::Rectangle(rect, color) => {
                    let Rect { x, y, w, h } = rect.into();
                    if let Some(rect) = tiny_skia::Rect::from_xywh(x, y, w, h) {
                        self.target.fill_rect(rect, &paint(color), Transform::identity(), None);
                    }
                }
                Operation::Line(from, to, color) => {
                    if let Some(path) = path(&[from, to]) {
                        let hairline = Stroke { width: 0.0, ..Stroke::default() };
                        self.target.stroke_path(&path, &paint(color), &hairline, Transform::identity(), None);
                    }
                }
                Operation::Circle(center, radius, color) => {
                    let center = center.to_vec2() + 0.5;
                    self.fill(PathBuilder::from_circle(center.x, center.y, radius as f32 + 0.375), color);
                }
                Operation::Triangle(corners, color) => self.fill(path(&corners), color),
            }
        }
    }

    fn pixels(&self) -> Vec<u32> {
        self.target
            .pixels()
            .iter()
            .map(|pixel| u32::from_le_bytes([pixel.blue(), pixel.green(), pixel.red(), 255]))
            .collect()
    }
}

/// Through the centres of pixels.
fn path(points: &[IVec2]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (index, point) in points.iter().enumerate() {
        let join = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
        join(&mut builder, point.x as f32 + 0.5, point.y as f32 + 0.5);
    }
    builder.finish()
}

fn pixmap(image: &Image) -> Option<Pixmap> {
    let bytes = image.pixels().iter().map(|pixel| pixel.bits().to_le_bytes()).flat_map(|[b, g, r, a]| [r, g, b, a]);
    Pixmap::from_vec(bytes.collect(), IntSize::from_wh(image.width() as u32, image.height() as u32)?)
}

fn skia_color(color: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(color.r, color.g, color.b, color.a)
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint { anti_alias: false, ..Paint::default() };
    paint.set_color(skia_color(color));
    paint
}
