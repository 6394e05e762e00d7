use minipixels_build::Store;

use crate::fixture::{Fixture, TILESET, assert_contains, csv_layer, shown, tmx};

const SIZE: &str = r#"width="2" height="1""#;

#[test]
fn names_stay_text_and_never_collide() {
    let body = TILESET.replace("</tileset>", r#"<tile id="2" type="Spike"/></tileset>"#)
        + r#"<objectgroup name="a&quot;;&#10;fn b"><object type="match"/></objectgroup>"#;
    let fixture = Fixture::new();
    let names = ["all.tmx", "1 up.tmx", "1-up.tmx"];
    names.iter().for_each(|name| _ = fixture.write(name, tmx(SIZE, &body)));
    let generate = || fixture.import(&names).0.generate(&mut Store::default());
    let constants = ["const ALL_2: Level", "const _1_UP: Level", "const _1_UP_2: Level", "const COUNT: usize = 3;"];
    assert_contains(&generate(), &constants);
    assert_contains(
        &generate(),
        &[r#"const A_FN_B: &str = "a\";\nfn b";"#, r#"const MATCH: &str = "match";"#, "Tile::new(3)"],
    );
    assert_eq!(generate(), generate());
}

#[test]
fn plain_levels_ask_for_no_optional_code() {
    let code = |attributes| {
        let fixture = Fixture::tmx(SIZE, &format!("{TILESET}{}", csv_layer(attributes, "1,2")));
        fixture.set("map.tmx").generate(&mut Store::default())
    };
    assert!(code("").contains("Features(0)") && !code(r#"opacity="0.5""#).contains("Features(0)"));
}

#[test]
fn doctor_names_missing_and_misplaced_markers() {
    let advice = |objects: &str| {
        let body = format!("{TILESET}{}<objectgroup>{objects}</objectgroup>", csv_layer("", "1,0"));
        shown(&Fixture::tmx(SIZE, &body).set("map.tmx").advice(|_| true))
    };
    assert_contains(&advice(""), &["`map` has no spawn", "`map` has no exit", "map.tmx", "help: place an object"]);
    let misplaced = advice(r#"<object type="player" width="4" height="4"/><object type="exit" x="40"/>"#);
    assert_contains(&misplaced, &["the player of the level `map`, at 2, 2, is inside a solid tile", "is outside it"]);
    assert_eq!(advice(r#"<object type="spawn" x="5" y="4"/><object type="goal" x="4"/>"#), "");
}
