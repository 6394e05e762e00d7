//! The colours, text styles and particles, from the palette of the Aseprite files.

use minipixels::prelude::*;

use crate::assets;
use crate::stage::{Actor, Crypt};

pub const SCREEN: IRect = IRect::new(0, 0, 320, 180);
pub const MIDDLE: i32 = SCREEN.w / 2;

pub const INK: Color = Color::hex(0x140F1F);
pub const STONE: Color = Color::hex(0x5A5476);
pub const ASH: Color = Color::hex(0xB4B0C8);
pub const BONE: Color = Color::hex(0xF4EFE2);
pub const GOLD: Color = Color::hex(0xFFD166);
pub const EMBER: Color = Color::hex(0xF07D3A);
pub const BLOOD: Color = Color::hex(0xC23A48);
pub const WINE: Color = Color::hex(0x7C2444);
const FROST: Color = Color::hex(0x6CC8E0);

pub const TEXT: TextStyle = TextStyle::new(BONE).font(assets::CAPITALS).outline(INK);
pub const HEADING: TextStyle = TextStyle::new(GOLD).font(assets::CAPITALS).scale(2).centered().shadow(WINE);
pub const MENU: MenuStyle = MenuStyle {
    text: TextStyle::new(ASH).font(assets::CAPITALS),
    selected: BONE,
    highlight: WINE,
    accent: GOLD,
    dim: STONE,
    row_height: 12,
    ..MenuStyle::DEFAULT
};

const FIRE: &[Color] = &[BONE, GOLD, EMBER, BLOOD];
pub static TRAIL: ParticleStyle = ParticleStyle::new(FIRE).speed(2.0..14.0).life(0.12..0.3).area(3, 3).size(2, 1);
pub static SPARKS: ParticleStyle = ParticleStyle::new(FIRE).speed(30.0..100.0).life(0.15..0.4).drag(4.0).size(2, 1);
pub static SMOKE: ParticleStyle =
    ParticleStyle::new(&[BONE, ASH, STONE]).speed(15.0..70.0).drag(5.0).gravity(-50.0).area(8, 8).size(5, 1);
pub static MAGIC: ParticleStyle = ParticleStyle::new(&[BONE, FROST, FROST]).speed(5.0..25.0).area(6, 10).size(2, 1);

/// Adds a pool of firelight.
pub fn draw_glow(canvas: &mut Canvas, center: Vec2, strength: f32) {
    canvas.sprite(assets::GLOW.centered().opacity(strength).additive(), center);
}

/// Draws an entity above its shadow, in white just after a hit.
pub fn draw_figure(me: &Actor, _: &Crypt, canvas: &mut Canvas) {
    let rect = me.rect();
    canvas.fill_ellipse((rect.x - 1, rect.bottom() - 4, rect.w + 2, 5), INK.opacity(0.45));
    if let Some(sprite) = me.sprite() {
        canvas.sprite(if me.data.flash_ticks > 0 { sprite.flash(BONE) } else { sprite }, me.feet());
    }
}
