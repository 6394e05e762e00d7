//! Hearts, lives, coins, the time and the level's name.

use minipixels::prelude::*;

use crate::assets;
use crate::fox::HEARTS;
use crate::stage::{SCREEN, State};

pub const INK: Color = Color::hex(0x22162B);
pub const TEXT: TextStyle = TextStyle::new(Color::hex(0xFFF8EA)).outline(INK);
pub const HEADING: TextStyle = TEXT.color(Color::hex(0xFFDC52)).scale(2).centered();
const COIN: Sprite = assets::ITEMS.frame(0);
const FULL_HEART: Sprite = assets::ITEMS.frame(4);
const EMPTY_HEART: Sprite = assets::ITEMS.frame(5);
const FACE: Sprite = assets::ITEMS.frame(9);
const TICKS_IN_SECOND: u32 = 60;
const BANNER_TICKS: u32 = 150;
const BANNER_FADE_TICKS: f32 = 30.0;

pub fn draw(state: &State, canvas: &mut Canvas) {
    for heart in 0..HEARTS {
        canvas.sprite(if heart < state.fox.hearts { FULL_HEART } else { EMPTY_HEART }, (2 + 13 * heart as i32, 2));
    }
    canvas.sprite(FACE, (52, 3));
    canvas.text(state.tally.lives, (70, 7), TEXT);
    canvas.sprite(COIN, (88, 2));
    canvas.text(state.tally.coins, (104, 7), TEXT);
    canvas.text(time(state.tally.ticks), (SCREEN.x - 6, 7), TEXT.right());
    if state.clock < BANNER_TICKS {
        let opacity = ((BANNER_TICKS - state.clock) as f32 / BANNER_FADE_TICKS).min(1.0);
        canvas.text(state.level.name(), (SCREEN.x / 2, 44), HEADING.opacity(opacity));
    }
}

/// As minutes and seconds.
pub fn time(ticks: u32) -> Label {
    let seconds = ticks / TICKS_IN_SECOND;
    label!(seconds / 60, ":", Label::padded(seconds % 60, 2))
}
