//! Going from one room to the next.

use std::hint::black_box;

use minipixels_core::graphics::encode_image;
use minipixels_core::map::source::{Content, LayerSource, LevelSource, LevelsSource, ObjectSource, Solidity, TileRun};
use minipixels_core::map::{Level, Tile};
use minipixels_core::math::{IRect, IVec2, Rng};
use minipixels_core::world::{self, Flags, Rooms};

use crate::Table;

pub const TILE: i32 = 16;
const TILES: u32 = 64;
/// In cells.
const ROOM: IVec2 = IVec2::new(20, 12);
const OBJECTS_IN_ROOM: i32 = 20;

type World = world::World<(), (), f32>;
type Template = world::Template<(), (), f32>;

static BAT: Template = Template::new("bat").z(2);
static COIN: Template = Template::new("coin").z(1);
static SIGN: Template = Template::new("sign");
static KEY: Template = Template::new("key").flags(Flags::PERSISTENT);
static KINDS: [&Template; 4] = [&BAT, &COIN, &SIGN, &KEY];

/// A full backdrop, solid ground in one cell of eight, and as much decoration.
pub fn terrain_level(size: IVec2, rng: &mut Rng) -> LevelSource {
    let tile_size = IVec2::splat(TILE);
    let layer = |(one_in, solidity): (u32, Solidity)| {
        let tile = |_| if rng.bits().is_multiple_of(one_in) { Tile::new(1 + rng.bits() % TILES) } else { Tile::EMPTY };
        let cells = (0..size.x * size.y).map(tile).collect();
        LayerSource { cells, solidity, ..LayerSource::new("layer", Content::Tiles, size, tile_size) }
    };
    let layers = [(1, Solidity::None), (8, Solidity::All), (8, Solidity::None)].map(layer).into();
    LevelSource { size, tile_size, layers, ..LevelSource::default() }
}

/// A level with `count` objects of `kinds`.
fn furnished_level(size: IVec2, count: i32, kinds: &[&Template], rng: &mut Rng) -> LevelSource {
    let level = terrain_level(size, rng);
    let object = |id| {
        let cell = IVec2::new(rng.range(0..size.x), rng.range(0..size.y));
        let kind = kinds[rng.range(0..kinds.len())].kind().into();
        ObjectSource { id, kind, rect: IRect::at(cell * TILE, level.tile_size), ..ObjectSource::default() }
    };
    LevelSource { objects: (1..=count as u32).map(object).collect(), ..level }
}

/// Stores the levels as the importer does, and gives the last.
pub fn levels(levels: Vec<LevelSource>) -> Level {
    let (first, last) = (IRect::new(0, 0, TILE, TILE), levels.len() - 1);
    let runs = vec![TileRun { count: TILES, picture: Some(0), columns: TILES, first, ..TileRun::default() }];
    let picture = encode_image(TILES * TILE as u32, TILE as u32, &[]);
    LevelsSource { runs, levels, ..LevelsSource::default() }.leak(vec![picture]).get(last).expect("it is stored")
}

/// Goes to and fro between the room at `pixel` and the one to its left, and makes their entities.
fn pace(mut rooms: Rooms, pixel: IVec2) -> impl FnMut() {
    let (mut world, mut is_left) = (World::new(()).templates(&KINDS), false);
    rooms.follow(pixel);
    move || {
        is_left = !is_left;
        let room = rooms.follow(pixel - IVec2::new(if is_left { ROOM.x * TILE } else { 0 }, 0));
        world.enter(room.expect("that is another room").objects());
    }
}

pub fn changes(table: &Table) {
    table.row("Change rooms in a world of levels", "rooms", [9, 1024], |count, rng| {
        let room = |index| LevelSource {
            position: IVec2::new(index % count.isqrt(), index / count.isqrt()) * ROOM * TILE,
            ..furnished_level(ROOM, OBJECTS_IN_ROOM, &KINDS, rng)
        };
        let last = levels((0..count).map(room).collect());
        pace(Rooms::new(last), last.position())
    });
    table.row("Change screens in one level", "rooms", [9, 1024], |count, rng| {
        let level = levels(vec![furnished_level(ROOM * count.isqrt(), count * OBJECTS_IN_ROOM, &KINDS, rng)]);
        pace(Rooms::screens(level, ROOM * TILE), ROOM * TILE)
    });
    table.row("Load a level of three layers", "cells", [400, 1_000_000], |cells, rng| {
        let level = levels(vec![terrain_level(IVec2::splat(cells.isqrt()), rng)]);
        let mut map = level.load();
        move || black_box(&mut map).load(level)
    });
    for (job, kinds) in [("Enter a level", &KINDS[..3]), ("Enter a level again, all persistent", &KINDS[3..])] {
        table.row(job, "objects", [100, 10_000], |count, rng| {
            let level = levels(vec![furnished_level(ROOM * 30, count, kinds, rng)]);
            let mut world = World::with_capacity((), count as usize).templates(&KINDS);
            move || world.enter(level.objects())
        });
    }
}
