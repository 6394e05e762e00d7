//! Shapes and text.

use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::math::{IRect, IVec2, Rng};

use super::{SMALL, art, place};
use crate::scene::{Job, Operation, Scene};

pub fn rows(seed: u64) -> Vec<Scene> {
    let rng = &mut Rng::new(seed);
    let point = |rng: &mut Rng| place(rng, SMALL, IVec2::ONE);
    let rectangle = |rng: &mut Rng, alpha| {
        let size = IVec2::new(rng.range(4..64), rng.range(4..64));
        Operation::Rectangle(IRect::at(place(rng, SMALL, size), size), art::color(rng).with_alpha(alpha))
    };
    let mut row = |name: &str, count: usize, shape: &dyn Fn(&mut Rng) -> Operation| {
        let shapes: Vec<_> = (0..count).map(|_| shape(rng)).collect();
        Scene::new(name, Job::new(SMALL, Vec::new(), shapes.clone()), move |canvas| draw(canvas, &shapes))
    };
    vec![
        row("Clear", 1, &|rng| Operation::Clear(art::color(rng))),
        row("Opaque rectangles, 4 to 64 px", 256, &|rng| rectangle(rng, 255)),
        row("Translucent rectangles, 4 to 64 px", 256, &|rng| rectangle(rng, 128)),
        row("Lines across the screen", 64, &|rng| Operation::Line(point(rng), point(rng), art::color(rng))),
        row("Filled circles, radius 2 to 32", 128, &|rng| {
            Operation::Circle(point(rng), rng.range(2..=32), art::color(rng))
        }),
        row("Filled triangles within 64 px", 64, &|rng| {
            let corner = place(rng, SMALL, IVec2::splat(64));
            Operation::Triangle([(); 3].map(|()| corner + place(rng, IVec2::splat(64), IVec2::ONE)), art::color(rng))
        }),
        text(rng),
    ]
}

fn draw(canvas: &mut Canvas, shapes: &[Operation]) {
    for shape in shapes {
        match *shape {
            Operation::Clear(color) => canvas.clear(color),
            Operation::Rectangle(rect, color) => canvas.fill_rect(rect, color),
            Operation::Line(from, to, color) => canvas.line(from, to, color),
            Operation::Circle(center, radius, color) => canvas.fill_circle(center, radius, color),
            Operation::Triangle([a, b, c], color) => canvas.fill_triangle(a, b, c, color),
            Operation::Sprite(..) | Operation::Present(..) => unreachable!("not a shape"),
        }
    }
}

/// The peers get each glyph as a ready-coloured image, and its place worked out.
fn text(rng: &mut Rng) -> Scene {
    const CELL: IVec2 = IVec2::new(6, 10);
    let glyphs = ('!'..='~').map(|character| {
        let mut canvas = Canvas::new(5, 8);
        canvas.text(character, (0, 0), Color::WHITE);
        canvas.into_image()
    });
    let (mut text, mut operations) = (String::new(), Vec::new());
    for row in 0..SMALL.y / CELL.y {
        for column in 0..SMALL.x / CELL.x {
            let byte = if rng.chance(0.15) { b' ' } else { rng.range(b'!'..=b'~') };
            text.push(byte.into());
            operations.extend(
                byte.checked_sub(b'!').map(|glyph| Operation::Sprite(glyph.into(), IVec2::new(column, row) * CELL)),
            );
        }
        text.push('\n');
    }
    let job = Job::new(SMALL, glyphs.collect(), operations);
    Scene::new("A screen of text", job, move |canvas| canvas.text(&text, (0, 0), Color::WHITE)).whole()
}
