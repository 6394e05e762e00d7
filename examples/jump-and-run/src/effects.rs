//! Particles.

use minipixels::prelude::*;

const CREAM: Color = Color::hex(0xFFF8EA);
const GOLD: Color = Color::hex(0xFFDC52);
const AMBER: Color = Color::hex(0xF0A02C);
const RED: Color = Color::hex(0xE8404F);

pub static DUST: ParticleStyle =
    ParticleStyle::new(&[CREAM]).life(0.2..0.4).speed(25.0..60.0).direction(180.0..360.0).drag(4.0).size(3, 1);
pub static GLITTER: ParticleStyle = ParticleStyle::new(&[CREAM, GOLD, AMBER]).speed(30.0..70.0).drag(2.0).size(2, 1);
pub static OUCH: ParticleStyle = ParticleStyle::new(&[CREAM, RED]).speed(60.0..120.0).gravity(300.0).size(3, 1);

pub static PETALS: ParticleStyle = weather(&[Color::hex(0xFFD8E0)]).direction(150.0..170.0);
pub static EMBERS: ParticleStyle = weather(&[GOLD, AMBER, RED]).direction(220.0..270.0);
pub static SNOW: ParticleStyle = weather(&[Color::WHITE]).direction(95.0..125.0);

/// Drifts over an area wider than the view, so that the camera does not outrun it.
const fn weather(colors: &'static [Color]) -> ParticleStyle {
    ParticleStyle::new(colors).area(720, 260).life(2.0..4.0).speed(14.0..34.0).size(2, 1)
}
