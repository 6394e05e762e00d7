//! Backdrops, and rock whose edges and plants follow from the map by rule.

use minipixels::prelude::*;

use crate::room::{CELLS, SIZE, Screen, TILE};
use crate::{State, assets};

const BACKDROP_WIDTH: i32 = assets::BACKDROPS.frame_size().x;
const MOTES: u32 = 24;
const MOTE_FRAME: usize = 27;

/// Each world has two rows of tiles in `terrain.png`. On the left is a lump of rock, which is drawn in quarter tiles.
const QUARTERS: Sheet = assets::TERRAIN.sheet(TILE / 2, TILE / 2);
const TILES: Sheet = assets::TERRAIN.sheet(TILE, TILE);
const FLOOR_PLANTS: usize = 2;
const CEILING_PLANT: usize = 4;
const BURIED_PLAIN: usize = 7;
const BURIED_PEBBLES: usize = 8;
const BURIED_TREASURE: usize = 9;

#[inline(never)]
pub fn draw_frame(sheet: &Sheet, frame: usize, place: IVec2, canvas: &mut Canvas) {
    canvas.sprite(sheet.frame(frame), place);
}

pub fn draw_backdrop(state: &State, canvas: &mut Canvas) {
    // It shifts a little from room to room, as distant things do.
    let shift = state.screen.number as i32 * 23 % BACKDROP_WIDTH;
    for copy in 0..SIZE.x / BACKDROP_WIDTH + 1 {
        draw_frame(&assets::BACKDROPS, state.screen.world, ivec2(copy * BACKDROP_WIDTH - shift, 0), canvas);
    }
    for mote in 0..MOTES {
        let drift = state.clock * (mote % 4 + 2) / 32;
        let (x, y) = ((mote * mote * 37 + drift) % SIZE.x as u32, (mote * 59 + drift / 2) % SIZE.y as u32);
        draw_frame(&assets::THINGS, MOTE_FRAME, ivec2(x as i32, y as i32), canvas);
    }
}

#[inline(never)]
pub fn draw_rock(screen: &Screen, canvas: &mut Canvas) {
    for index in 0..CELLS.x * CELLS.y {
        let cell = ivec2(screen.bounds.x / TILE + index % CELLS.x, screen.bounds.y / TILE + index / CELLS.x);
        let is_rock = |x, y| screen.is_rock(cell + ivec2(x, y));
        // From 0 to 10, and the same on every visit.
        let luck = ((cell.x * (cell.x * 7 + cell.y) + cell.y * 13) as u32 % 11) as usize;
        let frame = if is_rock(0, 0) {
            if draw_edges(screen, cell, canvas) {
                continue;
            }
            match luck {
                0 => BURIED_TREASURE,
                1..5 => BURIED_PEBBLES,
                _ => BURIED_PLAIN,
            }
        } else if luck > 4 || !screen.tile(cell).is_empty() {
            continue;
        } else if is_rock(0, 1) {
            FLOOR_PLANTS + luck % 2
        } else if is_rock(0, -1) && luck < 3 && cell.y > 0 {
            CEILING_PLANT
        } else {
            continue;
        };
        draw_frame(&TILES, screen.world * 2 * TILES.columns() + frame, cell * TILE, canvas);
    }
}

/// Draws each quarter of a cell of rock from the lump's edge if it faces the air there, and else from its middle.
/// Returns whether any does.
#[inline(never)]
fn draw_edges(screen: &Screen, cell: IVec2, canvas: &mut Canvas) -> bool {
    let mut faces_air = false;
    for quarter in 0..4 {
        let half = ivec2(quarter % 2, quarter / 2);
        let mut pick = |side: i32, beside: IVec2| {
            let is_open = !screen.is_rock(cell + beside);
            faces_air |= is_open;
            (if is_open { 3 * side } else { 2 - side }) as usize
        };
        let (column, row) = (pick(half.x, ivec2(2 * half.x - 1, 0)), pick(half.y, ivec2(0, 2 * half.y - 1)));
        let frame = (screen.world * 4 + row) * QUARTERS.columns() + column;
        draw_frame(&QUARTERS, frame, cell * TILE + half * (TILE / 2), canvas);
    }
    faces_air
}
