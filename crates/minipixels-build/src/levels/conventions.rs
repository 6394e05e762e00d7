//! What names and properties mean, in every format.

use minipixels_core::map::ObjectShape;
use minipixels_core::map::source::{LayerSource, ObjectSource, Property, PropertyList, Solidity};
use minipixels_core::math::{Angle, IVec2, Vec2};
use minipixels_core::world::TileShape;

const SOLID_LAYERS: [&str; 4] = ["collision", "collisions", "solid", "ground"];
const PASSABLE_VALUES: [&str; 10] =
    ["ladder", "water", "lava", "spike", "hazard", "coin", "spawn", "player", "exit", "goal"];
/// How many tiles an enemy without a width patrols.
const PATROL_TILES: i32 = 4;

/// A name without letter case and separators, so that `one_way`, `One Way` and `oneWay` are the same.
fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The first of the properties with one of these plain names.
pub fn property<'a>(properties: &'a PropertyList, names: &[&str]) -> Option<&'a Property> {
    names.iter().find_map(|name| properties.iter().find(|(key, _)| plain(key) == *name)).map(|(_, value)| value)
}

fn flag(properties: &PropertyList, names: &[&str]) -> Option<bool> {
    match property(properties, names)? {
        Property::Bool(flag) => Some(*flag),
        Property::Int(number) => Some(*number != 0),
        Property::Text(text) => text.trim().to_lowercase().parse().ok(),
        _ => None,
    }
}

/// `base` with `changes` added, or put in place of those with the same name.
pub fn merged(base: &PropertyList, changes: PropertyList) -> PropertyList {
    let changed: std::collections::HashSet<_> = changes.iter().map(|(name, _)| name.as_str()).collect();
    let kept: Vec<_> = base.iter().filter(|(name, _)| !changed.contains(name.as_str())).cloned().collect();
    kept.into_iter().chain(changes).collect()
}

/// Which tiles of a layer are solid, if its name or properties say so.
pub fn marked_solidity(layer: &LayerSource) -> Option<Solidity> {
    let name = plain(&layer.name);
    let solid = flag(&layer.properties, &["collision", "solid"]);
    match (solid, flag(&layer.properties, &["oneway"]).unwrap_or(name == "oneway")) {
        (Some(false), _) => Some(Solidity::None),
        (_, true) => Some(Solidity::OneWay),
        (Some(true), _) => Some(Solidity::All),
        (None, _) => SOLID_LAYERS.contains(&name.as_str()).then_some(Solidity::All),
    }
}

/// Decides which of `layers` are solid. `has_shapes` is whether any tile has a collision shape or property.
pub fn assign_solidity(mut layers: Vec<&mut LayerSource>, has_shapes: bool) {
    let any_solid = layers.iter().any(|layer| marked_solidity(layer) == Some(Solidity::All));
    for layer in &mut layers {
        let scrolls_with_map = layer.parallax == Vec2::ONE;
        layer.solidity = marked_solidity(layer).unwrap_or(match (any_solid, has_shapes) {
            (false, false) => Solidity::All,
            _ if scrolls_with_map => Solidity::Shaped,
            _ => Solidity::None,
        });
    }
}

/// The shape that a tile's properties or kind give it, in a cell of this height.
pub fn named_shape(kind: &str, properties: &PropertyList, height: i32) -> Option<TileShape> {
    let solid = flag(properties, &["collision", "solid"]);
    let side = |name| match property(properties, &[name]) {
        Some(Property::Int(height)) => Some(*height),
        Some(Property::Float(height)) => Some(height.round() as i32),
        _ => None,
    };
    match (plain(kind).as_str(), side("slopeleft"), side("sloperight")) {
        _ if solid == Some(false) => Some(TileShape::Empty),
        _ if flag(properties, &["oneway"]) == Some(true) => Some(TileShape::OneWay),
        (_, left @ Some(_), right) | (_, left, right @ Some(_)) => Some(slope(left.unwrap_or(0), right.unwrap_or(0))),
        ("oneway" | "onewayplatform", ..) => Some(TileShape::OneWay),
        ("slopeup", ..) => Some(slope(0, height)),
        ("slopedown", ..) => Some(slope(height, 0)),
        (kind, ..) => (solid == Some(true) || kind == "solid").then_some(TileShape::Solid),
    }
}

/// The shape of an IntGrid value, unless it is simply as solid as its layer.
pub fn value_shape(kind: &str, height: i32) -> Option<TileShape> {
    let name = plain(kind);
    let passable = PASSABLE_VALUES.contains(&name.strip_suffix('s').unwrap_or(&name));
    if passable { Some(TileShape::Empty) } else { named_shape(kind, &Vec::new(), height) }
}

pub fn slope(left: i32, right: i32) -> TileShape {
    let [left, right] = [left, right].map(|height| height.clamp(0, u8::MAX.into()) as u8);
    TileShape::Slope { left, right }
}

/// Settles an object's kind, given its class in `kind`, and an enemy's patrol.
pub fn finish_object(object: &mut ObjectSource, tile_width: i32) {
    let by_property = match property(&object.properties, &["kind", "type"]) {
        Some(Property::Text(kind)) => kind.as_str(),
        _ => "",
    };
    let names = [&object.kind, &object.name, by_property];
    let kind = names.into_iter().map(str::trim).find(|name| !name.is_empty());
    object.kind = kind.unwrap_or_default().to_lowercase();
    let has_end = object.properties.iter().any(|(name, _)| name.eq_ignore_ascii_case("maxX"));
    if object.kind == "enemy" && object.rect.w == 0 && !has_end {
        object.properties.push(("maxX".to_owned(), Property::Int(object.rect.x + PATROL_TILES * tile_width)));
    }
}

/// The corners of an ellipse of `size`, or for any other shape those of its box.
pub fn box_outline(shape: ObjectShape, size: IVec2) -> Vec<Vec2> {
    const ELLIPSE_CORNERS: u8 = 32;
    let size = size.to_vec2();
    let direction = |index| Angle::from_turns(f32::from(index) / f32::from(ELLIPSE_CORNERS)).direction();
    match shape {
        ObjectShape::Ellipse => (0..ELLIPSE_CORNERS).map(|index| (direction(index) + 1.0) * size / 2.0).collect(),
        _ => vec![Vec2::ZERO, Vec2::new(size.x, 0.0), size, Vec2::new(0.0, size.y)],
    }
}

/// The nearest pixel. Halves round up, as in the editors.
pub fn rounded(point: Vec2) -> IVec2 {
    (point + 0.5).floor()
}

/// A share from 0 to 1 as a byte.
pub fn alpha(opacity: f32) -> u8 {
    (opacity * 255.0).round() as u8
}
