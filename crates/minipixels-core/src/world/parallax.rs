//! Backgrounds that scroll slower than the world.

use crate::graphics::{Canvas, Sprite, Viewpoint};
use crate::math::{IVec2, Vec2};

/// A band of scenery: one picture, repeated sideways for ever.
///
/// ```
/// # use minipixels_core::{graphics::*, world::{Camera, Parallax}};
/// # let (mut canvas, camera, hills) = (Canvas::new(320, 180), Camera::new((320, 180)), Canvas::new(64, 32));
/// # let hills = Sprite::from(&hills);
/// Parallax::new(hills, 0.25, 0.1).at(0.0, 96.0).draw(&mut canvas, &camera);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parallax<'a> {
    sprite: Sprite<'a>,
    factor: Vec2,
    origin: Vec2,
    repeats_y: bool,
}

impl<'a> Parallax<'a> {
    /// A band that moves by these parts of the camera's movement: 0 stays on the screen, and 1 is part of the world.
    pub const fn new(sprite: Sprite<'a>, factor_x: f32, factor_y: f32) -> Self {
        Self { sprite, factor: Vec2::new(factor_x, factor_y), origin: Vec2::ZERO, repeats_y: false }
    }

    /// Where on the screen the picture's top-left corner is while the camera is at 0, 0. Change `x` for drifting clouds.
    pub const fn at(self, x: f32, y: f32) -> Self {
        Self { origin: Vec2::new(x, y), ..self }
    }

    /// Moves it by `x` pixels more.
    pub const fn shifted(self, x: f32) -> Self {
        self.at(self.origin.x + x, self.origin.y)
    }

    /// Repeats up and down as well.
    pub const fn repeat_y(self) -> Self {
        Self { repeats_y: true, ..self }
    }

    /// Draws it across the canvas, which must not be the camera's view.
    pub fn draw(&self, canvas: &mut Canvas, camera: impl Into<Viewpoint>) {
        let (visible, size) = (canvas.visible(), self.sprite.size().max(IVec2::ONE));
        let corner = self.origin.floor() - (camera.into().0.to_vec2() * self.factor).floor();
        let first = |corner: i32, edge: i32, size: i32| edge - edge.wrapping_sub(corner).rem_euclid(size);
        let rows = if self.repeats_y {
            first(corner.y, visible.y, size.y)..visible.bottom()
        } else {
            corner.y..corner.y.saturating_add(1)
        };
        for y in rows.step_by(size.y as usize) {
            for x in (first(corner.x, visible.x, size.x)..visible.right()).step_by(size.x as usize) {
                canvas.sprite(self.sprite, (x, y));
            }
        }
    }
}
