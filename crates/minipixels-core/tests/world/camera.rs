//! The camera and parallax.

use minipixels_core::graphics::{Canvas, Color, Image};
use minipixels_core::math::{IRect, IVec2, Vec2, ivec2, vec2};
use minipixels_core::world::{Camera, Parallax};
use proptest::prelude::*;

use crate::DT;
use crate::common::seeded;

const VIEW: IVec2 = ivec2(64, 36);

#[test]
fn a_standing_sprite_does_not_dance_on_its_platform() {
    let (standing, platform) = (vec2(10.6, -3.3), ivec2(4, 2));
    let (mut camera, mut canvas) = (Camera::new(VIEW).smoothing(0.2), Canvas::new(VIEW.x, VIEW.y));
    camera.center_on((-9.0, 0.0));
    for tick in 0..120 {
        camera.follow(vec2(-9.0, 0.0) + vec2(0.27, 0.07) * tick as f32, DT);
        canvas.clear(Color::BLACK);
        canvas.view(&camera).set_pixel(standing, Color::RED);
        canvas.view(&camera).set_pixel(platform, Color::BLUE);
        let on_screen = camera.to_screen(platform);
        assert_eq!((canvas.pixel(on_screen), canvas.pixel(on_screen + ivec2(6, -6))), (Color::BLUE, Color::RED));
        assert_eq!(camera.to_world(on_screen), platform.to_vec2());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_target_at_a_steady_speed_stands_still_on_the_screen(
        speed in prop_oneof![-400.0f32..-15.0, 15.0f32..400.0, Just(30.0), Just(90.0)],
        smoothing in prop_oneof![Just(0.0), Just(0.05), 0.0f32..0.4],
        dead_zone in 0..40,
        start in -3000.0f32..3000.0,
    ) {
        let mut camera = Camera::new(VIEW).smoothing(smoothing).dead_zone((dead_zone, 0));
        let (mut target, mut settled) = (vec2(start, 0.0), None);
        camera.center_on(target);
        for tick in 0..900 {
            let before = camera.position().x;
            target.x += speed * DT;
            camera.follow(target, DT);
            prop_assert!((camera.position().x - before) as f32 * speed >= 0.0, "the view went backwards");
            if tick >= 500 {
                prop_assert_eq!(camera.to_screen(target), *settled.get_or_insert(camera.to_screen(target)));
            }
        }
        for _ in 0..400 {
            camera.follow(target, DT);
        }
        prop_assert!((camera.to_screen(target).x - VIEW.x / 2).abs() <= dead_zone / 2 + 1);
    }
}

#[test]
fn the_view_is_still_while_the_target_is_in_the_dead_zone() {
    let mut camera = Camera::new(VIEW).dead_zone((20, 10)).smoothing(0.1);
    for tick in 0..300 {
        camera.follow(vec2(32.0, 18.0) + vec2(9.9, 4.9) * (tick as f32 * 0.13).sin(), DT);
        assert_eq!(camera.position(), IVec2::ZERO);
    }
}

#[test]
fn the_view_stays_in_the_world_and_centres_a_smaller_one() {
    let mut camera = Camera::new(VIEW).within((-100, 10, 300, 20));
    for (target, left) in [(-1e9, -100), (50.0, 18), (1e9, 136)] {
        camera.center_on(Vec2::splat(target));
        assert_eq!(camera.rect(), IRect::new(left, 2, 64, 36));
    }
}

#[test]
fn a_shake_keeps_to_its_strength_and_dies_away() {
    let mut camera = Camera::new(VIEW).within((0, 0, 64, 36));
    camera.shake(4.0, 0.5);
    camera.shake(1.0, 9.0);
    let mut reach = || {
        camera.update(DT);
        camera.position().x.abs().max(camera.position().y.abs())
    };
    assert!((3..=4).contains(&(0..30).map(|_| reach()).max().unwrap()));
    assert!((0..30).all(|_| reach() == 0));
}

#[test]
fn parallax_has_no_seam_or_jump_at_negative_coordinates() {
    let shade = |x: i32, y: i32| Color::rgb(x.rem_euclid(7) as u8, y.rem_euclid(5) as u8, 255);
    let picture = Image::from_fn(7, 5, shade);
    let band = Parallax::new(picture.sprite(), 0.25, 0.5).at(2.0, 3.0);
    let mut canvas = Canvas::new(20, 12);
    for camera in (-40..40).map(|x| ivec2(x, x / 3)) {
        let corner = ivec2(2 - camera.x.div_euclid(4), 3 - camera.y.div_euclid(2));
        for (band, rows) in [(band, 0..5), (band.repeat_y(), -99..99)] {
            canvas.clear(Color::BLACK);
            band.draw(&mut canvas, camera);
            for (x, y) in (0..20).flat_map(|x| (0..12).map(move |y| (x, y))) {
                let expected =
                    if rows.contains(&(y - corner.y)) { shade(x - corner.x, y - corner.y) } else { Color::BLACK };
                assert_eq!(canvas.pixel((x, y)), expected);
            }
        }
    }
}
