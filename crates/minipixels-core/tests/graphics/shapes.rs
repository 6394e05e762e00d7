use minipixels_core::graphics::{Canvas, Color, Counters, Image};
use minipixels_core::math::{IRect, IVec2};
use proptest::prelude::*;

use crate::common::seeded;
use crate::reference::{in_ellipse, on_edge, on_line, premultiply};
use crate::scene::{Scene, color, coordinate, covers, point, rectangle, scene};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn clear_and_set_pixel_replace(scene in scene(), at in point(), color in color()) {
        scene.check_with(|canvas| canvas.clear(color), |_, _, _| premultiply(color));
        let is_at = |x, y| (x, y) == (at.x.into(), at.y.into());
        scene.check_with(|canvas| canvas.set_pixel(at, color), |x, y, old| if is_at(x, y) { premultiply(color) } else { old });
        scene.check_shape(color, |canvas| canvas.point(at, color), is_at);
    }

    #[test]
    fn rectangles(scene in scene(), rect in rectangle(), color in color()) {
        let inside = |x, y| covers(rect, x, y);
        scene.check_shape(color, |canvas| canvas.fill_rect(rect, color), inside);
        scene.check_shape(color, |canvas| canvas.rect(rect, color), |x, y| on_edge(inside, x, y));
    }

    #[test]
    fn lines(scene in scene(), a in point(), b in point(), color in color()) {
        scene.check_shape(color, |canvas| canvas.line(a, b, color), |x, y| on_line(a, b, x, y));
        scene.check_shape(color, |canvas| canvas.line(b, a, color), |x, y| on_line(a, b, x, y));
    }

    #[test]
    fn ellipses(scene in scene(), rect in rectangle(), color in color()) {
        let inside = |x, y| in_ellipse([rect.x, rect.y, rect.w, rect.h].map(i64::from), x, y);
        scene.check_shape(color, |canvas| canvas.fill_ellipse(rect, color), inside);
        scene.check_shape(color, |canvas| canvas.ellipse(rect, color), |x, y| on_edge(inside, x, y));
    }

    #[test]
    fn circles(scene in scene(), center in point(), radius in coordinate(), color in color()) {
        let [x, y, r] = [center.x, center.y, radius].map(i64::from);
        let bounds = [x - r, y - r, 2 * r + 1, 2 * r + 1];
        let inside = |x, y| in_ellipse(bounds, x, y);
        scene.check_shape(color, |canvas| canvas.fill_circle(center, radius, color), inside);
        scene.check_shape(color, |canvas| canvas.circle(center, radius, color), |x, y| on_edge(inside, x, y));
    }

    #[test]
    fn triangles(scene in scene(), a in point(), b in point(), c in point(), color in color()) {
        let on_outline = |x, y| on_line(a, b, x, y) || on_line(b, c, x, y) || on_line(c, a, x, y);
        scene.check_shape(color, |canvas| canvas.triangle(a, b, c, color), on_outline);
        let strictly_inside = |x: i64, y: i64| {
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| {
                let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(i128::from);
                ((x1 - x0) * (i128::from(y) - y0) - (y1 - y0) * (i128::from(x) - x0)).signum()
            });
            sides == [1; 3] || sides == [-1; 3]
        };
        scene.check_shape(color, |canvas| canvas.fill_triangle(a, b, c, color), |x, y| on_outline(x, y) || strictly_inside(x, y));
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    /// Lines and edges step in fractions, whose error must not add up to a pixel.
    #[test]
    fn lines_across_the_widest_canvas(far in prop_oneof![40_000..50_000, 1 << 30..i32::MAX], rise in 1..5i32, seed: u64) {
        let (a, b, color) = (IVec2::new(16_000 - far, -rise), IVec2::new(far - 9, rise + 1), Color::RED);
        let scene = Scene::plain(Image::MAX_SIZE, 2, seed);
        scene.check_shape(color, |canvas| canvas.line(a, b, color), |x, y| on_line(a, b, x, y));
        scene.check_shape(color, |canvas| canvas.fill_triangle(a, b, b, color), |x, y| on_line(a, b, x, y));
    }
}

#[test]
fn a_view_does_not_restore_its_clip_on_another_canvas() {
    let mut canvas = Canvas::new(100, 100);
    *canvas.clip((90, 90, 5, 5)) = Canvas::new(3, 2);
    assert_eq!(canvas.visible(), IRect::new(0, 0, 3, 2));
}

#[test]
fn the_smallest_circle_is_a_cross() {
    let mut canvas = Canvas::new(3, 3);
    canvas.fill_circle((1, 1), 1, Color::WHITE);
    let covered: Vec<_> = canvas.image().pixels().iter().map(|pixel| pixel.alpha() / 255).collect();
    assert_eq!(covered, [0, 1, 0, 1, 1, 1, 0, 1, 0]);
}

#[test]
fn views_nest_and_end() {
    let mut canvas = Canvas::new(40, 30);
    {
        let mut panel = canvas.area((10, 5, 20, 100));
        assert_eq!(panel.visible(), IRect::new(0, 0, 20, 25));
        let mut world = panel.view((-100, 200));
        assert_eq!(world.visible(), IRect::new(-100, 200, 20, 25));
        world.set_pixel((-98.5, 203.9), Color::RED);
        assert_eq!(world.pixel((-99, 203)), Color::RED);
    }
    assert_eq!(canvas.visible(), IRect::new(0, 0, 40, 30));
    assert_eq!(canvas.pixel((11, 8)), Color::RED);
}

#[test]
fn counters_tell_visible_sprites_from_calls() {
    let (mut canvas, other) = (Canvas::new(8, 8), Canvas::new(4, 4));
    canvas.sprite(&other, (6, 6));
    canvas.sprite(&other, (8, 0));
    canvas.rect((0, 0, 8, 8), Color::RED);
    canvas.text("two words", (0, 0), Color::RED);
    assert_eq!(canvas.counters, Counters { sprites: 1, tiles: 0, draw_calls: 4 });
}
