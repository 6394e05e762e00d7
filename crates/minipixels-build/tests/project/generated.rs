use std::fs;

use minipixels_build::rust::constant_name;
use minipixels_build::write_file;
use serde_json::{Value, json};

use crate::fixture::{BLUE, Project, RED, assert_says, png};

fn procedural(ids: &[&str]) -> Project {
    let assets: Vec<_> = ids.iter().map(|id| format!(r#"{{ "id": "{id}", "type": "procedural" }}"#)).collect();
    Project::new(&assets.join(","))
}

#[test]
fn ids_become_constants() {
    let cases = [
        ("jumpSound", "JUMP_SOUND"),
        ("HUDFont", "HUD_FONT"),
        ("level2Boss", "LEVEL2_BOSS"),
        ("type", "TYPE"),
        ("Größe", "GROSSE"),
        ("8 bit", "_8_BIT"),
        ("_", "UNNAMED"),
    ];
    assert_eq!(cases.map(|(id, _)| constant_name(id)), cases.map(|(_, name)| name));
}

#[test]
fn ids_that_collide_get_a_number_and_a_warning() {
    let project = procedural(&["bigBat", "big_bat", "config"]);
    let names: Vec<_> = project.import().assets.into_iter().map(|asset| asset.constant).collect();
    assert_eq!(names, ["BIG_BAT", "BIG_BAT_2", "CONFIG_2"]);
    assert_says(&project.messages()[0], &["`assets::BIG_BAT` is taken, so `big_bat` is `assets::BIG_BAT_2`"]);
}

#[test]
fn a_title_stays_text() {
    let manifest = json!({ "name": "a", "window": { "title": "\"); panic!(\"\\\n", "width": 1, "height": 1 } });
    assert_says(&Project::from_manifest(manifest.to_string()).code(), &[r#"Config::new("\"); panic!(\"\\\n", 1, 1)"#]);
}

fn two_pictures() -> Project {
    let sheet = r#""sheet": { "frameWidth": 2, "frameHeight": 1 }"#;
    Project::new(&format!(r#"{{ "id": "a", "path": "art/a.png", {sheet} }}, {{ "id": "b", "path": "b.png" }}"#))
        .with("art/a.png", png(3, &[RED, RED, BLUE]))
        .with("b.png", png(1, &[BLUE]))
}

#[test]
fn the_code_is_the_same_in_any_folder() {
    assert_eq!(two_pictures().code(), two_pictures().code());
}

#[test]
fn the_inputs_are_exactly_the_files_that_were_read() {
    let project = two_pictures().with("src/main.rs", "").with("unlisted.png", "");
    let inputs: Vec<_> = project.load().1.inputs().map(ToOwned::to_owned).collect();
    assert_eq!(inputs, ["art/a.png", "b.png", "minipixels.json"].map(|name| project.path(name)));
}

#[test]
fn the_report_lists_each_asset_with_totals() {
    let project = two_pictures();
    let report: Value = serde_json::from_str(&project.import().report()).unwrap();
    let sizes = ["art/a.png", "b.png"].map(|name| project.path(name).metadata().unwrap().len());
    let sheet = json!({ "frameWidth": 2, "frameHeight": 1, "spacing": 0, "margin": 0, "frames": 1 });
    let first = json!({ "id": "a", "type": "image", "path": "art/a.png", "sourceBytes": sizes[0], "storedBytes": 14, "sheet": sheet });
    assert_eq!(report["assets"][0], first);
    assert_eq!(report["totals"], json!({ "assets": 2, "sourceBytes": sizes[0] + sizes[1], "storedBytes": 22 }));
    assert_eq!(report["levels"], 0);
}

#[test]
fn advice_names_uneven_sheets_and_unused_assets() {
    let advice = |source: &str| {
        let import = two_pictures().with("src/game/draw.rs", source);
        import.import().advice().iter().map(|warning| warning.message().to_owned()).collect::<Vec<_>>()
    };
    let uneven = "frames of 2 x 1 do not divide the 3 x 1 pixels of the sheet `a`";
    assert_eq!(advice("assets::A.frame(0); AB"), [uneven, "the asset `b` is unused"]);
    assert_eq!(advice("assets::sprite_by_id(name)"), [uneven]);
}

#[test]
fn advice_names_only_the_missing_markers_that_the_game_may_look_for() {
    let missing = |source: &str| {
        let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"/>"#;
        let project = Project::new(r#"{ "path": "a" }"#).with("a/map.tmx", map).with("src/main.rs", source);
        let advice = project.import().advice();
        ["has no spawn", "has no exit"].map(|end| advice.iter().any(|warning| warning.message().ends_with(end)))
    };
    assert_eq!(missing("fn main() {}"), [true, true]);
    assert_eq!(missing("let player = world.spawn(&HERO, levels::MAP.bounds().center());"), [false, false]);
    for source in ["levels::MAP.spawn()", r#"levels::MAP, Template::new("Player")"#, "Rooms::screens(levels::MAP"] {
        assert_eq!(missing(source), [true, false], "{source}");
    }
    assert_eq!(missing("levels::MAP.exit()"), [false, true]);
}

#[test]
fn packaging_compresses_together_only_what_the_sources_name() {
    let labels = |source: &str| {
        let project = two_pictures().with("src/main.rs", source);
        let compress = |blocks: &[&[u8]]| blocks.iter().map(|_| None).collect();
        let blocks = project.import().write_packed(&project.path("out"), &compress).unwrap();
        let label = |(label, _): (String, usize)| label;
        blocks.into_iter().map(|block| block.parts.into_iter().map(label).collect()).collect::<Vec<String>>()
    };
    assert_eq!([labels("A B"), labels("B")], [["ab"], ["b"]]);
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let project = procedural(&[]).with("out/taken/file", "");
    assert!(write_file(&project.path("out/taken"), "new").is_err());
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 1);
}

#[test]
fn the_store_makes_no_copy_of_an_asset() {
    let (mut store, bytes) = (minipixels_build::Store::default(), vec![7; 1 << 20]);
    assert!(allocation_counter::measure(|| _ = store.add("large", bytes)).bytes_max < 4096);
}
