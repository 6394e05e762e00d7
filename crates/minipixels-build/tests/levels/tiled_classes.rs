//! Classes from a `.tiled-project` file.

use minipixels_core::graphics::Color;
use minipixels_core::map::{Properties, Value as Found};
use serde_json::{Value, json};

use crate::fixture::{Fixture, TILESET, assert_contains, csv_layer, shown, tmx};

const SIZE: &str = r#"width="1" height="1""#;
const BAT: &str = r#"<objectgroup><object type="Bat"/></objectgroup>"#;

fn class(name: &str, roles: &[&str], members: Value) -> Value {
    json!({"type": "class", "name": name, "useAs": roles, "members": members})
}

fn int(name: &str, value: i32) -> Value {
    json!({"name": name, "type": "int", "value": value})
}

fn nested(name: &str, class: &str, value: Value) -> Value {
    json!({"name": name, "type": "class", "propertyType": class, "value": value})
}

fn project(types: &[Value]) -> String {
    json!({"folders": ["."], "propertyTypes": types}).to_string()
}

fn bats(health: i32) -> String {
    project(&[class("Bat", &["object"], json!([int("hp", health)]))])
}

fn first_object(fixture: &Fixture, name: &str) -> Properties {
    fixture.level(name).objects().next().unwrap().properties
}

#[test]
fn maps_layers_tilesets_and_tiles_get_the_defaults_of_a_class_that_is_for_them() {
    let tileset = TILESET.replace("name=", r#"class="A" name="#).replace("</t", r#"<tile id="0" type="A"/></t"#);
    let fixture = Fixture::tmx(&format!(r#"{SIZE} class="A""#), &(tileset + &csv_layer(r#"class="A""#, "1")));
    let roles = ["map", "layer", "tileset", "tile"];
    for role in roles {
        fixture.write("game.tiled-project", project(&[class("A", &[role], json!([int("n", 7)]))]));
        let level = fixture.level("map.tmx");
        let (map, tile) = (level.load(), level.grid().tile((0, 0)));
        let (of_layer, of_tileset) = (map.layers()[0].properties(), level.levels().tileset_properties(tile));
        let found = [level.properties(), of_layer, of_tileset, map.tile_info(tile).properties];
        assert_eq!(found.map(|properties| properties.int("n")), roles.map(|other| (other == role).then_some(7)));
    }
}

#[test]
fn an_object_and_its_tile_override_the_one_class_that_the_object_has() {
    let own = |name| format!(r#"<properties><property name="{name}" type="int" value="9"/></properties>"#);
    let tileset = TILESET.replace("</t", &format!(r#"<tile id="0" type="Crate">{}</tile></t"#, own("b")));
    let objects =
        format!(r#"<objectgroup><object gid="1">{}</object><object gid="1" type="Bat"/></objectgroup>"#, own("c"));
    let fixture = Fixture::tmx(SIZE, &(tileset + &objects));
    let of_crate = class("Crate", &["object", "tile"], json!([int("a", 1), int("b", 1), int("c", 1)]));
    fixture.write("game.tiled-project", project(&[of_crate, class("Bat", &["object"], json!([int("a", 2)]))]));
    let found =
        fixture.level("map.tmx").objects().map(|object| ["a", "b", "c"].map(|name| object.properties.int(name)));
    assert_eq!(found.collect::<Vec<_>>(), [[Some(1), Some(9), Some(9)], [Some(2), Some(9), None]]);
}

#[test]
fn class_properties_get_nested_defaults_and_in_json_the_types_of_their_members() {
    let xml = r##"<objectgroup><object><properties><property name="arm" type="class" propertytype="Weapon"><properties>
        <property name="glow" type="color" value="#ff102030"/><property name="aim" type="object" value="4"/>
        </properties></property></properties></object></objectgroup>"##;
    let arm =
        json!({"name": "arm", "type": "class", "propertytype": "Weapon", "value": {"glow": "#ff102030", "aim": 4}});
    let layer = json!({"type": "objectgroup", "objects": [{"properties": [arm]}]});
    let fixture = Fixture::tmx(SIZE, xml);
    fixture.write(
        "map.tmj",
        json!({"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "layers": [layer]}).to_string(),
    );
    assert_contains(&shown(&fixture.set("map.tmx").advice(|_| false)), &["class `Weapon` is unknown", "levels.path"]);

    let weapon = json!([
        {"name": "glow", "type": "color", "value": ""}, {"name": "aim", "type": "object", "value": 0},
        {"name": "hand", "type": "string", "propertyType": "Hand", "value": "Left"},
        nested("hit", "Range", json!({"high": 5})),
    ]);
    let range = json!([int("low", 1), {"name": "high", "type": "float", "value": 2}]);
    let hand = json!({"type": "enum", "name": "Hand", "values": ["Left", "Right"]});
    fixture.write(
        "game.tiled-project",
        project(&[class("Weapon", &["property"], weapon), class("Range", &[], range), hand]),
    );
    for name in ["map.tmx", "map.tmj"] {
        let arm = first_object(&fixture, name).class("arm");
        assert_eq!(
            (arm.color("glow"), arm.object("aim"), arm.text("hand")),
            (Some(Color::hex(0x102030)), Some(4), Some("Left"))
        );
        assert_eq!(arm.class("hit").iter().collect::<Vec<_>>(), [("low", Found::Int(1)), ("high", Found::Float(5.0))]);
        assert!(fixture.set(name).advice(|_| false).is_empty());
    }
}

#[test]
fn the_project_is_the_named_one_or_else_the_nearest_within_the_game() {
    let (fixture, map) = (Fixture::with("outer.tiled-project", bats(1)), "game/assets/maps/map.tmx");
    fixture.write(map, tmx(SIZE, BAT)).write("game/minipixels.json", "");
    assert_eq!(first_object(&fixture, map).int("hp"), None);
    assert_eq!(first_object(fixture.write("game/a.tiled-project", bats(2)), map).int("hp"), Some(2));
    assert_eq!(first_object(fixture.write("game/assets/b.Tiled-Project", bats(3)), map).int("hp"), Some(3));
    fixture
        .write("game/assets/c.tiled-project", bats(4))
        .assert_says(map, &["error", "`c.tiled-project`", "levels.path"]);
    let level = fixture.import(&[map, "outer.tiled-project"]).0.into_runtime().get(0).unwrap();
    assert_eq!(level.objects().next().unwrap().properties.int("hp"), Some(1));
}

#[test]
fn a_faulty_project_is_named() {
    let says = |project: &str, parts: &[&str]| {
        Fixture::tmx(SIZE, BAT).write("game.tiled-project", project).assert_says("map.tmx", parts);
    };
    says(&bats(1)[..20], &["error", "game.tiled-project:1:"]);
    says(r#"{"objectTypesFile": "types.xml"}"#, &["warning", "Tiled 1.9"]);
    says(&project(&[class("A", &[], json!([nested("self", "A", json!({}))]))]), &["error", "cycle"]);
    let fourfold = |depth: u8| {
        let members = ["a", "b", "c", "d"].map(|name| nested(name, &(depth + 1).to_string(), json!({})));
        class(&depth.to_string(), &[], json!(members))
    };
    says(&project(&Vec::from_iter((0..15).map(fourfold))), &["error", "more than 4096 values"]);
}
