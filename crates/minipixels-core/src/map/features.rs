//! Code that only some maps need. It is reached through pointers, so that other games do not link it.

use super::loose::{self, DrawLoose};
use super::source::Features;
use super::{Map, Object, Objects};
use crate::graphics::{Color, Sprite};
use crate::math::{Angle, IVec2};
use crate::world::Room;

type Picture = Sprite<'static>;
pub(crate) type NextPlaced = fn(&Room, &mut Option<Objects>) -> Option<Object>;

/// The optional steps of loading and drawing.
#[derive(Clone, Copy, Default)]
pub(super) struct Hooks {
    pub diagonal: Option<fn(Picture) -> Picture>,
    pub tint: Option<fn(Picture, Color) -> Picture>,
    pub additive: Option<fn(Picture) -> Picture>,
    pub stretch: Option<fn(Picture, IVec2) -> Picture>,
    pub rotate: Option<fn(Picture, f32) -> Picture>,
    pub loose: Option<DrawLoose>,
    pub animate: Option<fn(&mut Map, f32)>,
    pub next_object: Option<fn(&mut Objects) -> Option<Object>>,
    pub next_placed: Option<NextPlaced>,
}

impl Hooks {
    pub const fn new(features: Features) -> Self {
        Self {
            diagonal: if features.has(Features::DIAGONAL) { Some(diagonal) } else { None },
            tint: if features.has(Features::TINT) { Some(tint) } else { None },
            additive: if features.has(Features::ADDITIVE) { Some(additive) } else { None },
            stretch: if features.has(Features::STRETCH) { Some(stretch) } else { None },
            rotate: if features.has(Features::ROTATE) { Some(rotate) } else { None },
            loose: if features.has(Features::LOOSE) { Some(loose::draw) } else { None },
            animate: if features.has(Features::ANIMATION) { Some(Map::animate) } else { None },
            next_object: if features.has(Features::OBJECTS) { Some(Objects::read) } else { None },
            next_placed: if features.has(Features::OBJECTS) { Some(Room::next_placed) } else { None },
        }
    }
}

pub(super) fn diagonal(sprite: Picture) -> Picture {
    sprite.flip_diagonal(true)
}

pub(super) fn tint(sprite: Picture, color: Color) -> Picture {
    sprite.tint(color)
}

fn additive(sprite: Picture) -> Picture {
    sprite.additive()
}

fn stretch(sprite: Picture, size: IVec2) -> Picture {
    let factor = size.to_vec2() / sprite.size().to_vec2();
    sprite.scale_xy(factor.x, factor.y)
}

fn rotate(sprite: Picture, degrees: f32) -> Picture {
    sprite.rotate(Angle::from_degrees(degrees))
}
