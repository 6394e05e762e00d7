//! Each level's backdrop, props, weather and song.

use minipixels::prelude::*;

use crate::stage::State;
use crate::{assets, effects};

/// Particles a second.
pub const WEATHER_RATE: f32 = 24.0;
/// How much of the camera's movement each frame of a backdrop follows, from the sky to the nearest band.
const DEPTHS: [f32; 4] = [0.0, 0.1, 0.25, 0.5];
/// The same for moving up and down, as a part of that.
const VERTICAL_DEPTH: f32 = 0.6;
/// Each level has a row of `tiles.png`, and a row of `props.png`: two large props, then two small ones.
const PROPS_IN_ROW: usize = 4;
const PROPS: Sheet = assets::PROPS.pivot(24, 56);
/// The tiles of a row that are the middle of the ground's surface.
const SURFACE: u32 = 2;
const SURFACE_ALTERNATIVE: u32 = 3;

pub struct Look {
    backdrop: Sheet<'static>,
    pub weather: &'static ParticleStyle,
    pub song: Sound,
}

static LOOKS: [Look; 3] = [
    Look { backdrop: assets::MEADOW, weather: &effects::PETALS, song: assets::MEADOW_SONG },
    Look { backdrop: assets::CANYON, weather: &effects::EMBERS, song: assets::CANYON_SONG },
    Look { backdrop: assets::PEAKS, weather: &effects::SNOW, song: assets::PEAKS_SONG },
];

pub fn look(level: Level) -> &'static Look {
    &LOOKS[level.index() % LOOKS.len()]
}

pub fn draw_backdrop(state: &State, canvas: &mut Canvas) {
    // The bands rest on the bottom of the screen while the camera is at its lowest.
    let lowest = (state.map.bounds().bottom() - canvas.height()) as f32;
    for (frame, depth) in DEPTHS.into_iter().enumerate() {
        let rise = depth * VERTICAL_DEPTH;
        let band = Parallax::new(look(state.level).backdrop.frame(frame), depth, rise);
        band.at(0.0, lowest * rise + depth).draw(canvas, &state.camera);
    }
}

/// Trees and the like grow on the ground by rule, so that levels need not place them.
pub fn draw_props(state: &State, canvas: &mut Canvas) {
    let (map, area) = (&state.map, canvas.visible().grown(PROPS.frame_size().y));
    let (first, last) = (map.cell_at(area.position()), map.cell_at(area.position() + area.size()));
    let tiles_in_row = assets::TILES.columns() as u32;
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let id = map.tile((x, y)).id();
            let luck = Rng::new((x * 31 + y) as u64).range(0..8usize);
            let prop = match (id % tiles_in_row, luck) {
                (SURFACE_ALTERNATIVE, 0..2) => luck,
                (SURFACE, 2..4) => luck,
                _ => continue,
            };
            let cell = map.cell_rect((x, y));
            canvas
                .sprite(PROPS.frame((id / tiles_in_row) as usize * PROPS_IN_ROW + prop), (cell.center().x, cell.y + 1));
        }
    }
}
