//! Finds a new playthrough after a change to the map or the physics.

use minipixels::prelude::*;

use super::std;
use crate::progress::Prize;
use crate::room::{SIZE, TILE};
use crate::{Phase, State, levels};

/// The rooms that hold a prize, as column and row, in the order to take them. The last has the nest.
#[rustfmt::skip]
const ROUTE: [(i32, i32); 35] = [
    (1, 3), (2, 3), (0, 2), (4, 2), (5, 2), (6, 3), (5, 3), (4, 3),
    (5, 4), (6, 4), (6, 5), (5, 5), (3, 5), (2, 5), (1, 5), (0, 5), (0, 4), (1, 4), (2, 4), (3, 4), (3, 3), (3, 2),
    (2, 1), (1, 1), (0, 1), (0, 0), (1, 0), (2, 0), (4, 1), (5, 1), (6, 1), (6, 0), (5, 0), (4, 0), (3, 0),
];
/// About as fast as a hand taps.
const TICKS_IN_MOVE: u32 = 9;
/// More than the steps between any two prizes.
const LEG_LENGTH: u32 = 10_000;

/// The way to one prize.
struct Leg {
    room: usize,
    /// From each open cell.
    steps: BTreeMap<(i32, i32), u32>,
}

fn leg(room: (i32, i32), can_dash: bool) -> Leg {
    let objects = levels::WORLD.screen_at(IVec2::from(room) * SIZE, SIZE).unwrap().objects();
    let goal = objects.into_iter().find(|object| ["star", "key", "feather", "nest"].contains(&object.kind())).unwrap();
    let (grid, goal) = (levels::WORLD.grid(), goal.position() / TILE);
    let is_open = |cell: IVec2| match levels::ALL.tile_info(grid.tile(cell)).kind() {
        "" => grid.tile(cell).is_empty() && IRect::at(IVec2::ZERO, grid.size()).contains(cell),
        "cracked" => can_dash,
        kind => kind != "thorns" && kind != "spitter",
    };
    let (mut steps, mut queue) = (BTreeMap::new(), VecDeque::from([(goal, 0)]));
    while let Some((cell, count)) = queue.pop_front() {
        if is_open(cell) && !steps.contains_key(&(cell.x, cell.y)) {
            steps.insert((cell.x, cell.y), count);
            queue.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| (cell + IVec2::from(step), count + 1)));
        }
    }
    Leg { room: (room.1 * 7 + room.0) as usize, steps }
}

fn distance(state: &State, legs: &[Leg]) -> Option<u32> {
    let is_done = |leg: &Leg| {
        [Prize::Star, Prize::Key, Prize::Feather].iter().any(|&prize| state.progress.has_won(prize, leg.room))
    };
    let next = legs.iter().position(|leg| !is_done(leg))?;
    let (cell, left) = (state.pip.rect.center() / TILE, (legs.len() - next) as u32);
    match state.phase {
        Phase::Flying => Some(left * LEG_LENGTH + legs[next].steps.get(&(cell.x, cell.y))?),
        Phase::Home if left == 1 => Some(0),
        _ => None,
    }
}

#[test]
#[ignore = "rewrites tests/playthrough.replay"]
fn find_a_playthrough() {
    let feather = ROUTE.iter().position(|&room| room == (0, 5)).unwrap();
    let legs: Vec<Leg> = ROUTE.iter().enumerate().map(|(index, &room)| leg(room, index > feather)).collect();
    let presses = [None, Some(Action::Jump), Some(Action::Fire)];
    let moves: Vec<_> = presses.iter().flat_map(|&press| [0, -1, 1].map(|steering| (press, steering))).collect();

    let mut start = super::title();
    start.record().step(90).tap(Action::Jump);
    let mut nearest = u32::MAX;
    let winner = start.search(
        &moves,
        |harness, &(press, steering)| {
            harness.set(Action::Left, steering < 0).set(Action::Right, steering > 0);
            match press {
                Some(action) => harness.tap(action).step(TICKS_IN_MOVE - 1),
                None => harness.step(TICKS_IN_MOVE),
            };
        },
        |game| {
            let (state, pip) = (&game.world.state, game.world.find(&crate::pip::PIP)?);
            let (distance, place) = (distance(state, &legs)?, pip.rect().position() / 4);
            if distance < nearest {
                nearest = distance;
                println!("{} prizes to go; Pip is at {:?}", distance / LEG_LENGTH, state.pip.rect.center() / TILE);
            }
            let moment = state.clock / TICKS_IN_MOVE / 4 % 4;
            Some((distance, (distance, place.x, place.y, pip.velocity.y as i32 / 60, moment)))
        },
    );
    let mut winner = winner.expect("no way home");
    winner.release(Action::Left).release(Action::Right).step(120);
    std::fs::write("tests/playthrough.replay", winner.recording().to_string()).unwrap();
}
