//! Random canvases, views and coordinates, and the comparison with the reference.

use std::sync::Mutex;

use minipixels_core::graphics::{Canvas, Color, Image};
use minipixels_core::math::{IRect, IVec2, Rng};
use minipixels_core::simd;
use proptest::prelude::*;

use crate::reference::{Premultiplied, over, premultiply, stored};

/// Mostly near the canvas, sometimes as far as a coordinate goes.
pub fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![24 => -20..50, 1 => any::<i32>(), 1 => prop::sample::select(&[i32::MIN, i32::MIN + 3, i32::MAX - 3, i32::MAX][..])]
}

pub fn point() -> impl Strategy<Value = IVec2> {
    (coordinate(), coordinate()).prop_map(IVec2::from)
}

pub fn rectangle() -> impl Strategy<Value = IRect> {
    (point(), point()).prop_map(|(position, size)| IRect::at(position, size + 15))
}

pub fn color() -> impl Strategy<Value = Color> {
    (any::<[u8; 3]>(), prop_oneof![3 => Just(255), 1 => Just(128), 3 => any::<u8>()])
        .prop_map(|([r, g, b], a)| Color::rgba(r, g, b, a))
}

/// Few enough colours that a palette swap finds some.
pub const COLORS: [Color; 4] = [Color::RED, Color::WHITE, Color::rgb(1, 128, 254), Color::rgb(77, 3, 200)];

/// Noise that is opaque, cut out or soft, by the seed, and sometimes has a transparent margin or long runs of one kind.
pub fn noise(width: i32, height: i32, seed: u64) -> Image {
    let mut rng = Rng::new(seed);
    let (kind, margin, change) = (rng.range(0..3), rng.range(-4..4), [1.0, 0.1, 0.004][rng.range(0..3usize)]);
    let mut choice = 0;
    Image::from_fn(width, height, |x, y| {
        choice = if rng.chance(change) { rng.range(0..4) } else { choice };
        match choice {
            _ if x < margin || y >= height - margin => Color::TRANSPARENT,
            0 if kind > 0 => Color::TRANSPARENT,
            1 if kind > 1 => rng.bits().to_le_bytes().into(),
            _ => COLORS[rng.range(0..COLORS.len())],
        }
    })
}

/// Mostly small, sometimes taller than a band or wide enough for runs.
pub fn size() -> impl Strategy<Value = (i32, i32)> {
    prop_oneof![20 => (0..70, 0..40), 2 => (250..300, 0..40), 1 => (Just(256), 0..40), 2 => (0..40, 60..150)]
}

/// A canvas with something on it, seen through a view and perhaps a clip.
#[derive(Clone, Debug)]
pub struct Scene {
    size: IVec2,
    seed: u64,
    viewpoint: IVec2,
    clip: Option<IRect>,
}

impl Scene {
    pub fn plain(width: i32, height: i32, seed: u64) -> Self {
        Self { size: IVec2::new(width, height), seed, viewpoint: IVec2::ZERO, clip: None }
    }
}

pub fn scene() -> impl Strategy<Value = Scene> {
    let viewpoint = prop_oneof![12 => (-9..9, -9..9).prop_map(IVec2::from), 1 => point()];
    (size(), any::<u64>(), viewpoint, prop::option::weighted(0.3, rectangle())).prop_map(
        |((width, height), seed, viewpoint, clip)| Scene { size: IVec2::new(width, height), seed, viewpoint, clip },
    )
}

impl Scene {
    /// Checks that `draw` blends `expected(x, y)` onto each visible pixel and leaves the rest, at every SIMD level.
    pub fn check(&self, draw: impl Fn(&mut Canvas), expected: impl Fn(i64, i64) -> Premultiplied) {
        self.check_with(draw, |x, y, below| over(expected(x, y), below));
    }

    pub fn check_shape(&self, color: Color, draw: impl Fn(&mut Canvas), covers: impl Fn(i64, i64) -> bool) {
        self.check(draw, |x, y| if covers(x, y) { premultiply(color) } else { [0; 4] });
    }

    pub fn check_with(&self, draw: impl Fn(&mut Canvas), result: impl Fn(i64, i64, Premultiplied) -> Premultiplied) {
        let background = noise(self.size.x, self.size.y, self.seed);
        let mut expected = stored(&background);
        for (index, pixel) in (0..).zip(&mut expected) {
            let x = i64::from(index % self.size.x) + i64::from(self.viewpoint.x);
            let y = i64::from(index / self.size.x) + i64::from(self.viewpoint.y);
            if self.clip.is_none_or(|clip| covers(clip, x, y)) {
                *pixel = result(x, y, *pixel);
            }
        }
        at_every_level(|| {
            let mut canvas = Canvas::new(self.size.x, self.size.y);
            for (y, row) in (0..).zip(canvas.rows_mut()) {
                row.copy_from_slice(background.row(y));
            }
            let mut view = canvas.view(self.viewpoint);
            match self.clip {
                Some(clip) => draw(&mut view.clip(clip)),
                None => draw(&mut view),
            }
            drop(view);
            for (index, (actual, expected)) in (0..).zip(stored(canvas.image()).iter().zip(&expected)) {
                assert_eq!(actual, expected, "at {}, {}", index % self.size.x, index / self.size.x);
            }
        });
    }
}

pub fn covers(rect: IRect, x: i64, y: i64) -> bool {
    (0..rect.w.into()).contains(&(x - i64::from(rect.x))) && (0..rect.h.into()).contains(&(y - i64::from(rect.y)))
}

pub fn at_every_level(check: impl Fn()) {
    // The level belongs to the process.
    static LEVEL: Mutex<()> = Mutex::new(());
    let _guard = LEVEL.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    for allowed in [false, true] {
        simd::allow_avx2(allowed);
        check();
    }
}
