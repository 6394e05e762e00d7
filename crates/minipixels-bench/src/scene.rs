//! A row of the table: what the peers are to draw, and how MiniPixels draws the same.

use minipixels_core::graphics::{Canvas, Color, Image};
use minipixels_core::math::{Angle, IRect, IVec2};

/// Every side starts on this.
pub const BACKGROUND: Color = Color::rgb(24, 32, 48);

/// One renderer, ready to draw one job again and again.
pub trait Side {
    fn draw(&mut self);
    /// Rows of `0x..RRGGBB`.
    fn pixels(&self) -> Vec<u32>;
}

pub struct Scene {
    pub name: String,
    pub job: Job,
    /// What the time is divided by: the draws, or 1 for a whole frame.
    pub count: usize,
    pub ours: Box<dyn Side>,
}

impl Scene {
    /// A scene that we draw on a canvas, timed for each operation.
    pub fn new(name: impl Into<String>, job: Job, draw: impl FnMut(&mut Canvas) + 'static) -> Self {
        let mut canvas = Canvas::new(job.size.x, job.size.y);
        canvas.clear(BACKGROUND);
        Self { name: name.into(), count: job.operations.len(), job, ours: Box::new((canvas, draw)) }
    }

    /// Times all the operations together.
    pub fn whole(self) -> Self {
        Self { count: 1, ..self }
    }
}

impl<F: FnMut(&mut Canvas)> Side for (Canvas, F) {
    fn draw(&mut self) {
        self.1(&mut self.0);
    }

    fn pixels(&self) -> Vec<u32> {
        premultiplied(self.0.image())
    }
}

pub struct Job {
    pub size: IVec2,
    /// Each tile and glyph is an image of its own, which suits the peers best.
    pub images: Vec<Image>,
    /// Applies to every sprite.
    pub effect: Effect,
    pub operations: Vec<Operation>,
}

impl Job {
    pub fn new(size: IVec2, images: Vec<Image>, operations: impl IntoIterator<Item = Operation>) -> Self {
        Self { size, images, effect: Effect::NONE, operations: operations.into_iter().collect() }
    }

    pub fn any(&self, test: impl Fn(&Operation) -> bool) -> bool {
        self.operations.iter().any(test)
    }

    /// The size of an image once it is scaled.
    pub fn scaled_size(&self, image: usize) -> IVec2 {
        (self.images[image].size().to_vec2() * self.effect.scale).floor()
    }
}

#[derive(Clone, Copy)]
pub enum Operation {
    /// An image's number and its top-left corner.
    Sprite(usize, IVec2),
    Clear(Color),
    Rectangle(IRect, Color),
    Line(IVec2, IVec2, Color),
    Circle(IVec2, i32, Color),
    Triangle([IVec2; 3], Color),
    /// Stretches the first image over a rectangle, smoothly or not.
    Present(IRect, bool),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Effect {
    pub flip: bool,
    /// Its alpha is the opacity.
    pub tint: Color,
    pub scale: f32,
    /// About the centre.
    pub angle: Angle,
    pub additive: bool,
}

impl Effect {
    pub const NONE: Self = Self { flip: false, tint: Color::WHITE, scale: 1.0, angle: Angle::ZERO, additive: false };

    pub fn moves_pixels(&self) -> bool {
        self.flip || self.scale != 1.0 || self.angle != Angle::ZERO
    }

    /// Whether the tint has a colour, and not just an opacity.
    pub fn changes_hue(&self) -> bool {
        self.tint.with_alpha(255) != Color::WHITE
    }
}

/// What an image's alpha lets a peer skip.
#[derive(Clone, Copy, PartialEq)]
pub enum Alpha {
    Opaque,
    Cutout,
    Soft,
}

impl Alpha {
    pub fn of(image: &Image) -> Self {
        let alphas = || image.pixels().iter().map(|pixel| pixel.alpha());
        if alphas().all(|alpha| alpha == 255) {
            Self::Opaque
        } else if alphas().all(|alpha| alpha == 0 || alpha == 255) {
            Self::Cutout
        } else {
            Self::Soft
        }
    }
}

pub fn premultiplied(image: &Image) -> Vec<u32> {
    image.pixels().iter().map(|pixel| pixel.bits()).collect()
}

/// A window's worth of the background.
pub fn background(size: IVec2) -> Vec<u32> {
    vec![BACKGROUND.to_pixel().bits(); (size.x * size.y) as usize]
}

/// A filled circle as rows, for the peers that have no circles.
pub fn circle_rows(center: IVec2, radius: i32) -> impl Iterator<Item = IRect> {
    (-radius..=radius).map(move |y| {
        let reach = ((radius as f32 + 0.375).powi(2) - (y * y) as f32).sqrt() as i32;
        IRect::new(center.x - reach, center.y + y, 2 * reach + 1, 1)
    })
}
