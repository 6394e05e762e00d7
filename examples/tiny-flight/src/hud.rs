//! The title, the tally and the ending.

use minipixels::prelude::*;

use crate::progress::Prize;
use crate::scenery::draw_frame;
use crate::{Phase, State, assets, room};

pub const STARS: u32 = 29;
const PAPER: Color = Color::hex(0xFFF6E0);
const INK: Color = Color::hex(0x1B1427);
const TICKS_IN_SECOND: u32 = 60;
const STAR_ICON: usize = 7;
const KEY_ICON: usize = 6;
/// A number follows each of these.
static ENDING: [&str; 6] = ["Home at last!\n\nTime ", ":", "", "\nDeaths ", "\nStars ", " of "];
const LOGO: Sheet = assets::LOGO.sheet(assets::LOGO.width(), assets::LOGO.height());
const LOGO_PLACE: IVec2 = ivec2((room::SIZE.x - assets::LOGO.width()) / 2, 22);

pub fn draw(state: &State, canvas: &mut Canvas) {
    let progress = &state.progress;
    let mut text = Label::new();
    let place = match state.phase {
        Phase::Title => {
            draw_frame(&LOGO, 0, LOGO_PLACE, canvas);
            text.push(if progress.ticks == 0 { "Press SPACE to fly home" } else { "SPACE: fly on\nX: start over" });
            ivec2(room::SIZE.x / 2, 64)
        }
        Phase::Flying | Phase::Fallen => {
            draw_frame(&assets::THINGS, STAR_ICON, ivec2(2, 1), canvas);
            if progress.has_spare_key() {
                draw_frame(&assets::THINGS, KEY_ICON, ivec2(30, 1), canvas);
            }
            text.push(progress.count(Prize::Star));
            ivec2(22, 4)
        }
        Phase::Home => {
            let seconds = progress.ticks / TICKS_IN_SECOND;
            let stars = progress.count(Prize::Star);
            let numbers = [seconds / 60, seconds % 60 / 10, seconds % 10, progress.deaths, stars, STARS];
            for (words, number) in ENDING.iter().zip(&numbers) {
                text.push(words);
                text.push(number);
            }
            ivec2(168, 22)
        }
    };
    write(text.as_bytes(), place, u8::MAX, canvas);
}

/// Centred text over eight dark copies of itself. `TextStyle::outline` is faster, but a kilobyte larger.
pub fn write(text: &[u8], place: IVec2, alpha: u8, canvas: &mut Canvas) {
    const LAYERS: [(i8, i8); 9] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1), (0, 0)];
    for &(x, y) in &LAYERS {
        let color = if (x, y) == (0, 0) { PAPER } else { INK };
        canvas.text(text, place + ivec2(x.into(), y.into()), TextStyle::new(color.with_alpha(alpha)).centered());
    }
}
