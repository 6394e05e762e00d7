//! Swept movement.

use std::collections::HashSet;

use minipixels_core::math::{IRect, IVec2, Vec2, ivec2, vec2};
use minipixels_core::world::{Body, Contacts, Solids, Terrain, TileShape, Walls};
use proptest::prelude::*;

use crate::DT;
use crate::common::seeded;
use crate::grid::Grid;

const EVERY_SHAPE: &[u8] = b"                  ##=/\\_";
const GRAVITY: f32 = 900.0;

/// From a crawl to far more than crosses the world in one tick.
fn speed() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), -70.0f32..70.0, -900.0f32..900.0, -2e4f32..2e4, -1e12f32..1e12]
}

/// A grid, and a body that is clear of its solids.
fn scene() -> impl Strategy<Value = (Grid, Body)> {
    (Grid::arbitrary(EVERY_SHAPE), 0.0f32..84.0, 0.0f32..66.0, 1..12, 1..14)
        .prop_map(|(grid, x, y, w, h)| (Body::new(grid.origin.to_vec2() + vec2(x, y), (w, h)), grid))
        .prop_filter_map("starts in a solid", |(body, grid)| (!grid.overlaps(body.rect())).then_some((grid, body)))
}

/// Moves one pixel at a time. Returns whether it ended against a solid.
fn creep(grid: &Grid, rect: &mut IRect, step: IVec2, pixels: i64) -> bool {
    for _ in 0..pixels {
        if grid.stops(*rect, step) {
            break;
        }
        *rect = rect.moved(step);
    }
    grid.stops(*rect, step)
}

/// Every position that single steps lead to.
fn reachable(grid: &Grid, start: IRect) -> HashSet<IRect> {
    let (mut seen, mut open) = (HashSet::from([start]), vec![start]);
    while let Some(rect) = open.pop() {
        for step in [ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)] {
            if !seen.contains(&rect.moved(step)) && !grid.stops(rect, step) {
                seen.insert(rect.moved(step));
                open.push(rect.moved(step));
            }
        }
    }
    seen
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_move_at_any_speed_equals_one_pixel_at_a_time(
        (grid, mut body) in scene(),
        velocities in prop::collection::vec((speed(), speed()), 8),
    ) {
        for velocity in velocities {
            body.velocity = velocity.into();
            let (mut rect, target) = (body.rect(), body.position + body.velocity * DT);
            let way = |from: f32, to: f32| (i32::from(to > from) - i32::from(to < from), (to.floor() - from.floor()).abs() as i64);
            let ((sign_x, across), (sign_y, down)) = (way(body.position.x, target.x), way(body.position.y, target.y));
            let wall = creep(&grid, &mut rect, ivec2(sign_x, 0), across);
            let floor = creep(&grid, &mut rect, ivec2(0, if sign_y < 0 { -1 } else { 1 }), down);
            let contacts = body.move_and_collide(&grid, DT);
            prop_assert_eq!(body.rect(), rect);
            prop_assert!(!grid.overlaps(body.rect()));
            prop_assert_eq!(contacts, Contacts {
                left: wall && sign_x < 0,
                right: wall && sign_x > 0,
                ceiling: floor && sign_y < 0,
                ground: floor && sign_y >= 0,
            });
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_walk_at_any_speed_neither_enters_nor_crosses_a_solid(
        (grid, mut body) in scene(),
        velocities in prop::collection::vec((speed(), speed()), 60),
    ) {
        let open = reachable(&grid, body.rect());
        for velocity in velocities {
            body.velocity = velocity.into();
            body.walk(&grid, DT);
            prop_assert!(open.contains(&body.rect()), "{body:?}");
        }
    }
}

#[test]
fn nothing_snags_on_the_seams_of_a_floor_or_a_wall() {
    let grid = Grid::new(&["#         ", "#         ", "#         ", "#         ", "#=##==####"]);
    for speed in [7.0, 59.9, 60.0, 133.3] {
        let mut body = Body::new((8, 0), (6, 7));
        while !body.contacts.ground {
            body.velocity = vec2(-50.0, speed);
            let before = body.position.y;
            assert!(body.move_and_collide(&grid, DT).left);
            assert!(body.position.y > before || body.contacts.ground);
        }
        while body.position.x < 70.0 {
            body.velocity = vec2(speed, GRAVITY * DT);
            assert_eq!(body.move_and_collide(&grid, DT), Contacts { ground: true, ..Contacts::default() });
            assert_eq!(body.rect().bottom(), 32);
        }
    }
}

#[test]
fn a_body_fits_a_gap_of_its_own_size() {
    let grid = Grid::new(&["   ", "# #", "   ", "###"]);
    let mut body = Body { velocity: vec2(0.0, 5000.0), ..Body::new((8.9, 0.0), (8, 8)) };
    body.move_and_collide(&grid, DT);
    assert_eq!(body.rect(), IRect::new(8, 16, 8, 8));
}

#[test]
fn a_fast_body_stops_at_a_wall_one_pixel_thick() {
    for speed in [6_000.0, 1e9, f32::MAX, f32::INFINITY] {
        let mut body = Body { velocity: vec2(speed, 0.0), ..Body::new((0, 0), (2, 2)) };
        assert!(body.move_and_collide(&IRect::new(50, -4, 1, 9), DT).right);
        assert_eq!((body.position.x, body.velocity.x), (48.0, 0.0));
    }
}

#[test]
fn wild_numbers_do_not_panic() {
    let grid = Grid { walls: Walls::SIDES, ..Grid::new(&["  ", "/#"]) };
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 3e9, -3e9, 0.0];
    for (position, speed) in wild.into_iter().flat_map(|position| wild.map(|speed| (position, speed))) {
        let start = Body { velocity: Vec2::splat(speed), ..Body::new(Vec2::splat(position), (4, 4)) };
        for mover in [Body::move_and_collide, Body::walk] {
            let mut body = start;
            mover(&mut body, &grid, DT);
            assert!(!body.position.y.is_nan());
        }
        grid.cast_ray(start.position, start.velocity);
    }
}

