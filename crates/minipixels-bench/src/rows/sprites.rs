//! Single sprites, plain and with modifiers.

use std::hint::black_box;

use minipixels_core::graphics::{Color, Sprite};
use minipixels_core::math::{Angle, IVec2, Rng};

use super::{LARGE, SMALL, art, place};
use crate::scene::{Alpha, Effect, Job, Operation, Scene};

const KINDS: [(&str, Alpha); 3] = [("Opaque", Alpha::Opaque), ("Cut-out", Alpha::Cutout), ("Soft", Alpha::Soft)];

pub fn plain(seed: u64) -> Vec<Scene> {
    let rng = &mut Rng::new(seed);
    let mut rows = Vec::new();
    for (kind, alpha) in KINDS {
        for size in [(8, 8), (16, 16), (32, 32), (64, 64), (13, 21), (256, 256)].map(IVec2::from) {
            let (canvas, count) = if size.y > SMALL.y { (LARGE, 16) } else { (SMALL, 256) };
            let places = (0..count).map(|_| place(rng, canvas, size)).collect();
            let job = Job::new(canvas, vec![art::picture(rng, size, alpha)], []);
            rows.push(row(format!("{kind} {}x{}", size.x, size.y), job, places, |sprite| sprite));
        }
        let size = IVec2::splat(32);
        let across_edges = (0..256).map(|index| {
            let IVec2 { x, y } = place(rng, SMALL, size);
            [(-16, y), (x, -16), (SMALL.x - 16, y), (x, SMALL.y - 16)][index % 4].into()
        });
        let places = across_edges.collect();
        let job = Job::new(SMALL, vec![art::picture(rng, size, alpha)], []);
        rows.push(row(format!("{kind} 32x32, half off"), job, places, |sprite| sprite));
    }
    rows
}

pub fn modified(seed: u64) -> Vec<Scene> {
    const NONE: Effect = Effect::NONE;
    const TINT: Color = Color::rgb(255, 160, 90);
    const ANGLE: Angle = Angle::from_degrees(33.0);
    let rng = &mut Rng::new(seed);
    let mut case = |name: &str, effect: Effect| {
        let places = (0..48).map(|_| place(rng, SMALL, IVec2::splat(64))).collect::<Vec<_>>();
        let image = art::picture(rng, IVec2::splat(32), if effect.additive { Alpha::Soft } else { Alpha::Cutout });
        (format!("{name} 32x32"), Job { effect, ..Job::new(SMALL, vec![image], []) }, places)
    };
    macro_rules! row {
        ($name:literal, $effect:expr, $modify:expr) => {{
            let (name, job, places) = case($name, $effect);
            row(name, job, places, $modify)
        }};
    }
    let several = Effect { flip: true, tint: TINT.opacity(0.75), scale: 1.5, angle: ANGLE, additive: false };
    vec![
        row!("Flipped", Effect { flip: true, ..NONE }, |sprite| sprite.flip_x(true)),
        row!("Tinted", Effect { tint: TINT, ..NONE }, |sprite| sprite.tint(TINT)),
        row!("Faded", Effect { tint: Color::WHITE.opacity(0.5), ..NONE }, |sprite| sprite.opacity(0.5)),
        // SDL and MiniPixels both have a quicker way for exactly one half.
        row!("Faded to 70%", Effect { tint: Color::WHITE.opacity(0.7), ..NONE }, |sprite| sprite.opacity(0.7)),
        row!("Doubled", Effect { scale: 2.0, ..NONE }, |sprite| sprite.scale(2.0)),
        row!("Scaled by 1.5", Effect { scale: 1.5, ..NONE }, |sprite| sprite.scale(1.5)),
        row!("Rotated", Effect { angle: ANGLE, ..NONE }, |sprite| sprite.rotate(ANGLE)),
        row!("Additive", Effect { additive: true, ..NONE }, |sprite| sprite.additive()),
        row!("Flipped, tinted, faded, scaled and rotated", several, |sprite| {
            sprite.flip_x(true).tint(TINT).opacity(0.75).scale(1.5).rotate(ANGLE)
        }),
    ]
}

/// Draws the job's image at each place. We apply the modifiers for every draw, as a game does.
fn row(name: String, job: Job, places: Vec<IVec2>, modify: impl Fn(Sprite<'_>) -> Sprite<'_> + 'static) -> Scene {
    let image = job.images[0].clone();
    let operations = places.iter().map(|&at| Operation::Sprite(0, at)).collect();
    Scene::new(name, Job { operations, ..job }, move |canvas| {
        let sprite = image.sprite();
        for &at in &places {
            canvas.sprite(modify(*black_box(&sprite)), at);
        }
    })
}
