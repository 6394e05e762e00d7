//! The rows of the table. Rows may be added, but never dropped.

mod art;
mod frames;
mod presenter;
mod shapes;
mod sprites;

use minipixels_core::math::{IVec2, Rng};

use crate::scene::Scene;

/// Makes a family's rows from a seed.
type Rows = fn(u64) -> Vec<Scene>;

/// The families, which count equally.
pub const FAMILIES: [(&str, Rows); 5] = [
    ("Sprites", sprites::plain),
    ("Modified", sprites::modified),
    ("Shapes", shapes::rows),
    ("Frames", frames::rows),
    ("Presenter", presenter::rows),
];

const SMALL: IVec2 = IVec2::new(320, 180);
const LARGE: IVec2 = IVec2::new(1280, 720);

/// A place where something of this size lies wholly on the canvas.
fn place(rng: &mut Rng, canvas: IVec2, size: IVec2) -> IVec2 {
    IVec2::new(rng.range(0..=canvas.x - size.x), rng.range(0..=canvas.y - size.y))
}
