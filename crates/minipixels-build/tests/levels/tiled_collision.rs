use minipixels_core::map::Map;
use minipixels_core::math::{IRect, ivec2};
use minipixels_core::world::TileShape::{self, Empty, OneWay, Slope, Solid};

use crate::fixture::{Fixture, TILESET, assert_contains, csv_layer, gradient, shown};

fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

/// Layer n has one tile, in column n.
fn layered(tiles: &str, layers: &[(&str, &str)]) -> Vec<TileShape> {
    let mut body = TILESET.replace("</tileset>", &format!("{tiles}</tileset>"));
    for (index, (name, properties)) in layers.iter().enumerate() {
        let cells: Vec<_> = (0..layers.len()).map(|column| if column == index { "1" } else { "0" }).collect();
        body += &csv_layer(&format!("name={name:?}"), &cells.join(",")).replace("<data", &format!("{properties}<data"));
    }
    shapes(&Fixture::tmx(&format!(r#"width="{}" height="1""#, layers.len()), &body).level("map.tmx").load())
}

fn shapes(map: &Map) -> Vec<TileShape> {
    (0..map.size().x).map(|column| map.shape_at((column, 0))).collect()
}

#[test]
fn names_and_properties_mark_solid_layers() {
    let (yes, no) = (flag("Collision", true), flag("solid", false));
    assert_eq!(
        layered("", &[("sky", ""), ("GROUND", ""), ("Collisions", ""), ("rock", &yes)]),
        [Empty, Solid, Solid, Solid]
    );
    assert_eq!(layered("", &[("ground", &no), ("solid", ""), ("One way", "")]), [Empty, Solid, OneWay]);
}

#[test]
fn without_any_mark_every_layer_is_solid() {
    assert_eq!(layered("", &[("a", ""), ("b", "")]), [Solid, Solid]);
    assert_eq!(layered("", &[("ground", &flag("solid", false)), ("walls", "")]), [Empty, Solid]);
}

#[test]
fn a_marked_tile_ends_that_and_is_solid_on_any_layer() {
    let marked = |id| format!(r#"<tile id="{id}">{}</tile>"#, flag("solid", true));
    assert_eq!(layered(&marked(1), &[("a", "")]), [Empty]);
    assert_eq!(layered(&marked(0), &[("a", ""), ("b", &flag("solid", false))]), [Solid, Empty]);
}

/// A map with a row of tiles of 16 x 16 pixels, one for each description.
fn tiles(descriptions: &[String]) -> Fixture {
    let tiles: String =
        descriptions.iter().enumerate().map(|(id, rest)| format!(r#"<tile id="{id}" {rest}</tile>"#)).collect();
    let cells: Vec<_> = (1..=descriptions.len()).map(|gid| gid.to_string()).collect();
    let fixture = Fixture::with(
        "map.tmx",
        format!(
            r#"<map width="{}" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16">
            <image source="tiles.png"/>{tiles}</tileset>{}</map>"#,
            cells.len(),
            csv_layer(r#"name="ground""#, &cells.join(","))
        ),
    );
    fixture.write("tiles.png", gradient(160, 16).to_png().unwrap());
    fixture
}

fn outline(object: &str) -> String {
    format!("><objectgroup><object {object}</object></objectgroup>")
}

#[test]
fn outlines_from_the_collision_editor_become_shapes() {
    let fixture = tiles(&[
        outline(r#"x="0.2" y="0.7" width="15.6" height="15.2">"#),
        outline(r#"y="8" width="16" height="8">"#),
        outline(r#"x="0" y="16"><polygon points="0,0 16,-16 16,0"/>"#),
        outline(r#"x="0.3" y="7.8"><polygon points="0,0 15.9,7.4 15.9,8.3 0,8.1"/>"#),
        outline(r#"type="oneWay" width="16" height="3">"#),
        outline(r#"x="4" y="6" width="8" height="10">"#),
    ]);
    let map = fixture.level("map.tmx").load();
    let slope = |left, right| Slope { left, right };
    assert_eq!(shapes(&map), [Solid, slope(8, 8), slope(0, 16), slope(8, 0), OneWay, slope(10, 10)]);
    let exact = map.tile_info(map.tile((5, 0))).collision_objects();
    assert_eq!(exact.map(|object| object.rect).collect::<Vec<_>>(), [IRect::new(4, 6, 8, 10)]);
    assert_contains(&shown(&fixture.set("map.tmx").advice(|_| true)), &["tiles 5 collide as blocks"]);
}

#[test]
fn classes_and_properties_become_shapes_and_the_game_can_change_them() {
    let heights = r#"><properties><property name="slopeLeft" type="int" value="4"/><property name="slope_right" type="int" value="8"/></properties>"#;
    let fixture = tiles(&[
        format!(">{}", flag("one_way", true)),
        format!(">{}", flag("solid", false)),
        r#"class="SlopeDown">"#.to_owned(),
        heights.to_owned(),
        r#"type="Spike">"#.to_owned(),
    ]);
    let mut map = fixture.level("map.tmx").load();
    assert_eq!(shapes(&map), [OneWay, Empty, Slope { left: 16, right: 0 }, Slope { left: 4, right: 8 }, Solid]);
    map.set_kind_shape("spike", Empty);
    map.load(map.level().unwrap());
    assert!(!map.is_solid((4, 0)));
    assert_eq!([60, 61].map(|x| map.touching("spike", (x, 0, 4, 4))), [None, Some(ivec2(4, 0))]);
}
