use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use minipixels_build::{Files, LevelPreview, LevelSet};
use serde_json::json;

use crate::fixture::{Fixture, TILESET, csv_layer, tmx};
use crate::ldtk::{entities, field, int_grid, level, project, saved, tile_layer};

const SIZE: &str = r#"width="2" height="2""#;

#[track_caller]
fn assert_refused(attributes: &str, body: &str, parts: &[&str]) {
    Fixture::tmx(attributes, body).assert_says("map.tmx", &[parts, &["error: ", "map.tmx:1:", "help: "]].concat());
}

#[test]
fn other_orientations_are_refused_by_name() {
    for orientation in ["isometric", "staggered", "hexagonal", "oblique"] {
        let fixture = Fixture::with("map.tmx", tmx(SIZE, "").replace("orthogonal", orientation));
        fixture.assert_says("map.tmx", &[&format!("error: the map's orientation is {orientation}")]);
    }
}

#[test]
fn wrong_cells_are_named_with_their_place() {
    let with_cells = |cells| format!("{TILESET}{}", csv_layer(r#"name="ground""#, cells));
    assert_refused(
        SIZE,
        &with_cells("0,0,0,9"),
        &["tile id 9 is out of range", "ends at 8", "cell 1, 1 of the layer `ground`"],
    );
    assert_refused(SIZE, &with_cells("0,0,0"), &["calls for 4 tiles, and its data has 3"]);
    assert_refused(SIZE, &with_cells("0,0,x,0"), &["`x` is not a tile id"]);
    assert_refused(SIZE, &csv_layer("", "1,0,0,0"), &["no tileset has it"]);
    assert_refused(
        SIZE,
        &TILESET.replace("tiles.png", "tile.png"),
        &["cannot find `tile.png`", "did you mean `tiles.png`"],
    );
}

#[test]
fn a_collections_missing_picture_is_an_error_only_where_it_is_used() {
    let tileset = r#"<tileset firstgid="1"><tile id="0"><image source="tiles.png"/></tile><tile id="2"><image source="gone.png"/></tile></tileset>"#;
    let body = |cells| format!("{tileset}{}", csv_layer("", cells));
    assert!(!Fixture::tmx(SIZE, &body("1,1,1,1")).messages("map.tmx").contains("error"));
    assert_refused(SIZE, &body("1,1,1,3"), &["error: cannot find `gone.png`"]);
    assert_refused(SIZE, &body("1,1,1,2"), &["no longer has it"]);
}

#[test]
fn a_template_cycle_is_refused() {
    let fixture = Fixture::tmx(SIZE, r#"<objectgroup><object template="a.tx"/></objectgroup>"#);
    fixture.write("a.tx", r#"<template><object template="b.tx"/></template>"#);
    fixture.write("b.tx", r#"<template><object template="./a.tx"/></template>"#);
    fixture.assert_says("map.tmx", &["error", "cycle", "b.tx:1:"]);
}

#[test]
fn a_compression_bomb_is_not_unpacked() {
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![0; 1 << 20]).unwrap();
    // Without its end, reading all of it would fail in another way.
    let packed = bomb.finish().unwrap();
    let text = STANDARD.encode(&packed[..packed.len() / 2]);
    assert_refused(
        SIZE,
        &format!(r#"<layer><data encoding="base64" compression="zlib">{text}</data></layer>"#),
        &["has more"],
    );
}

#[test]
fn absurd_sizes_are_refused() {
    assert_refused(r#"width="900000" height="900000""#, &csv_layer("", "0"), &["900000 x 900000 cells is too large"]);
    assert_refused(r#"width="-1" height="1""#, "", &["`width` must be a whole number"]);
    let chunks =
        r#"<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="90000" y="90000" width="1" height="1">1</chunk>"#;
    assert_refused(&format!(r#"{SIZE} infinite="1""#), &format!("{TILESET}{}", csv_layer("", chunks)), &["too large"]);
    let huge = r#"{"levels": [{"width": 100000, "height": 100000}]}"#;
    Fixture::with("levels.json", huge).assert_says("levels.json", &["error", "too large"]);
    let empty = Fixture::tmx(r#"width="900000" height="900000""#, "<objectgroup/>").set("map.tmx");
    assert!(empty.preview(LevelPreview::default()).unwrap_err().to_string().contains("--region"));
}

#[test]
fn too_many_objects_are_refused_before_they_are_read() {
    let objects = format!(r#""layers": [{{"type": "objectgroup", "objects": [{}0]}}]"#, "0,".repeat(1 << 19));
    let map = format!(r#"{{"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, {objects}}}"#);
    Fixture::with("map.tmj", map).assert_says("map.tmj", &["error", "more than 524288 objects"]);
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused(SIZE, &"<group>".repeat(50_000), &["nested more than 100 deep"]);
    let nested = |open: &str, close: &str| format!("{}{}", open.repeat(5_000), close.repeat(5_000));
    let groups = format!(r#""layers": [{}]"#, nested(r#"{"type": "group", "layers": ["#, "]}"));
    for rest in [groups, format!(r#""properties": [{{"value": {}}}]"#, nested("[", "]"))] {
        let map = format!(r#"{{"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, {rest}}}"#);
        Fixture::with("map.tmj", map).assert_says("map.tmj", &["nested more than 100 deep"]);
    }
}

#[test]
fn wrong_ldtk_data_is_named() {
    let says =
        |layer, text| saved(&project("Free", vec![level("A", vec![layer])])).assert_says("game.ldtk", &["error", text]);
    says(tile_layer(json!([{"px": [0, 0], "src": [16, 0]}])), "outside its tileset's picture");
    says(int_grid([0, 0, 0, 0, 0, 4]), "the value 4 is out of range");
    saved(&project("Free", vec![])).assert_says("game.ldtk", &["has no levels"]);
}

/// A small file of each format that uses most of it.
fn samples() -> [(&'static str, String); 3] {
    let tile = r#"<tile id="0" type="a"><objectgroup><object y="1" width="4" height="3"/></objectgroup><animation><frame tileid="1" duration="5"/></animation></tile>"#;
    let body = TILESET
        .replace("</tileset>", &format!(r#"<tileoffset x="1" y="1"/>{tile}</tileset>"#))
        .replace("name=", r#"margin="0" spacing="0" name="#)
        + &csv_layer(
            r#"offsetx="0" parallaxx="1" opacity="1""#,
            r#"<chunk x="-1" y="0" width="2" height="1">1,2</chunk>"#,
        )
        + r#"<imagelayer offsety="1" repeatx="1"><image source="tiles.png"/></imagelayer><objectgroup offsetx="1">
        <object id="1" gid="2" x="1" y="2" width="3" height="4" rotation="5"/><object type="enemy" x="1"><polygon points="0,0 1,2"/></object></objectgroup>"#;
    let thing = json!([{"__identifier": "Spawn", "px": [1, 2], "__pivot": [0, 1], "width": 4, "fieldInstances": [field("to", "Point", json!({"cx": 1}))]}]);
    let layers =
        vec![entities(thing), tile_layer(json!([{"px": [1, 0], "src": [4, 0], "f": 1, "a": 1}])), int_grid([1; 6])];
    let plain = r#"{"levels": [{"width": 3, "height": 2, "platforms": [{"x": 0, "y": 1, "w": 2, "h": 1, "tile": 1}], "enemies": [{"x": 1, "y": 2}]}]}"#;
    [
        ("map.tmx", tmx(&format!(r#"{SIZE} infinite="1""#), &body)),
        ("game.ldtk", project("Free", vec![level("A", layers)]).to_string()),
        ("levels.json", plain.to_owned()),
    ]
}

#[test]
fn a_truncated_file_is_always_an_error_with_its_place() {
    let fixture = Fixture::new();
    for (name, text) in samples() {
        assert_eq!(fixture.write(name, &text).messages(name), "");
        for length in (0..text.len()).step_by(7) {
            fixture.write(name, &text[..length]).assert_says(name, &["error: ", &format!("{name}:")]);
        }
    }
}

#[test]
fn no_number_anywhere_causes_a_panic() {
    let (fixture, mut drawn) = (Fixture::new(), 0);
    for (name, text) in samples() {
        for (index, _) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
            for number in ["0", "-3", "16384", "16777216", "-16777216", "4294967295", "1e30", "0.5"] {
                fixture.write(name, format!("{}{number}{}", &text[..index], &text[index + 1..]));
                let set = LevelSet::import_alone(&mut Files::default(), &fixture.path(name));
                set.advice(|_| true);
                let region = Some((-4, -4, 16, 16).into());
                drawn += usize::from(set.preview(LevelPreview { region, ..LevelPreview::default() }).is_ok());
            }
        }
    }
    assert!(drawn > 200, "only {drawn} files got as far as drawing");
}
