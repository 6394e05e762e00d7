//! `levels.json`: levels that are written by hand, as runs of tiles and lists of positions.

use minipixels_core::map::source::{Content, LayerSource, LevelSource, ObjectSource, Property, Solidity};
use minipixels_core::map::{ObjectShape, Tile};
use minipixels_core::math::{IRect, IVec2, Vec2};

use super::catalog::{Catalog, TileRange};
use super::conventions::{finish_object, rounded};
use super::limits::{MAP_SIDES, PIXELS};
use crate::manifest::json::{self, Fields, Node};
use crate::{Files, Result, Source};

/// The side of a tile when no sheet says otherwise, and in the default exit.
const DEFAULT_TILE: i32 = 32;
const DEFAULT_SPAWN: IVec2 = IVec2::new(48, 192);
/// From the level's top-right corner.
const DEFAULT_EXIT: IVec2 = IVec2::new(-96, 160);
/// Every this many tiles, a platform takes its `alt` tile.
const ALT_PERIOD: i32 = 3;

/// Adds every level that has no fault, and records each fault in `files`.
pub fn import(files: &mut Files, catalog: &mut Catalog, source: &Source) -> Result<()> {
    let value = json::parse(source)?;
    let tiles = catalog.supplied_tiles().map_err(|error| error.in_file(source.path()))?;
    Node::root(source, &value).object(files, |root| {
        root.ignore(&["$schema"]);
        let levels = root.required("levels", "[{ \"width\": 20, \"height\": 9 }]", |node| match node.list()? {
            levels if levels.is_empty() => Err(node.must_be("a list of at least one level")),
            levels => Ok(levels),
        })?;
        for node in levels {
            let number = catalog.origins.len() + 1;
            if let Some(level) = node.object(root.files, |fields| level(fields, catalog, tiles, number)) {
                catalog.add_level(source.path(), level);
            }
        }
        Some(())
    });
    Ok(())
}

fn level(fields: &mut Fields, catalog: &mut Catalog, tiles: TileRange, number: usize) -> Option<LevelSource> {
    fields.ignore(&["name", "platforms", "spawn", "exit", "coins", "enemies", "objects", "properties"]);
    let mut side = |key, example| fields.required(key, example, |node| node.integer(1..=*MAP_SIDES.end()));
    let (width, height) = (side("width", "20"), side("height", "9"));
    let size = IVec2::new(width?, height?);
    let frame = catalog.sheet.map(|(_, layout)| IVec2::new(layout.frame_width as i32, layout.frame_height as i32));
    let tile_size = frame.unwrap_or(IVec2::splat(DEFAULT_TILE));

    let mut layers = [("ground", Solidity::All), ("one-way", Solidity::OneWay)]
        .map(|(name, solidity)| LayerSource { solidity, ..LayerSource::new(name, Content::Tiles, size, tile_size) });
    let node = fields.node;
    let mut allocate = |files: &mut Files, layer: &mut LayerSource| {
        if layer.cells.is_empty() {
            let count = catalog.budget.take_cells(size, tile_size).map_err(|error| node.place(error));
            layer.cells = vec![Tile::EMPTY; files.check(count)?];
        }
        Some(())
    };
    allocate(fields.files, &mut layers[0])?;
    for node in fields.optional("platforms", Node::list).unwrap_or_default() {
        let Some(platform) = node.object(fields.files, |fields| Platform::read(fields, size, tiles)) else { continue };
        allocate(fields.files, &mut layers[usize::from(platform.one_way)])?;
        platform.paint(&mut layers);
    }
    let properties = fields.get("properties").and_then(|node| node.object(fields.files, |all| Some(rest(all, &[]))));
    Some(LevelSource {
        name: fields.optional("name", Node::text).map_or_else(|| format!("level{number}"), str::to_owned),
        floor: catalog.new_floor(),
        size,
        tile_size,
        sized_by_sheet: frame.is_none(),
        properties: properties.unwrap_or_default(),
        layers: layers.into_iter().filter(|layer| !layer.cells.is_empty()).collect(),
        objects: objects(fields, size, tile_size),
        ..LevelSource::default()
    })
}

struct Platform {
    area: IRect,
    one_way: bool,
    left: Tile,
    middle: Tile,
    alt: Tile,
    right: Tile,
}

impl Platform {
    fn read(fields: &mut Fields, level: IVec2, tiles: TileRange) -> Option<Self> {
        let [x, y] = ["x", "y"].map(|key| fields.required(key, "0", |node| node.integer(PIXELS)));
        let [w, h] = ["w", "h"].map(|key| fields.optional(key, |node| node.integer(MAP_SIDES)).unwrap_or(1));
        let one_way = fields.optional("oneWay", Node::flag).unwrap_or(false);
        let mut tile = |key| {
            fields.optional(key, |node| match node.integer(0..=u32::MAX)?.checked_sub(1) {
                None => Ok(Tile::EMPTY),
                Some(frame) => tiles.get(frame).ok_or_else(|| {
                    node.error(format!("tile id {} is out of range", frame + 1))
                        .help(format!("the sheet's frames have the ids 1 to {}, and 0 is empty", tiles.count))
                }),
            })
        };
        let plain = tile("tile").unwrap_or(Tile::new(tiles.first));
        let [left, middle, right] = ["left", "middle", "right"].map(|key| tile(key).unwrap_or(plain));
        let alt = tile("alt").filter(|alt| !alt.is_empty()).unwrap_or(middle);
        let area = IRect::new(x?, y?, w, h);
        if area.x < 0 || area.y < 0 || area.right() > level.x || area.bottom() > level.y {
            let message = format!("this platform lies outside its level of {} x {} tiles", level.x, level.y);
            fields
                .files
                .report(fields.node.error(message).help("a platform's `x`, `y`, `w` and `h` count tiles, not pixels"));
            return None;
        }
        Some(Self { area, one_way, left, middle, alt, right })
    }

