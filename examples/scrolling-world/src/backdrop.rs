//! The bands behind the map. The further away one is, the less it moves.

use minipixels::prelude::*;

use crate::assets;

/// Pixels a second.
const WIND: f32 = -3.0;

const SKY: Parallax = Parallax::new(assets::SKY, 0.0, 0.0);
const CLOUDS: Parallax = Parallax::new(assets::CLOUDS, 0.05, 0.02).at(0.0, 6.0);
const LAND: [Parallax; 3] = [
    Parallax::new(assets::MOUNTAINS, 0.1, 0.06).at(0.0, 50.0),
    Parallax::new(assets::HILLS, 0.25, 0.15).at(0.0, 88.0),
    Parallax::new(assets::FOREST, 0.5, 0.3).at(0.0, 118.0),
];

pub fn draw(canvas: &mut Canvas, camera: &Camera, seconds: f32) {
    SKY.draw(canvas, camera);
    CLOUDS.shifted(WIND * seconds).draw(canvas, camera);
    for band in &LAND {
        band.draw(canvas, camera);
    }
}
