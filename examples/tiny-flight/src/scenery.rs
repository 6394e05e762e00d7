//! Backdrops, and rock whose edges and plants follow from the map by rule.

use minipixels::prelude::*;

use crate::room::{SIZE, Screen, TILE};
use crate::{State, assets};

/// The colours and the song of one world.
pub struct Look {
    zenith: Color,
    horizon: Color,
    /// What the ridges darken towards as they come nearer.
    shade: Color,
    /// Of the sun and the drifting motes.
    glow: Color,
    pub song: Sound,
}

const fn look(colors: [u32; 4], song: Sound) -> Look {
    let [zenith, horizon, shade, glow] = colors;
    Look { zenith: Color::hex(zenith), horizon: Color::hex(horizon), shade: Color::hex(shade), glow: Color::hex(glow), song }
}

pub static LOOKS: [Look; 3] = [
    look([0x4B3484, 0xFFB877, 0x8A4484, 0xFFE8B0], assets::CITADEL),
    look([0x4F9FB0, 0xE0F2C0, 0x2F6F78, 0xF8FCD8], assets::MOSSWOOD),
    look([0x0E1A30, 0x2A7C8C, 0x122444, 0x58B8B8], assets::CAVES),
];

const CAVES: usize = 2;
const SKY_BANDS: i32 = 9;
const SUN: Sprite = assets::SCENERY.frame(3);
const RIDGES: i32 = 3;
const RIDGE: IVec2 = assets::SCENERY.frame_size();
const MOTES: u32 = 20;

/// Each world has two rows of tiles in `terrain.png`. On the left is a lump of rock, which is drawn in quarter tiles.
const QUARTERS: Sheet = assets::TERRAIN.sheet(TILE / 2, TILE / 2);
const TILES: Sheet = assets::TERRAIN.sheet(TILE, TILE);
const FLOOR_PLANTS: usize = 2;
const CEILING_PLANT: usize = 4;
const BURIED_PLAIN: usize = 7;
const BURIED_PEBBLES: usize = 8;
const BURIED_TREASURE: usize = 9;

pub fn draw_backdrop(state: &State, canvas: &mut Canvas) {
    let world = state.screen.world();
    let look = &LOOKS[world];
    for band in 0..SKY_BANDS {
        let color = look.zenith.lerp(look.horizon, band as f32 / (SKY_BANDS - 1) as f32);
        canvas.fill_rect((0, band * TILE, SIZE.x, SIZE.y), color);
    }
    if world != CAVES {
        canvas.sprite(SUN.tint(look.glow), (190 - state.screen.bounds.x / 10, 46));
    }
    for ridge in 1..RIDGES + 1 {
        let color = look.horizon.lerp(look.shade, ridge as f32 / (RIDGES + 1) as f32);
        // Nearer ridges shift further from room to room.
        let (mut x, y) = (-((state.screen.bounds.x / 14 + 23) * ridge % RIDGE.x), (ridge + 1) * 22);
        while x < SIZE.x {
            canvas.sprite(assets::SCENERY.frame(world).tint(color), (x, y));
            x += RIDGE.x;
        }
        canvas.fill_rect((0, y + RIDGE.y, SIZE.x, SIZE.y), color);
    }
    for mote in 0..MOTES {
        let drift = state.clock * (mote % 4 + 2) / 32;
        let (x, y) = ((mote * mote * 37 + drift) % SIZE.x as u32, (mote * 59 + drift / 2) % SIZE.y as u32);
        canvas.fill_rect((x as i32, y as i32, 1, 1), look.glow);
    }
}

pub fn draw_rock(screen: &Screen, canvas: &mut Canvas) {
    const CELLS: IVec2 = ivec2(SIZE.x / TILE, SIZE.y / TILE);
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
        canvas.sprite(TILES.frame(screen.world() * 2 * TILES.columns() + frame), cell * TILE);
    }
}

/// Draws each quarter of a cell of rock from the lump's edge if it faces the air there, and else from its middle.
/// Returns whether any does.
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
        let frame = (screen.world() * 4 + row) * QUARTERS.columns() + column;
        canvas.sprite(QUARTERS.frame(frame), cell * TILE + half * (TILE / 2));
    }
    faces_air
}