    fn paint(&self, layers: &mut [LayerSource; 2]) {
        let tile = |index| match index {
            _ if self.area.w == 1 => self.middle,
            0 => self.left,
            _ if index == self.area.w - 1 => self.right,
            _ if index % ALT_PERIOD == 0 => self.alt,
            _ => self.middle,
        };
        for layer in layers.iter_mut().filter(|layer| !layer.cells.is_empty()) {
            let is_its_layer = self.one_way == (layer.solidity == Solidity::OneWay);
            for row in self.area.y..self.area.bottom() {
                let cells = &mut layer.cells[(row * layer.size.x + self.area.x) as usize..];
                for (index, cell) in (0..self.area.w).zip(cells) {
                    *cell = if is_its_layer { tile(index) } else { Tile::EMPTY };
                }
            }
        }
    }
}

fn objects(level: &mut Fields, size: IVec2, tile_size: IVec2) -> Vec<ObjectSource> {
    let mut objects = Vec::new();
    for (key, default) in [("spawn", DEFAULT_SPAWN), ("exit", IVec2::new(size.x * DEFAULT_TILE, 0) + DEFAULT_EXIT)] {
        let placed =
            level.get(key).and_then(|node| node.object(level.files, |fields| object(fields, key, Some(default))));
        objects.push(placed.unwrap_or_else(|| marker(key, IRect::at(default, IVec2::ZERO))));
    }
    for key in ["coins", "enemies", "objects"] {
        for node in level.optional(key, Node::list).unwrap_or_default() {
            objects.extend(node.object(level.files, |fields| match key {
                "coins" => object(fields, "coin", None),
                "enemies" => enemy(fields),
                _ => custom_object(fields),
            }));
        }
    }
    for (id, object) in (1..).zip(&mut objects) {
        object.id = id;
        finish_object(object, tile_size.x);
    }
    objects
}

fn marker(kind: &str, rect: IRect) -> ObjectSource {
    let shape = if rect.size() == IVec2::ZERO { ObjectShape::Point } else { ObjectShape::Rectangle };
    ObjectSource { kind: kind.to_owned(), rect, shape, ..ObjectSource::default() }
}

fn pixels(node: Node) -> Result<f32> {
    Ok(node.number((*PIXELS.start()).into()..=(*PIXELS.end()).into())? as f32)
}

fn object(fields: &mut Fields, kind: &str, default: Option<IVec2>) -> Option<ObjectSource> {
    let mut axis = |key, default: Option<i32>| match default {
        Some(default) => Some(fields.optional(key, pixels).unwrap_or(default as f32)),
        None => fields.required(key, "64", pixels),
    };
    let (x, y) = (axis("x", default.map(|at| at.x)), axis("y", default.map(|at| at.y)));
    let (w, h) = (axis("w", Some(0)), axis("h", Some(0)));
    Some(marker(kind, IRect::at(rounded(Vec2::new(x?, y?)), rounded(Vec2::new(w?, h?)))))
}

fn enemy(fields: &mut Fields) -> Option<ObjectSource> {
    let kind = fields.optional("kind", |node| node.integer(i32::MIN..=i32::MAX)).unwrap_or(0);
    let mut properties = vec![("kind".to_owned(), Property::Int(kind))];
    for key in ["minX", "maxX"] {
        properties.extend(fields.optional(key, pixels).map(|x| (key.to_owned(), Property::Int(x.round() as i32))));
    }
    Some(ObjectSource { properties, ..object(fields, "enemy", None)? })
}

fn custom_object(fields: &mut Fields) -> Option<ObjectSource> {
    let properties = rest(fields, &["kind", "name", "x", "y", "w", "h"]);
    let kind = fields.required("kind", "\"spring\"", Node::text)?;
    let name = fields.optional("name", Node::text).unwrap_or_default().to_owned();
    Some(ObjectSource { name, properties, ..object(fields, kind, None)? })
}

/// Every key but those `taken`, as a property.
fn rest(fields: &mut Fields, taken: &[&str]) -> Vec<(String, Property)> {
    let keys = fields.keys().into_iter().filter(|key| !taken.contains(key));
    let properties = keys.filter_map(|key| Some((key.to_owned(), value(fields.get(key)?, fields.files)?))).collect();
    fields.ignore_rest();
    properties
}

fn value(node: Node, files: &mut Files) -> Option<Property> {
    let scalar = node.flag().map(Property::Bool);
    let scalar = scalar.or_else(|_| node.integer(i32::MIN..=i32::MAX).map(Property::Int));
    let scalar =
        scalar.or_else(|_| node.number(f32::MIN.into()..=f32::MAX.into()).map(|number| Property::Float(number as f32)));
    match (scalar.or_else(|_| node.text().map(|text| Property::Text(text.to_owned()))), node.list()) {
        (Ok(scalar), _) => Some(scalar),
        (_, Ok(items)) => Some(Property::List(items.into_iter().filter_map(|item| value(item, files)).collect())),
        _ => node.object(files, |members| Some(Property::Class(rest(members, &[])))),
    }
}
