use minipixels_core::graphics::{ScaleMode, Upscaler, Viewport};
use minipixels_core::math::{IRect, IVec2, ivec2};
use proptest::prelude::*;

use crate::common::seeded;
use crate::scene::{at_every_level, noise};

const CANVAS: IVec2 = ivec2(320, 180);

fn mode() -> impl Strategy<Value = ScaleMode> {
    prop::sample::select(&[ScaleMode::Integer, ScaleMode::Fit, ScaleMode::Stretch][..])
}

#[test]
fn each_mode_centres_its_picture() {
    let rect = |mode| Viewport::new(CANVAS, ivec2(1200, 700), mode).rect;
    assert_eq!(rect(ScaleMode::Integer), IRect::new(120, 80, 960, 540));
    assert_eq!(rect(ScaleMode::Fit), IRect::new(0, 12, 1200, 675));
    assert_eq!(rect(ScaleMode::Stretch), IRect::new(0, 0, 1200, 700));
}

#[test]
fn a_small_or_empty_window_shrinks_the_picture() {
    assert_eq!(Viewport::new(CANVAS, ivec2(160, 160), ScaleMode::Integer).rect, IRect::new(0, 35, 160, 90));
    for (canvas, window) in [(CANVAS, IVec2::ZERO), (IVec2::ZERO, CANVAS), (CANVAS, ivec2(-1, 50))] {
        let viewport = Viewport::new(canvas, window, ScaleMode::Integer);
        assert!(viewport.rect.is_empty());
        assert!(!IRect::at((0, 0), canvas).contains(viewport.to_canvas(ivec2(5, 5))));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// The mouse is read through `to_canvas`, so it points at the pixel that is shown.
    #[test]
    fn the_sharp_picture_is_where_the_mouse_finds_it(size in (1..30, 1..20), window in (0..150, 0..70), mode in mode(), seed: u64) {
        let image = noise(size.0, size.1, seed);
        let viewport = Viewport::new(size.into(), window.into(), mode);
        at_every_level(|| {
            let mut buffer = vec![1; (window.0 * window.1) as usize];
            Upscaler::default().upscale(&image, &viewport, false, &mut buffer, window.0 as usize);
            for (index, &shown) in (0..).zip(&buffer) {
                let at = ivec2(index % window.0, index / window.0);
                let IVec2 { x, y } = viewport.to_canvas(at);
                let pixel = image.row(y).get(x as usize).filter(|_| !viewport.rect.is_empty());
                assert_eq!(shown, pixel.map_or(0, |pixel| pixel.bits()), "at {at:?}");
            }
        });
    }

    #[test]
    fn the_smooth_picture_is_bilinear(size in (1..30, 1..20), window in (1..150, 1..70), seed: u64) {
        let image = noise(size.0, size.1, seed);
        let viewport = Viewport::new(size.into(), window.into(), ScaleMode::Stretch);
        let around = |at: i32, from: i32, to: i32| {
            let place = ((f64::from(at) + 0.5) * f64::from(from) / f64::from(to) - 0.5).clamp(0.0, f64::from(from - 1));
            [(place.floor() as i32, 1.0 - place.fract()), (place.ceil() as i32, place.fract())]
        };
        at_every_level(|| {
            let mut buffer = vec![1; (window.0 * window.1) as usize];
            Upscaler::default().upscale(&image, &viewport, true, &mut buffer, window.0 as usize);
            for (index, shown) in (0..).zip(&buffer) {
                let mut exact = 0.0;
                for (y, row_weight) in around(index / window.0, size.1, window.1) {
                    for (x, weight) in around(index % window.0, size.0, window.0) {
                        exact += f64::from(image.row(y)[x as usize].bits().to_le_bytes()[index as usize % 3]) * weight * row_weight;
                    }
                }
                // Two weights and two results are each rounded down.
                assert!((f64::from(shown.to_le_bytes()[index as usize % 3]) - exact).abs() < 4.0, "at {index}");
            }
        });
    }
}

/// A large buffer is written past the caches, a line at a time, wherever it starts.
#[test]
fn a_large_window_is_drawn_like_a_small_one() {
    const WIDTH: usize = 1296;
    let (image, height) = (noise(37, 29, 3), 820);
    for (smooth, offset) in [(false, 0), (false, 5), (true, 2)] {
        let viewport = Viewport::new(image.size(), ivec2(WIDTH as i32, height as i32), ScaleMode::Fit);
        at_every_level(|| {
            // With one more column its rows are not aligned alike, so it goes through the caches.
            let (mut cached, mut streamed) = (vec![1; (WIDTH + 1) * height], vec![1; WIDTH * height + offset]);
            Upscaler::default().upscale(&image, &viewport, smooth, &mut cached, WIDTH + 1);
            Upscaler::default().upscale(&image, &viewport, smooth, &mut streamed[offset..], WIDTH);
            assert!(streamed[offset..].chunks(WIDTH).eq(cached.chunks(WIDTH + 1).map(|row| &row[..WIDTH])));
        });
    }
}
