//! The map is seven screens wide and six high, with two rows of screens to a world.

use minipixels::map::Grid;
use minipixels::prelude::*;

use crate::{Stage, assets, effects, levels};

pub const TILE: i32 = 12;
pub const CELLS: IVec2 = ivec2(20, 12);
pub const SIZE: IVec2 = ivec2(CELLS.x * TILE, CELLS.y * TILE);
/// Where Pip has landed.
pub const START: IVec2 = ivec2(9 * TILE, 45 * TILE);
const ROOMS_ACROSS: i32 = 7;
const ROOMS_DOWN: i32 = 6;
pub const ROOMS: usize = (ROOMS_ACROSS * ROOMS_DOWN) as usize;
const ROOMS_IN_WORLD: usize = 14;
const MAP_CELLS: IVec2 = ivec2(ROOMS_ACROSS * CELLS.x, ROOMS_DOWN * CELLS.y);
static SONGS: [Sound; 3] = [assets::CITADEL, assets::MOSSWOOD, assets::CAVES];
const ROCK: Tile = Tile::new(1);

/// The room on show, and the rock of the whole map.
#[derive(Clone)]
pub struct Screen {
    pub bounds: IRect,
    /// Counted row by row from the top left, like the lines of `room-names.txt`.
    pub number: usize,
    /// 0 is the citadel, 1 the wood and 2 the caves.
    pub world: usize,
    grid: Grid,
}

impl Screen {
    pub fn new() -> Self {
        Self { bounds: IRect::default(), number: 0, world: 0, grid: levels::WORLD.grid() }
    }

    pub fn tile(&self, cell: IVec2) -> Tile {
        self.grid.tile(cell)
    }

    /// There is rock all around the map, too.
    pub fn is_rock(&self, cell: IVec2) -> bool {
        let is_outside = cell.x as u32 >= MAP_CELLS.x as u32 || cell.y as u32 >= MAP_CELLS.y as u32;
        is_outside || self.tile(cell) == ROCK
    }
}

impl Solids for Screen {
    fn each_solid(&self, area: IRect, visit: &mut dyn FnMut(Solid)) {
        for y in area.y / TILE - 1..(area.y + area.h) / TILE + 1 {
            for x in area.x / TILE - 1..(area.x + area.w) / TILE + 1 {
                if self.is_rock(ivec2(x, y)) {
                    visit(Solid { rect: IRect::new(x * TILE, y * TILE, TILE, TILE), one_way: false });
                }
            }
        }
    }
}

#[inline(never)]
pub fn number_at(pixel: IVec2) -> usize {
    (pixel.y / SIZE.y * ROOMS_ACROSS + pixel.x / SIZE.x) as usize
}

/// Changes to the room around `pixel`: its entities, its name and its world's song.
pub fn enter(world: &mut Stage, pixel: IVec2, cx: &mut Context) {
    let Some(room) = levels::WORLD.screen_at(pixel, SIZE) else { return };
    let screen = &mut world.state.screen;
    screen.bounds = room.bounds;
    screen.number = number_at(pixel);
    screen.world = screen.number / ROOMS_IN_WORLD % SONGS.len();
    cx.audio.play_music(SONGS[screen.world]);
    world.enter(room.objects());
    world.spawn(&effects::MESSAGE, room.bounds.position());
}
