//! Shape tests and rays against whole-number arithmetic.

use minipixels_core::math::{IRect, IVec2, Vec2, ivec2, vec2};
use minipixels_core::world::{Circle, Collide, Segment, Solids};
use proptest::prelude::*;

use crate::common::seeded;
use crate::grid::Grid;

/// Twice the least common multiple of 1 to 6: a segment between the points below meets each grid line, and lies
/// between each two such meetings, at a multiple of this part of its length.
const PARTS: i32 = 120;

/// Few enough that touching, parallel and zero-length cases are common.
fn point() -> impl Strategy<Value = IVec2> {
    (-3..=3, -3..=3).prop_map(IVec2::from)
}

fn rect() -> impl Strategy<Value = IRect> {
    (point(), 0..4, 0..4).prop_map(|(corner, w, h)| IRect::at(corner, (w, h)))
}

/// Points on a segment, multiplied by `parts`.
fn samples(from: IVec2, to: IVec2, parts: i32) -> impl Iterator<Item = IVec2> {
    (0..=parts).map(move |part| from * parts + (to - from) * part)
}

fn dot(first: IVec2, second: IVec2) -> i32 {
    first.x * second.x + first.y * second.y
}

fn cross(first: IVec2, second: IVec2) -> i32 {
    first.x * second.y - first.y * second.x
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_segment_meets_a_rectangle_if_one_of_its_points_is_inside(from in point(), to in point(), rect in rect()) {
        let scaled = IRect::at(rect.position() * PARTS, rect.size() * PARTS);
        let expected = samples(from, to, PARTS).any(|sample| scaled.contains(sample));
        prop_assert_eq!(Segment::new(from, to).collides(rect), expected);
    }

    #[test]
    fn segments_meet_if_they_share_a_point(a in point(), b in point(), c in point(), d in point()) {
        let turn = cross(b - a, d - c).abs();
        let parts = if turn == 0 { PARTS } else { turn };
        let shared = samples(a, b, parts).find(|&sample| samples(c, d, parts).any(|other| other == sample));
        let (first, second) = (Segment::new(a, b), Segment::new(c, d));
        prop_assert_eq!(first.collides(second), shared.is_some());
        let (crossing, expected) = (first.crossing(second), shared.filter(|_| turn != 0));
        prop_assert_eq!(crossing.is_some(), expected.is_some());
        if let Some((crossing, expected)) = crossing.zip(expected) {
            prop_assert!(crossing.distance(expected.to_vec2() / parts as f32) < 1e-5);
        }
    }

    #[test]
    fn a_segment_meets_a_circle_if_its_nearest_point_is_inside(from in point(), to in point(), center in point(), radius in 0..4i32) {
        let parts = dot(to - from, to - from).max(1);
        let distance_squared = |sample: &IVec2| dot(*sample - center * parts, *sample - center * parts);
        let nearest = samples(from, to, parts).min_by_key(distance_squared).unwrap();
        let segment = Segment::new(from, to);
        prop_assert_eq!(segment.collides(Circle::new(center, radius as f32)), distance_squared(&nearest) < (radius * parts).pow(2));
        prop_assert!(segment.closest_point(center).distance(nearest.to_vec2() / parts as f32) < 1e-5);
    }

    #[test]
    fn a_circle_meets_what_comes_within_its_radius(center in point(), radius in 0..5, rect in rect(), other in 0..4) {
        let circle = Circle::new(center, radius as f32);
        let within = |point: IVec2, reach: i32| dot(point - center, point - center) < reach * reach;
        let touches = (rect.x..=rect.right()).any(|x| (rect.y..=rect.bottom()).any(|y| within(ivec2(x, y), radius)));
        prop_assert_eq!(rect.collides(circle), touches && !rect.is_empty());
        prop_assert_eq!(circle.collides(rect.position().to_vec2()), within(rect.position(), radius));
        prop_assert_eq!(circle.collides(Circle::new(rect.position(), other as f32)), within(rect.position(), radius + other));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_ray_ends_at_the_first_solid_pixel(
        grid in Grid::arbitrary(b"                        ##/\\_"),
        from in (0.0f32..96.0, 0.0f32..80.0),
        to in (-60.0f32..160.0, -60.0f32..160.0),
    ) {
        let [from, to] = [from, to].map(|point| grid.origin.to_vec2() + Vec2::from(point));
        let hit = grid.cast_ray(from, to);
        let clear = hit.map_or(from.distance(to), |hit| hit.distance);
        for step in 0..(clear * 16.0) as i32 {
            prop_assert!(!grid.is_solid(from.approach(to, step as f32 / 16.0).floor()));
        }
        if let Some(hit) = hit {
            prop_assert!(hit.point.distance(from.approach(to, hit.distance)) < 1e-3);
            prop_assert!(grid.is_solid((hit.point - hit.normal * 0.01).floor()));
            prop_assert_eq!(hit.normal == Vec2::ZERO, grid.is_solid(from.floor()));
        }
    }
}

#[test]
fn rays_keep_to_their_rules_at_seams_corners_and_platforms() {
    let floor = Grid::new(&["    ", "####"]);
    for (from, to) in [((8, 0), (24, 16)), ((24, 0), (8, 16))] {
        let hit = floor.cast_ray(from, to).unwrap();
        assert_eq!((hit.point, hit.normal), (vec2(16.0, 8.0), vec2(0.0, -1.0)));
    }
    assert_eq!(floor.cast_ray((4, 8), (9, 0)), None, "leaving a surface is no hit");
    assert!(Grid::new(&[" #", "# "]).cast_ray((0, 0), (16, 16)).is_some());
    let platform = Grid::new(&[" ", "=", " "]);
    assert_eq!(platform.cast_ray((4, 0), (4, 20)).map(|hit| hit.distance), Some(8.0));
    assert_eq!(platform.cast_ray((4, 20), (4, 0)), None);
}
