//! Reads TMX maps with the importer and with the `tiled` crate, and fails where a game would see them differently.
//!
//! It applies to the crate's result only what docs/levels.md promises: top-left corners, whole pixels, flattened
//! groups, kinds, and properties inherited from tiles and groups.

mod properties;
mod respell;

use std::fmt::Debug;
use std::path::Path;
use std::process::ExitCode;

use minipixels_build::{Files, LevelSet};
use minipixels_core::map::{Layer, Map, Object, ObjectShape, Objects, Tile};
use minipixels_core::math::IVec2;
use tiled::{LayerType, ObjectAlignment, PropertyValue};

use self::properties::{ours, theirs};

#[derive(Default)]
struct Tally {
    objects: usize,
    tiles: usize,
    differences: usize,
}

struct Comparison<'a> {
    path: &'a Path,
    map: &'a Map,
    layers: std::slice::Iter<'a, Layer>,
    objects: Objects,
    tally: &'a mut Tally,
}

fn main() -> ExitCode {
    let (paths, mut tally) = (std::env::args().skip(1).collect::<Vec<_>>(), Tally::default());
    for path in paths.iter().map(Path::new) {
        let reference = tiled::Loader::with_reader(respell::read).load_tmx_map(path);
        let reference = reference.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut files = Files::default();
        let level = LevelSet::import_alone(&mut files, path).into_runtime().get(0);
        let level = level.unwrap_or_else(|| panic!("{}", files.diagnostics()[0]));
        let map = level.load();
        let (layers, objects) = (map.layers().iter(), level.objects());
        let mut comparison = Comparison { path, map: &map, layers, objects, tally: &mut tally };
        comparison.same(
            "map properties",
            ours(level.properties()),
            theirs(&reference.properties, &reference.user_type),
        );
        comparison.group(&mut reference.layers(), [0.0; 2], true, &tiled::Properties::new());
        let left_over = (comparison.layers.len(), comparison.objects.clone().count());
        comparison.same("layers and objects left over", left_over, (0, 0));
    }
    let Tally { objects, tiles, differences } = tally;
    println!("{} maps, {objects} objects, {tiles} tiles: {differences} differences", paths.len());
    ExitCode::from(u8::from(differences > 0 || tiles == 0))
}

