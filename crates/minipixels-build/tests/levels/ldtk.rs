use minipixels_build::LevelPreview;
use minipixels_core::graphics::Color;
use minipixels_core::math::{IRect, ivec2, vec2};
use minipixels_core::world::TileShape;
use serde_json::{Value, json};

use crate::fixture::{Fixture, pixel, source_at};

pub fn project(layout: &str, levels: Vec<Value>) -> Value {
    let values = ["Wall", "Ladders", "one_way"]
        .iter()
        .zip(1..)
        .map(|(name, value)| json!({"value": value, "identifier": name, "color": "#FF0000"}));
    json!({
        "jsonVersion": "1.5.3", "worldLayout": layout, "defaultGridSize": 4, "levels": levels,
        "defs": {
            "layers": [{"uid": 1, "tilesetDefUid": 9}, {"uid": 2, "intGridValues": values.collect::<Vec<_>>()}, {"uid": 3}],
            "tilesets": [
                {"uid": 9, "relPath": "tiles.png", "tileGridSize": 4, "customData": [{"tileId": 1, "data": "slippery"}],
                 "enumTags": [{"enumValueId": "Ice", "tileIds": [1]}]},
                {"uid": 10, "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16},
            ],
        },
    })
}

/// A level of 12 x 8 pixels.
pub fn level(name: &str, layers: Vec<Value>) -> Value {
    json!({"identifier": name, "pxWid": 12, "pxHei": 8, "worldX": -1, "worldY": -1, "layerInstances": layers})
}

pub fn tile_layer(tiles: Value) -> Value {
    json!({"__identifier": "Tiles", "__type": "Tiles", "__gridSize": 4, "layerDefUid": 1, "__tilesetDefUid": 9, "gridTiles": tiles})
}

pub fn int_grid(values: [u32; 6]) -> Value {
    json!({"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 4, "layerDefUid": 2, "intGridCsv": values})
}

pub fn entities(instances: Value) -> Value {
    json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 4, "layerDefUid": 3, "entityInstances": instances})
}

pub fn field(name: &str, kind: &str, value: Value) -> Value {
    json!({"__identifier": name, "__type": kind, "__value": value})
}

pub fn saved(project: &Value) -> Fixture {
    Fixture::with("game.ldtk", project.to_string())
}

fn with_layers(layers: Vec<Value>) -> Fixture {
    saved(&project("Free", vec![level("Only", layers)]))
}

#[test]
fn stacked_shifted_and_faded_tiles_are_all_drawn_in_order() {
    let fixture = with_layers(vec![tile_layer(json!([
        {"px": [0, 0], "src": [0, 0]}, {"px": [0, 0], "src": [4, 0], "f": 3},
        {"px": [3, 2], "src": [8, 0]}, {"px": [4, 4], "src": [12, 0]},
        {"px": [8, 0], "src": [0, 4], "a": 0.5}, {"px": [-2, 6], "src": [5, 1]},
    ]))]);
    let picture = fixture.draw("game.ldtk", None);
    let expected = [Some((7, 3)), Some((8, 0)), Some((8, 3)), Some((12, 0)), Some((7, 1))];
    assert_eq!([(0, 0), (3, 2), (3, 5), (4, 4), (0, 6)].map(|(x, y)| source_at(&picture, x, y)), expected);
    assert_eq!(pixel(&picture, 8, 0)[3], 128);
}

#[test]
fn linear_layouts_lie_side_by_side() {
    for (layout, step) in [("LinearHorizontal", ivec2(12, 0)), ("LinearVertical", ivec2(0, 8)), ("Free", ivec2(0, 0))] {
        let levels =
            saved(&project(layout, ["A", "B", "C"].map(|name| level(name, vec![])).into())).levels("game.ldtk");
        let start = if layout == "Free" { ivec2(-1, -1) } else { ivec2(0, 0) };
        assert_eq!(
            levels.iter().map(|level| level.position()).collect::<Vec<_>>(),
            [start, start + step, start + step * 2]
        );
    }
}

#[test]
fn int_grid_values_can_be_read_and_changed_and_decide_what_is_solid() {
    let mut walls = int_grid([1, 2, 3, 0, 0, 0]);
    (walls["__tilesetDefUid"], walls["autoLayerTiles"]) = (json!(9), json!([{"px": [0, 4], "src": [4, 0]}]));
    let mut map = with_layers(vec![walls]).level("game.ldtk").load();
    let cells = [(0, 0), (1, 0), (2, 0), (0, 1)];
    assert_eq!(cells.map(|cell| map.layer("Walls").unwrap().value(cell)), [1, 2, 3, 0]);
    assert_eq!(
        cells.map(|cell| map.shape_at(cell)),
        [TileShape::Solid, TileShape::Empty, TileShape::OneWay, TileShape::Empty]
    );
    assert_eq!((map.tile_info(map.tile((1, 0))).kind(), map.level().unwrap().grid().value((2, 0))), ("ladders", 3));
    let ice = map.tile_info(map.layer("Walls tiles").unwrap().tile((0, 1)));
    assert!(ice.is("ice") && ice.properties.flag("Ice") && ice.properties.text("data") == Some("slippery"));
    map.layer_mut("Walls").unwrap().set_value((1, 1), 1);
    assert!(map.is_solid((1, 1)));
}

#[test]
fn entities_have_their_top_left_corner_fields_and_references() {
    let fields = json!([
        field("life", "Int", json!(3)),
        field("unset", "Float", json!(null)),
        field("glow", "Color", json!("#102030")),
        field("loot", "LocalEnum.Item", json!("Key")),
        field("door", "EntityRef", json!({"entityIid": "b"})),
        field("path", "Array<Point>", json!([{"cx": 1, "cy": 0}, {"cx": 2, "cy": 1}])),
    ]);
    let mut things = entities(json!([
        {"__identifier": "Guard", "iid": "a", "px": [6, 8], "__pivot": [0.5, 1], "width": 4, "height": 6, "fieldInstances": fields},
        {"__identifier": "Door", "iid": "b", "px": [0, 0], "width": 4, "height": 4, "__tile": {"tilesetUid": 9, "x": 4, "y": 4, "w": 4, "h": 4}},
    ]));
    things["__pxTotalOffsetX"] = json!(1);
    let level = with_layers(vec![things]).level("game.ldtk");
    let guard = level.objects_of("guard").next().unwrap();
    let fields = guard.properties;
    assert_eq!((guard.rect, guard.layer()), (IRect::new(5, 2, 4, 6), "Things"));
    assert_eq!((fields.int("life"), fields.get("unset"), fields.text("loot")), (Some(3), None, Some("Key")));
    assert_eq!(fields.color("glow"), Some(Color::hex(0x102030)));
    assert_eq!(fields.list("path").points().collect::<Vec<_>>(), [ivec2(5, 0), ivec2(9, 4)]);
    let door = level.object(fields.object("door").unwrap()).unwrap();
    assert_eq!((door.kind(), door.tile.id()), ("door", 6));
}

#[test]
fn several_worlds_and_separate_level_files_are_read() {
    let mut outer = level("Far", vec![]);
    (outer["layerInstances"], outer["externalRelPath"]) = (json!(null), json!("game/Far.ldtkl"));
    let mut project = project("Free", vec![]);
    project["worlds"] =
        json!([{"worldLayout": "Free", "levels": [level("Near", vec![])]}, {"worldLayout": "Free", "levels": [outer]}]);
    let fixture = saved(&project);
    fixture.write("game/Far.ldtkl", level("Far", vec![int_grid([1; 6])]).to_string());
    let levels = fixture.levels("game.ldtk");
    assert_eq!(
        levels.iter().map(|level| (level.name(), level.room().world())).collect::<Vec<_>>(),
        [("Near", 0), ("Far", 1)]
    );
    assert!(levels.find("far").unwrap().load().is_solid((2, 1)));
    fixture.assert_says("game/Far.ldtkl", &["error", "name the project's .ldtk file"]);
}

#[test]
fn a_level_keeps_a_size_that_its_grid_does_not_divide() {
    let mut odd = level("Odd", vec![int_grid([1; 6])]);
    odd["pxWid"] = json!(10);
    let map = saved(&project("Free", vec![odd])).level("game.ldtk").load();
    assert_eq!((map.size(), map.bounds()), (ivec2(3, 2), IRect::new(0, 0, 10, 8)));
}

#[test]
fn the_background_is_cropped_and_scaled_and_left_out_of_tiles_only() {
    let mut scenic = level("Scenic", vec![]);
    (scenic["bgRelPath"], scenic["__bgColor"]) = (json!("tiles.png"), json!("#010203"));
    scenic["__bgPos"] = json!({"topLeftPx": [2, 0], "scale": [2, 2], "cropRect": [3, 1, 5, 4]});
    let fixture = saved(&project("Free", vec![scenic]));
    let picture = fixture.set("game.ldtk").preview(LevelPreview::default()).unwrap();
    assert_eq!(
        [pixel(&picture, 1, 0), pixel(&picture, 2, 0), pixel(&picture, 11, 7)],
        [[1, 2, 3, 255], [3, 1, 200, 255], [7, 4, 200, 255]]
    );
    assert!(fixture.draw("game.ldtk", None).rgba.iter().all(|&byte| byte == 0));
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let mut icons = tile_layer(json!([{"px": [0, 0], "src": [0, 0]}]));
    icons["__tilesetDefUid"] = json!(10);
    let mut project = project("Free", vec![level("Only", vec![icons])]);
    project["defs"]["layers"][0] =
        json!({"uid": 1, "identifier": "Hills", "parallaxFactorX": 0.25, "parallaxScaling": true});
    let fixture = saved(&project);
    fixture
        .assert_says("game.ldtk", &["warning: the layer `Tiles` is not drawn", "warning: the layer `Hills` scrolls"]);
    let map = fixture.import(&["game.ldtk"]).0.into_runtime().get(0).unwrap().load();
    assert_eq!(map.layers()[0].parallax(), vec2(0.75, 1.0));
}
