use minipixels_build::{Files, LevelPreview, LevelSet, SheetLayout};
use minipixels_core::graphics::{Canvas, Image};
use minipixels_core::map::Level;
use minipixels_core::math::{IRect, ivec2};
use minipixels_core::world::TileShape;

use crate::fixture::{Fixture, assert_contains, gradient, shown, source_at};

fn fixture(rest: &str) -> Fixture {
    Fixture::with("levels.json", format!(r#"{{"levels": [{{"width": 9, "height": 3, {rest}}}]}}"#))
}

fn row(level: Level, y: i32) -> Vec<u32> {
    (0..9).map(|x| level.grid().tile((x, y)).id()).collect()
}

#[test]
fn platforms_take_their_end_middle_and_alt_tiles() {
    let level = fixture(
        r#""platforms": [{"x": 1, "y": 0, "w": 8, "tile": 5, "left": 2, "alt": 7, "right": 3},
        {"x": 0, "y": 1, "w": 5, "h": 2}, {"x": 1, "y": 1, "left": 2, "middle": 4}, {"x": 2, "y": 1, "tile": 0}]"#,
    )
    .level("levels.json");
    assert_eq!(row(level, 0), [0, 2, 5, 5, 7, 5, 5, 7, 3]);
    assert_eq!(row(level, 1), [1, 4, 0, 1, 1, 0, 0, 0, 0]);
    assert_eq!(row(level, 2), [1, 1, 1, 1, 1, 0, 0, 0, 0]);
}

#[test]
fn later_platforms_overwrite_whether_or_not_they_are_one_way() {
    let platforms =
        r#""platforms": [{"x": 0, "y": 0, "w": 3}, {"x": 1, "y": 0, "w": 2, "oneWay": true}, {"x": 2, "y": 0}]"#;
    let map = fixture(platforms).level("levels.json").load();
    assert_eq!([0, 1, 2].map(|x| map.shape_at((x, 0))), [TileShape::Solid, TileShape::OneWay, TileShape::Solid]);
}

#[test]
fn markers_have_their_defaults_and_other_objects_their_properties() {
    let level = fixture(
        r#""coins": [{"x": 1, "y": 2}], "enemies": [{"x": 3, "y": 4, "minX": 0, "maxX": 9}], // A comment.
        "objects": [{"kind": "Spring", "x": 5, "y": 6, "w": 7, "power": 1.5, "to": [1, 2]}], "properties": {"world": 2},"#,
    )
    .level("levels.json");
    assert_eq!((level.name(), level.spawn(), level.exit()), ("level1", ivec2(48, 192), IRect::new(192, 160, 32, 32)));
    let [.., coin, enemy, spring] = level.objects().collect::<Vec<_>>()[..] else { panic!("objects are missing") };
    assert_eq!((coin.kind(), coin.position()), ("coin", ivec2(1, 2)));
    assert_eq!((enemy.kind(), enemy.patrol(), enemy.properties.int("kind")), ("enemy", (0, 9), Some(0)));
    assert_eq!(
        (spring.kind(), spring.rect, spring.properties.float("power")),
        ("spring", IRect::new(5, 6, 7, 0), Some(1.5))
    );
    assert_eq!((spring.properties.list("to").count(), level.room().world()), (2, 2));
}

#[test]
fn the_manifests_sheet_gives_the_tiles_and_their_size() {
    let import = |tile: u32| {
        let fixture = fixture(&format!(r#""platforms": [{{"x": 1, "y": 0, "tile": {tile}}}]"#));
        let (mut files, layout) =
            (Files::default(), SheetLayout { frame_width: 4, frame_height: 4, spacing: 1, margin: 1 });
        let set = LevelSet::import(&mut files, &[fixture.path("levels.json")], Some((&gradient(16, 8), layout)));
        (set, shown(files.diagnostics()))
    };
    let picture = import(3).0.preview(LevelPreview { tiles_only: true, ..LevelPreview::default() }).unwrap();
    assert_eq!((picture.width, source_at(&picture, 4, 0)), (36, Some((11, 1))));
    assert_contains(&import(4).1, &["tile id 4 is out of range", "1 to 3"]);
}

#[test]
fn a_sheet_from_the_game_does_the_same_and_outlasts_loading() {
    let level = fixture(r#""platforms": [{"x": 1, "y": 0, "tile": 2}]"#).level("levels.json");
    let mut map = level.load();
    assert_eq!(map.tile_size(), ivec2(32, 32));
    map.set_sheet(Box::leak(Box::new(Image::from_rgba(16, 8, &gradient(16, 8).rgba))).sprite().sheet(8, 8));
    map.load(level);
    let mut canvas = Canvas::new(16, 8);
    map.draw(&mut canvas);
    assert_eq!((map.bounds(), canvas.pixel((8, 0)).r, map.is_solid_at((8, 0))), (IRect::new(0, 0, 72, 24), 8, true));
}

#[test]
fn every_mistake_is_reported_in_one_run() {
    fixture(r#""platforms": [{"x": 8, "y": 0, "w": 2}, {"x": 0, "y": -1}], "coins": [{"x": "far"}], "enemys": []"#)
        .assert_says(
            "levels.json",
            &[
                "outside its level of 9 x 3",
                "levels.json:1:",
                "`x` must be a number",
                "`y` is missing",
                "did you mean `enemies`",
            ],
        );
    Fixture::with("levels.json", r#"{"levels": []}"#).assert_says("levels.json", &["at least one level"]);
}
