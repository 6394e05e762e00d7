//! The title, the tally and the ending.

use minipixels::prelude::*;

use crate::progress::Prize;
use crate::{Phase, State, assets, room};

pub const STARS: u32 = 29;
pub const TEXT: TextStyle = TextStyle::new(Color::hex(0xFFF6E0)).centered().outline(Color::hex(0x1B1427));
const TICKS_IN_SECOND: u64 = 60;
const STAR_ICON: Sprite = assets::THINGS.frame(7);
const KEY_ICON: Sprite = assets::THINGS.frame(6);

pub fn draw(state: &State, canvas: &mut Canvas) {
    let progress = &state.progress;
    let stars = progress.count(Prize::Star);
    match state.phase {
        Phase::Title => {
            canvas.sprite(assets::LOGO, ((room::SIZE.x - assets::LOGO.width()) / 2, 22));
            let prompt = if progress.ticks == 0 { "Press SPACE to fly home" } else { "SPACE: fly on\nX: start over" };
            write(prompt.as_bytes(), (room::SIZE.x / 2, 64), canvas);
        }
        Phase::Flying | Phase::Fallen => {
            canvas.sprite(STAR_ICON, (2, 1));
            write(label!(stars).as_bytes(), (22, 4), canvas);
            if progress.has_spare_key() {
                canvas.sprite(KEY_ICON, (30, 1));
            }
        }
        Phase::Home => {
            let seconds = (progress.ticks / TICKS_IN_SECOND) as u32;
            let (minutes, seconds) = (seconds / 60, Label::padded(seconds % 60, 2));
            let deaths = progress.deaths as u32;
            let tally = label!(
                "Home at last!\n\nTime ",
                minutes,
                ":",
                seconds,
                "\nDeaths ",
                deaths,
                "\nStars ",
                stars,
                "/",
                STARS
            );
            write(tally.as_bytes(), (168, 28), canvas);
        }
    }
}

fn write(text: &[u8], place: (i32, i32), canvas: &mut Canvas) {
    canvas.text(text, place, TEXT);
}
