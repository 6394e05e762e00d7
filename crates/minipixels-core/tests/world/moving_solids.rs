//! Solid entities that carry and push.

use minipixels_core::math::{IRect, Vec2, vec2};
use minipixels_core::world::{self, EntityId, Flags, Walls};
use proptest::prelude::*;

use crate::DT;
use crate::common::seeded;
use crate::grid::Grid;

/// The data is whether a body has been crushed.
type World = world::World<Grid, bool, f32>;
type Template = world::Template<Grid, bool, f32>;

static BLOCK: Template = Template::new("block").size(16, 8).flags(Flags::SOLID).step(|me, world, dt| {
    world.move_solid(me, me.position + me.velocity * *dt);
});
static BODY: Template = Template::new("body").size(6, 6).step(|me, world, dt| {
    me.data |= me.crushed;
    me.velocity.y += 900.0 * *dt;
    me.walk(world, *dt);
});

fn room(block: (f32, f32), body: (f32, f32)) -> (World, EntityId, EntityId) {
    let grid = Grid { walls: Walls::ALL, ..Grid::new(&["            "; 10]) };
    let mut world = World::new(grid).terrain(|grid| grid);
    let body = world.spawn(&BODY, body).unwrap().id();
    let block = world.spawn(&BLOCK, block).unwrap().id();
    world.update(&mut { DT });
    (world, block, body)
}

fn run(world: &mut World, block: EntityId, velocity: Vec2, ticks: u32) {
    world.get_mut(block).unwrap().velocity = velocity;
    (0..ticks).for_each(|_| world.update(&mut { DT }));
}

fn rect(world: &World, id: EntityId) -> IRect {
    world.get(id).unwrap().rect()
}

#[test]
fn a_rider_keeps_its_pixel_on_a_platform_that_moves_any_way() {
    for flags in [Flags::SOLID, Flags::ONE_WAY] {
        let (mut world, block, body) = room((40.3, 40.0), (44.6, 34.0));
        world.get_mut(block).unwrap().flags = flags;
        for tick in 0..400 {
            run(&mut world, block, vec2((tick as f32 * 0.11).cos() * 130.0, (tick as f32 * 0.3).cos() * 400.0), 1);
            assert_eq!(rect(&world, body), IRect::at(rect(&world, block).position(), (6, 6)).moved((4, -6)));
            assert!(world.get(body).unwrap().contacts.ground);
        }
    }
}

#[test]
fn a_block_pushes_a_body_to_the_wall_and_reports_the_crush() {
    let (mut world, block, body) = room((10.0, 72.0), (40.0, 74.0));
    run(&mut world, block, vec2(60.0, 0.0), 30);
    assert_eq!((rect(&world, body).x, world.get(body).unwrap().data), (rect(&world, block).right(), false));
    run(&mut world, block, vec2(1e6, 0.0), 2);
    assert_eq!((rect(&world, block).right(), rect(&world, body).right()), (90, 96));
    assert!(world.get(body).unwrap().data);
}

#[test]
fn a_one_way_lift_neither_pushes_sideways_nor_crushes() {
    let (mut world, lift, body) = room((10.0, 72.0), (40.0, 74.0));
    world.get_mut(lift).unwrap().flags = Flags::ONE_WAY;
    run(&mut world, lift, vec2(60.0, 0.0), 60);
    assert_eq!(rect(&world, body).x, 40);

    let (mut world, lift, body) = room((40.0, 20.0), (44.0, 14.0));
    world.get_mut(lift).unwrap().flags = Flags::ONE_WAY;
    run(&mut world, lift, vec2(0.0, -60.0), 60);
    assert!(rect(&world, lift).y < 0 && !world.get(body).unwrap().data);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn moving_solids_never_leave_a_body_inside_anything(
        mut grid in Grid::arbitrary(b"                    #=/\\_"),
        moves in prop::collection::vec([(0.0f32..80.0, 0.0f32..72.0), (0.0f32..80.0, 0.0f32..72.0)], 40),
        run_speed in -200.0f32..200.0,
    ) {
        grid.rows[0].fill(b' ');
        let origin = grid.origin.to_vec2();
        let mut world = World::new(grid).terrain(|grid| grid);
        let bodies = [0.0, 30.5, 70.0].map(|x| world.spawn(&BODY, origin + vec2(x, 0.0)).unwrap().id());
        let blocks = [10.0, 50.0].map(|x| world.spawn(&BLOCK, origin + vec2(x, 30.0)).unwrap().id());
        for targets in moves {
            for (block, target) in blocks.into_iter().zip(targets) {
                let block = world.get_mut(block).unwrap();
                block.velocity = (origin + Vec2::from(target) - block.position) / DT;
            }
            world.get_mut(bodies[0]).unwrap().velocity.x = run_speed;
            world.update(&mut { DT });
            for body in bodies.map(|body| rect(&world, body)) {
                prop_assert!(!world.state.overlaps(body));
                prop_assert!(blocks.iter().all(|&block| !rect(&world, block).overlaps(body)));
            }
        }
    }
}
