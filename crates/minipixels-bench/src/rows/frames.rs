//! Whole frames.

use minipixels_core::graphics::{Canvas, Color, Image, Sheet};
use minipixels_core::map::Map;
use minipixels_core::math::{IRect, IVec2, Rng};

use super::{LARGE, SMALL, art, place};
use crate::scene::{Alpha, Job, Operation, Scene};

const TILE: IVec2 = IVec2::splat(16);
/// Of the sheet's frames the first third are opaque tiles, the next cut-out tiles and the last creatures.
const GROUP: usize = 8;
const SKY: Color = Color::rgb(90, 140, 220);

pub fn rows(seed: u64) -> Vec<Scene> {
    let rng = &mut Rng::new(seed);
    let kind = |frame| if frame < GROUP { Alpha::Opaque } else { Alpha::Cutout };
    let frames: Vec<_> = (0..3 * GROUP).map(|frame| art::picture(rng, TILE, kind(frame))).collect();
    let mut strip = Canvas::new(TILE.x * frames.len() as i32, TILE.y);
    (0..).zip(&frames).for_each(|(index, frame)| strip.sprite(frame, (index * TILE.x, 0)));
    let sheet = Box::leak(Box::new(strip.into_image())).sprite().sheet(TILE.x, TILE.y);
    [SMALL, LARGE]
        .into_iter()
        .flat_map(|size| [level(rng, size, &frames, sheet), crowd(rng, size, &frames, sheet)])
        .collect()
}

fn creatures(rng: &mut Rng, size: IVec2, count: usize) -> Vec<(usize, IVec2)> {
    (0..count).map(|_| (2 * GROUP + rng.range(0..GROUP), place(rng, size, TILE))).collect()
}

/// A full far layer, scattered scenery and ground, seen from somewhere off the tile grid.
fn level(rng: &mut Rng, size: IVec2, frames: &[Image], sheet: Sheet<'static>) -> Scene {
    const CELLS: i32 = 256;
    let camera = IVec2::new(rng.range(0..400), rng.range(0..400)) * 4;
    let mut map = Map::new(CELLS, CELLS, sheet);
    let mut operations = Vec::new();
    for (name, quarters, share, opaque_share) in [("far", 1, 1.0, 1.0), ("near", 2, 0.3, 0.0), ("front", 4, 0.35, 0.8)]
    {
        // Parallax is measured from the view's centre.
        let center = camera + size / 2;
        let scroll = camera - center * (4 - quarters) / 4;
        let layer = map.add_layer(name);
        let lead = (size / 2) * (4 - quarters) / 4;
        layer.set_parallax((quarters as f32 / 4.0, quarters as f32 / 4.0)).set_offset(-lead - TILE);
        for cell in (0..CELLS * CELLS).map(|index| IVec2::new(index % CELLS, index / CELLS)) {
            if rng.chance(share) {
                let frame = rng.range(0..GROUP) + if rng.chance(opaque_share) { 0 } else { GROUP };
                layer.set_tile(cell, frame as u32 + 1);
                let at = cell * TILE - lead - TILE - scroll;
                if IRect::at(at, TILE).overlaps(IRect::at((0, 0), size)) {
                    operations.push(Operation::Sprite(frame, at));
                }
            }
        }
    }
    let creatures = creatures(rng, size, 200);
    operations.extend(creatures.iter().map(|&(frame, at)| Operation::Sprite(frame, at)));
    let name = format!("Three-layer map and 200 sprites, {}x{}", size.x, size.y);
    Scene::new(name, Job::new(size, frames.to_vec(), operations), move |canvas| {
        map.draw(&mut canvas.view(camera));
        creatures.iter().for_each(|&(frame, at)| canvas.sprite(sheet.frame(frame), at));
    })
    .whole()
}

/// One frame of sprites bouncing about. Moving them is the game's work, and is the same for every side.
fn crowd(rng: &mut Rng, size: IVec2, frames: &[Image], sheet: Sheet<'static>) -> Scene {
    let creatures = creatures(rng, size, 10_000);
    let sprites = creatures.iter().map(|&(frame, at)| Operation::Sprite(frame, at));
    let job = Job::new(size, frames.to_vec(), [Operation::Clear(SKY)].into_iter().chain(sprites));
    Scene::new(format!("10,000 sprites, {}x{}", size.x, size.y), job, move |canvas| {
        canvas.clear(SKY);
        creatures.iter().for_each(|&(frame, at)| canvas.sprite(sheet.frame(frame), at));
    })
    .whole()
}
