//! Hearts, the score, the room's name and the king's health.

use minipixels::prelude::*;

use crate::assets;
use crate::enemies::{KING, KING_HEALTH};
use crate::look::{BLOOD, EMBER, GOLD, INK, MIDDLE, SCREEN, TEXT};
use crate::stage::Stage;
use crate::wizard::MAX_HEARTS;

const MARGIN: i32 = 4;
const HEART_SPACING: i32 = 10;
const SCORE_DIGITS: u8 = 5;
const ROOM_TITLE_TICKS: u32 = 150;
const BOTTOM_LINE: i32 = SCREEN.h - 11;
const KING_BAR: IRect = IRect::new(MIDDLE - 48, 6, 96, 4);

pub fn draw(stage: &Stage, canvas: &mut Canvas) {
    let state = stage.state();
    for index in 0..MAX_HEARTS {
        let clip = if index < state.hearts { assets::HEART_BEAT } else { assets::HEART_EMPTY };
        canvas.sprite(assets::HEART.frame(clip.frame_at(0.0)), (MARGIN + index as i32 * HEART_SPACING, 2));
    }
    canvas.text(Label::padded(state.score, SCORE_DIGITS), (SCREEN.w - MARGIN, 3), TEXT.color(GOLD).right());

    if stage.ticks_in_room < ROOM_TITLE_TICKS
        && let Some(title) = state.rooms.room().level.properties().text("title")
    {
        canvas.text(title, (MIDDLE, BOTTOM_LINE), TEXT.centered());
    }
    if let Some(king) = stage.world.find(&KING) {
        let left = IRect { w: KING_BAR.w * king.data.health as i32 / KING_HEALTH as i32, ..KING_BAR };
        canvas.fill_rect(KING_BAR.grown(2), INK);
        canvas.rect(KING_BAR.grown(1), GOLD);
        canvas.fill_rect(left, BLOOD);
        canvas.fill_rect(IRect { h: 1, ..left }, EMBER);
    }
}
