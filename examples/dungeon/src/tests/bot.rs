//! A player made of code, which records `tests/playthrough.replay`.

extern crate std;

use minipixels::Setup;
use minipixels::prelude::*;

use crate::enemies::ENEMY;
use crate::props::GATE;
use crate::stage::Crypt;
use crate::{CONFIG, Dungeon, Screen};

const TICKS_PER_DECISION: u32 = 6;
const MAX_DECISIONS: u32 = 2000;
const FIRING_RANGE: f32 = 110.0;
const SAFE_DISTANCE: f32 = 30.0;
const LOOK_AHEAD_SECONDS: f32 = 0.2;
const STRIDE: f32 = 10.0;

fn is_open(world: &Crypt, area: IRect) -> bool {
    !world.blocks(area) && world.state.rooms.map.touching("lava", area).is_none()
}

/// The middle of the next cell on the shortest way to `goal`.
fn waypoint(world: &Crypt, goal: Vec2) -> Vec2 {
    let rooms = &world.state.rooms;
    let (map, start) = (&rooms.map, rooms.map.cell_at(world.state.wizard));
    let mut cells = vec![map.cell_at(goal)];
    let mut next = 0;
    while let Some(&cell) = cells.get(next).filter(|&&cell| cell != start) {
        for neighbor in [ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)].map(|step| cell + step) {
            let area = map.cell_rect(neighbor);
            if neighbor == start {
                return map.cell_rect(cell).center().into();
            }
            if rooms.bounds().overlaps(area) && is_open(world, area) && !cells.contains(&neighbor) {
                cells.push(neighbor);
            }
        }
        next += 1;
    }
    goal
}

fn nearest(points: impl Iterator<Item = Vec2>, to: Vec2) -> Option<Vec2> {
    points.min_by_key(|point| point.distance(to) as i32)
}

/// Where to go, and what to shoot at.
fn plan(world: &Crypt) -> (Vec2, Option<Vec2>) {
    let (here, rooms) = (world.state.wizard, &world.state.rooms);
    let centers = |filter: Filter| world.iter().filter(move |entity| entity.is(filter)).map(|entity| entity.center());
    if let Some(enemy) = nearest(centers(ENEMY.into()), here) {
        let has_shot = enemy.distance(here) < FIRING_RANGE && rooms.map.cast_ray(here, enemy).is_none();
        return if has_shot { (here, Some(enemy)) } else { (waypoint(world, enemy), None) };
    }
    let Some(next) = rooms.room().level.next() else { return (here, None) };
    let beyond = next.room().bounds.center().into();
    let gate = nearest(centers((&GATE).into()), beyond).expect("a gate to the next room");
    let is_in_gate = rooms.map.cell_at(here) == rooms.map.cell_at(gate);
    (if is_in_gate { beyond } else { waypoint(world, gate) }, None)
}

/// The step that best trades nearing `goal` against danger.
fn heading(world: &Crypt, goal: Vec2) -> IVec2 {
    let cost = |step: &IVec2| {
        let there = world.state.wizard + step.to_vec2().normalized() * STRIDE;
        let threats = world.iter().filter(|entity| entity.is(Flags::DEADLY));
        let distances = threats.map(|threat| (threat.center() + threat.velocity * LOOK_AHEAD_SECONDS).distance(there));
        let danger: f32 = distances.map(|distance| (SAFE_DISTANCE - distance).max(0.0)).sum();
        (!is_open(world, IRect::at(there, IVec2::ONE).grown(2)), (there.distance(goal) + 4.0 * danger) as i32)
    };
    (0..9).map(|index| ivec2(index % 3 - 1, index / 3 - 1)).min_by_key(cost).expect("nine steps")
}

/// Plays until `is_done`, or gives up after a few minutes of game time.
pub fn play(harness: &mut Harness<Dungeon>, is_done: impl Fn(&Dungeon) -> bool) {
    for _ in 0..MAX_DECISIONS {
        if is_done(harness.game()) {
            break;
        }
        let world = &harness.game().stage.world;
        let (goal, target) = plan(world);
        let (step, pointer) = (heading(world, goal), target.map(|target| world.state.camera.to_screen(target)));
        if let Some(pointer) = pointer {
            harness.move_mouse(pointer);
        }
        harness.set(Action::Left, step.x < 0).set(Action::Right, step.x > 0);
        harness.set(Action::Up, step.y < 0).set(Action::Down, step.y > 0);
        harness.set(Action::Fire, target.is_some()).step(TICKS_PER_DECISION);
    }
}

#[test]
#[ignore = "rewrites tests/playthrough.replay"]
fn record_a_playthrough() {
    let winner = (0..20).find_map(|seed| {
        let mut harness = Harness::with_setup(CONFIG, Dungeon::new(), Setup { seed, ..Setup::default() });
        super::descend(harness.record());
        play(&mut harness, |game| game.scenes.current() == Screen::Result);
        let state = harness.game().stage.state();
        println!("seed {seed}: {} points, {} hearts, {:?}", state.score, state.hearts, state.rooms.room().level);
        state.has_won.then(|| harness.step(2).recording().to_string())
    });
    std::fs::write("tests/playthrough.replay", winner.expect("a winning seed")).expect("a writable replay");
}
