//! The part of the world that the canvas shows.

use crate::graphics::Viewpoint;
use crate::math::{IRect, IVec2, Rng, Vec2, clamp, floor_to_int};

/// How far the exact lag must stray from the whole pixels in use before those change. Above one half, so that a lag
/// between two pixels does not flicker.
const LAG_HYSTERESIS: f32 = 0.75;

/// A view of the world that always lies on whole pixels. Draw through it with `canvas.view(&camera)`.
///
/// ```
/// # use minipixels_core::{math::ivec2, world::Camera};
/// let mut camera = Camera::new((320, 180)).dead_zone((32, 48)).smoothing(0.15).within((0, 0, 2000, 180));
/// camera.center_on((900.0, 100.0));
/// camera.follow((905.5, 100.0), 1.0 / 60.0); // Each tick, after the target has moved.
/// assert_eq!(camera.position(), ivec2(740, 0));
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    /// The size of the view in pixels.
    pub size: IVec2,
    /// The view stays inside this. On an axis where it is smaller than the view, it is centred.
    pub bounds: Option<IRect>,
    /// The size of the box in the middle of the view within which the target moves freely.
    pub dead_zone: Vec2,
    /// About how many seconds the view trails its target by; 0 keeps up at once.
    pub smoothing: f32,
    axes: [Axis; 2],
    shake: Shake,
}

#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    /// The middle of the view, before the bounds.
    center: i32,
    target: f32,
    /// How far the target is ahead of where an unsnapped camera would be.
    lag: f32,
    /// The same in whole pixels. While it holds, the target stands still on the screen.
    whole_lag: i32,
}

#[derive(Clone, Debug, Default)]
struct Shake {
    strength: f32,
    /// The strength that it loses each second.
    decay: f32,
    offset: IVec2,
    rng: Rng,
}

impl Camera {
    /// A view of this size whose top-left corner is at 0, 0.
    pub fn new(size: impl Into<IVec2>) -> Self {
        let size = size.into();
        let axes = Axis::pair((size / 2).into());
        Self { size, bounds: None, dead_zone: Vec2::ZERO, smoothing: 0.0, axes, shake: Shake::default() }
    }

    /// Sets [`dead_zone`](#structfield.dead_zone).
    pub fn dead_zone(self, size: impl Into<Vec2>) -> Self {
        Self { dead_zone: size.into(), ..self }
    }

    /// Sets [`smoothing`](#structfield.smoothing).
    pub fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }

    /// Sets [`bounds`](Self::bounds).
    pub fn within(self, bounds: impl Into<IRect>) -> Self {
        Self { bounds: Some(bounds.into()), ..self }
    }

    /// Cuts straight to a point.
    pub fn center_on(&mut self, point: impl Into<Vec2>) {
        self.axes = Axis::pair(point.into());
    }

    /// Moves after a target for one tick of `dt` seconds, and [updates](Self::update) the shake.
    ///
    /// Call it after the target has moved. A target that is a whole number of pixels from a sprite's position, as
    /// `center()` is, keeps that sprite still on the screen at any steady speed.
    pub fn follow(&mut self, target: impl Into<Vec2>, dt: f32) {
        let target = target.into();
        let share = if self.smoothing > 0.0 { dt / (self.smoothing + dt) } else { 1.0 };
        let [x, y] = &mut self.axes;
        x.follow(target.x, self.dead_zone.x / 2.0, share);
        y.follow(target.y, self.dead_zone.y / 2.0, share);
        self.update(dt);
    }

    /// Shakes the view by up to `pixels` each way, dying away over `seconds`. A stronger shake is left to run.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        if pixels >= self.shake.strength && seconds > 0.0 {
            (self.shake.strength, self.shake.decay) = (pixels, pixels / seconds);
        }
    }

    /// Advances the shake by `dt` seconds, for a camera that does not [`follow`](Self::follow).
    pub fn update(&mut self, dt: f32) {
        let Shake { strength, decay, offset, rng } = &mut self.shake;
        let mut jolt = || floor_to_int((rng.float() * 2.0 - 1.0) * *strength + 0.5);
        *offset = IVec2::new(jolt(), jolt());
        *strength = (*strength - *decay * dt).max(0.0);
    }

    /// The world pixel at the top-left corner of the view, with the shake.
    pub fn position(&self) -> IVec2 {
        let free = IVec2::new(self.axes[0].center, self.axes[1].center) - self.size / 2;
        let bounded = self.bounds.map_or(free, |bounds| {
            let spare = bounds.size() - self.size;
            let first = bounds.position() + spare.min(IVec2::ZERO) / 2;
            free.clamp(first, first + spare.max(IVec2::ZERO))
        });
        bounded + self.shake.offset
    }

    /// The part of the world that is in view.
    pub fn rect(&self) -> IRect {
        IRect::at(self.position(), self.size)
    }

    /// The canvas pixel at which a point of the world is drawn.
    pub fn to_screen(&self, point: impl Into<IVec2>) -> IVec2 {
        point.into() - self.position()
    }

    /// The point of the world under a canvas pixel, such as the mouse's.
    pub fn to_world(&self, pixel: impl Into<IVec2>) -> Vec2 {
        (pixel.into() + self.position()).into()
    }
}

impl From<&Camera> for Viewpoint {
    fn from(camera: &Camera) -> Self {
        Self(camera.position())
    }
}

impl Axis {
    fn pair(target: Vec2) -> [Self; 2] {
        [target.x, target.y].map(|target| Self { center: floor_to_int(target), target, ..Self::default() })
    }

    /// Smooths the lag rather than the position, and measures it from the target's own pixel. Snapping a smoothed
    /// position would round at other moments than the target does, and the target would wobble.
    fn follow(&mut self, target: f32, slack: f32, share: f32) {
        self.lag += target - core::mem::replace(&mut self.target, target);
        let pull = (self.lag - clamp(self.lag, -slack, slack)) * share;
        self.lag -= pull;
        if (self.lag - self.whole_lag as f32).abs() > LAG_HYSTERESIS {
            self.whole_lag = floor_to_int(self.lag + 0.5);
        }
        let center = floor_to_int(target).saturating_sub(self.whole_lag);
        if (pull > 0.0 && center > self.center) || (pull < 0.0 && center < self.center) {
            self.center = center;
        }
    }
}