#[test]
fn only_the_chosen_edges_are_walls() {
    let grid = Grid { walls: Walls::SIDES, ..Grid::new(&["    "]) };
    let mut body = Body { velocity: vec2(1e5, -6000.0), ..Body::new((4, 0), (4, 4)) };
    assert_eq!(body.move_and_collide(&grid, DT), Contacts { right: true, ..Contacts::default() });
    body.velocity = vec2(-1e5, 12_000.0);
    assert_eq!(body.move_and_collide(&grid, DT), Contacts { left: true, ..Contacts::default() });
    assert_eq!(body.rect().x, 0);
    assert!(body.rect().y > grid.bounds().bottom());
}

#[test]
fn a_one_way_platform_is_entered_from_below_and_left_by_dropping() {
    let grid = Grid::new(&["  ", "  ", "==", "  ", "##"]);
    let mut body = Body { velocity: vec2(0.0, -260.0), ..Body::new((2, 26), (6, 6)) };
    let settle = |body: &mut Body| {
        while !body.walk(&grid, DT).ground {
            body.velocity.y += GRAVITY * DT;
        }
        body.rect().bottom()
    };
    assert_eq!(settle(&mut body), 16);
    assert!(body.drop_through(&grid));
    assert_eq!(settle(&mut body), 32);
    assert!(!body.drop_through(&grid));
    assert!(grid.supports((3, 16)) && !grid.blocks((3, 16, 1, 1)));
}

#[test]
fn a_walker_keeps_its_speed_and_its_footing_over_a_hill() {
    let grid = Grid::new(&["          ", "    /#\\   ", "   /###\\  ", "##########"]);
    for speed in [20.0f32, 95.0, 400.0, -20.0, -95.0, -400.0] {
        let mut body = Body::new((if speed > 0.0 { 1 } else { 73 }, 18), (6, 6));
        body.walk(&grid, DT);
        let mut highest = i32::MAX;
        for _ in 0..(66.0 / speed.abs() / DT) as i32 {
            body.velocity = vec2(speed, GRAVITY * DT);
            let expected = body.position.x + speed * DT;
            assert_eq!(body.walk(&grid, DT), Contacts { ground: true, ..Contacts::default() });
            assert_eq!(body.position.x, expected);
            highest = highest.min(body.rect().bottom());
        }
        assert_eq!(highest, 8);
    }
}

#[test]
fn a_walker_is_stopped_by_a_half_block_and_falls_off_one() {
    let grid = Grid::new(&["    ", "  _ ", "####"]);
    let mut body = Body { velocity: vec2(900.0, 0.0), ..Body::new((4, 10), (6, 6)) };
    assert!(body.walk(&grid, DT).right);
    let mut body = Body::new((23, 6), (6, 6));
    assert!(body.walk(&grid, DT).ground);
    body.velocity.x = 61.0;
    assert!(!body.walk(&grid, DT).ground);
}

#[test]
fn a_body_placed_a_little_into_the_floor_does_not_fall_through_and_can_jump_out() {
    let grid = Grid::new(&["  ", "##", "  "]);
    let mut body = Body { velocity: vec2(0.0, 600.0), ..Body::new((4, 5), (6, 6)) };
    assert!(body.move_and_collide(&grid, DT).ground);
    body.velocity.y = -600.0;
    body.move_and_collide(&grid, DT);
    assert!(!grid.overlaps(body.rect()));
}

#[test]
fn tile_shapes_survive_being_stored() {
    let slopes = [(0, 0), (0, 16), (254, 3)].map(|(left, right)| TileShape::Slope { left, right });
    for shape in [TileShape::Empty, TileShape::Solid, TileShape::OneWay].into_iter().chain(slopes) {
        assert_eq!(TileShape::from_bits(shape.to_bits()), shape);
    }
}