impl Comparison<'_> {
    fn same<T: PartialEq + Debug>(&mut self, what: &str, ours: T, theirs: T) {
        if ours != theirs {
            self.tally.differences += 1;
            println!("{}: {what}: ours {ours:?}, theirs {theirs:?}", self.path.display());
        }
    }

    fn group(
        &mut self,
        layers: &mut dyn Iterator<Item = tiled::Layer>,
        offset: [f32; 2],
        visible: bool,
        inherited: &tiled::Properties,
    ) {
        for layer in layers {
            let (offset, visible) =
                ([offset[0] + layer.offset_x, offset[1] + layer.offset_y], visible && layer.visible);
            let mut properties = inherited.clone();
            properties.extend(layer.properties.clone());
            if let LayerType::Group(group) = layer.layer_type() {
                self.group(&mut group.layers(), offset, visible, &properties);
                continue;
            }
            let own = self.layers.next().expect("a layer is missing");
            let expected = (&*layer.name, visible, theirs(&properties, &layer.user_type));
            self.same("layer", (own.name(), own.is_visible(), ours(own.properties())), expected);
            match layer.layer_type() {
                LayerType::Tiles(tiles) => self.tiles(own, &tiles),
                LayerType::Objects(objects) => {
                    objects.objects().for_each(|object| self.object(&object, offset, visible))
                }
                _ => {}
            }
        }
    }

    fn tiles(&mut self, own: &Layer, layer: &tiled::TileLayer) {
        let first = self.map.bounds().position() / self.map.tile_size();
        for cell in (0..own.size().y).flat_map(|y| (0..own.size().x).map(move |x| IVec2::new(x, y))) {
            let (tile, reference) = (own.tile(cell), layer.get_tile(first.x + cell.x, first.y + cell.y));
            let flips = (tile.is_flipped_x(), tile.is_flipped_y(), tile.is_flipped_diagonally());
            let expected = reference.map(|tile| (tile.flip_h, tile.flip_v, tile.flip_d));
            self.same("cell", (!tile.is_empty()).then_some(flips), expected);
            if let Some(reference) = reference.and_then(|tile| tile.get_tile()) {
                self.tile(tile, &reference);
            }
        }
    }

    fn tile(&mut self, tile: Tile, reference: &tiled::Tile) {
        self.tally.tiles += 1;
        let (info, tileset) = (self.map.tile_info(tile), reference.tileset());
        let outlines = reference.collision.as_ref().map_or(0, |group| group.object_data().len());
        let expected = (&*reference.user_type.to_lowercase(), theirs(&reference.properties, ""), outlines);
        self.same("tile", (info.kind(), ours(info.properties), info.collision_objects().count()), expected);
        let own = self.map.level().expect("it was loaded").levels().tileset_properties(tile);
        self.same("tileset", ours(own), theirs(&tileset.properties, &tileset.user_type));
    }

    fn object(&mut self, object: &tiled::Object, offset: [f32; 2], visible: bool) {
        self.tally.objects += 1;
        let own = self.objects.next().expect("an object is missing");
        let what = format!("object {}", object.id());
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let mut properties = tile.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default();
        properties.extend(object.properties.clone());

        let text = |name| match properties.get(name) {
            Some(PropertyValue::StringValue(text)) => text.as_str(),
            _ => "",
        };
        let names = [
            object.user_type.as_str(),
            tile.as_ref().map_or("", |tile| tile.user_type.as_str()),
            &object.name,
            text("kind"),
            text("type"),
        ];
        let kind = names.iter().find(|name| !name.is_empty()).unwrap_or(&"").to_lowercase();
        let flips = object.tile_data().map(|tile| (tile.flip_h, tile.flip_v));
        let own_flips = (!own.tile.is_empty()).then(|| (own.tile.is_flipped_x(), own.tile.is_flipped_y()));
        let expected = (object.id(), &*object.name, &*kind, visible && object.visible, flips);
        self.same(&what, (own.id, own.name(), own.kind(), own.is_visible(), own_flips), expected);

        let mut own_properties = ours(own.properties);
        if kind == "enemy" && !properties.contains_key("maxX") {
            own_properties.remove("maxX");
        }
        self.same(&what, own_properties, theirs(&properties, ""));
        self.geometry(&what, &own, object, offset);
    }

    fn geometry(&mut self, what: &str, own: &Object, object: &tiled::Object, offset: [f32; 2]) {
        use tiled::ObjectShape as Theirs;
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        let pixel = |x: f32, y: f32| IVec2::new((x + 0.5).floor() as i32, (y + 0.5).floor() as i32);
        let placed = |&(x, y): &(f32, f32)| {
            pixel(object.x + offset[0] + x * cos - y * sin, object.y + offset[1] + x * sin + y * cos)
        };
        let (shape, width, height, text) = match &object.shape {
            Theirs::Polygon { points } | Theirs::Polyline { points } => {
                let is_closed = matches!(object.shape, Theirs::Polygon { .. });
                let shape = if is_closed { ObjectShape::Polygon } else { ObjectShape::Polyline };
                let points: Vec<_> = points.iter().map(placed).collect();
                return self.same(what, (own.shape(), own.points().collect()), (shape, points));
            }
            Theirs::Rect { width, height } => (ObjectShape::Rectangle, *width, *height, ""),
            Theirs::Ellipse { width, height } => (ObjectShape::Ellipse, *width, *height, ""),
            Theirs::Capsule { width, height } => (ObjectShape::Capsule, *width, *height, ""),
            Theirs::Text { width, height, text, .. } => (ObjectShape::Text, *width, *height, &**text),
            Theirs::Point(..) => (ObjectShape::Point, 0.0, 0.0, ""),
        };
        let (across, down) = object.get_tile().map_or((0.0, 0.0), |tile| anchor(tile.get_tileset().object_alignment));
        let expected = (shape, placed(&(-across * width, -down * height)), pixel(width, height), object.rotation, text);
        self.same(what, (own.shape(), own.position(), own.rect.size(), own.rotation(), own.text()), expected);
    }
}

fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
