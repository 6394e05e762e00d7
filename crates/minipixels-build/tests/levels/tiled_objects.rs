use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::map::{Object, ObjectShape, Tile, Value};
use minipixels_core::math::{IRect, ivec2};

use crate::fixture::{Fixture, TILESET};

const TILE_WITH_CLASS: &str = r#"<tile id="1" type="Crate"><properties><property name="hp" type="int" value="3"/>
    <property name="wood" type="bool" value="true"/></properties></tile></tileset>"#;

fn fixture(tileset: &str, objects: &str) -> Fixture {
    Fixture::tmx(
        r#"width="20" height="10""#,
        &format!(r#"{tileset}<objectgroup name="things">{objects}</objectgroup>"#),
    )
}

fn objects(tileset: &str, objects: &str) -> Vec<Object> {
    fixture(tileset, objects).level("map.tmx").objects().collect()
}

fn tmj(layer: &str) -> String {
    format!(
        r#"{{"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "layers": [{{"type": "objectgroup", {layer}}}]}}"#
    )
}

#[test]
fn the_kind_comes_from_class_type_tile_name_or_property() {
    let found = objects(
        &TILESET.replace("</tileset>", TILE_WITH_CLASS),
        r#"<object class="Coin" name="a"/><object type="ENEMY" name="b"/><object gid="2" name="c"/><object name="Exit"/>
        <object><properties><property name="Kind" value="Key"/></properties></object><object/>"#,
    );
    assert_eq!(found.iter().map(Object::kind).collect::<Vec<_>>(), ["coin", "enemy", "crate", "exit", "key", ""]);
    assert_eq!((found[3].name(), found[3].layer(), found[2].properties.int("hp")), ("Exit", "things", Some(3)));
}

#[test]
fn tile_objects_get_their_top_left_corner() {
    let object = r#"<object gid="2147483650" x="40" y="20" width="8" height="12"/>"#;
    for (alignment, corner) in
        [("unspecified", (40, 8)), ("topleft", (40, 20)), ("center", (36, 14)), ("bottomright", (32, 8))]
    {
        let found = objects(&TILESET.replace("name=", &format!(r#"objectalignment="{alignment}" name="#)), object)[0];
        assert_eq!((found.rect, found.tile), (IRect::at(corner, (8, 12)), Tile::new(2).flip_x(true)), "{alignment}");
    }
    let turned = objects(TILESET, r#"<object gid="1" x="40" y="20" rotation="90"/>"#)[0];
    assert_eq!((turned.rect, turned.rotation()), (IRect::new(44, 20, 4, 4), 90.0));
}

#[test]
fn every_shape_is_the_same_in_xml_and_json() {
    let xml = r#"<object id="7" x="1.4" y="2.5" width="3" height="4" visible="0" opacity="0.5"/><object><ellipse/></object>
        <object><capsule/></object><object><point/></object><object x="10" y="10"><polygon points="0,0 -4,2 6,-3"/></object>
        <object x="10" y="10" rotation="90"><polyline points="0,0 5,0"/></object><object type="sign"><text>a &lt;
b</text></object>"#;
    let json = r#""objects": [{"id": 7, "x": 1.4, "y": 2.5, "width": 3, "height": 4, "visible": false, "opacity": 0.5},
        {"ellipse": true}, {"capsule": true}, {"point": true},
        {"x": 10, "y": 10, "polygon": [{"x": 0, "y": 0}, {"x": -4, "y": 2}, {"x": 6, "y": -3}]},
        {"x": 10, "y": 10, "rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 5, "y": 0}]},
        {"type": "sign", "text": {"text": "a <\nb"}}]"#;
    let fixture = fixture("", xml);
    fixture.write("map.tmj", tmj(json));
    for name in ["map.tmx", "map.tmj"] {
        use ObjectShape::{Capsule, Ellipse, Point, Polygon, Polyline, Rectangle, Text};
        let found: Vec<_> = fixture.level(name).objects().collect();
        let shapes: Vec<_> = found.iter().map(Object::shape).collect();
        assert_eq!(shapes, [Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text]);
        assert_eq!(
            (found[0].id, found[0].rect, found[0].is_visible(), found[0].opacity()),
            (7, IRect::new(1, 3, 3, 4), false, 0.5)
        );
        assert_eq!(found[4].rect, IRect::new(6, 7, 10, 5));
        assert_eq!(found[4].points().collect::<Vec<_>>(), [ivec2(10, 10), ivec2(6, 12), ivec2(16, 7)]);
        assert_eq!(found[5].points().collect::<Vec<_>>(), [ivec2(10, 10), ivec2(10, 15)]);
        assert_eq!((found[6].text(), found[6].properties.iter().count()), ("a <\nb", 0));
    }
}

#[test]
fn every_property_type_is_the_same_in_xml_and_json() {
    let xml = r##"<object><properties><property name="on" type="bool" value="true"/><property name="n" type="int" value="-7"/>
        <property name="speed" type="float" value="0.1"/><property name="digits" value="12"/><property name="lines">a
b</property><property name="glow" type="color" value="#80102030"/><property name="unset" type="color" value=""/>
        <property name="song" type="file" value="music\a.mid"/><property name="door" type="object" value="9"/>
        <property name="stats" type="class"><properties><property name="hp" type="int" value="2"/></properties></property>
        <property name="loot" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item></property>
        </properties></object>"##;
    let json = r##""objects": [{"properties": [{"name": "on", "type": "bool", "value": true}, {"name": "n", "type": "int", "value": -7},
        {"name": "speed", "type": "float", "value": 0.1}, {"name": "digits", "type": "string", "value": "12"},
        {"name": "lines", "value": "a\nb"}, {"name": "glow", "type": "color", "value": "#80102030"},
        {"name": "unset", "type": "color", "value": ""}, {"name": "song", "type": "file", "value": "music\\a.mid"},
        {"name": "door", "type": "object", "value": 9}, {"name": "stats", "type": "class", "value": {"hp": 2}},
        {"name": "loot", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "list", "value": [{"type": "string", "value": "x"}]}]}]}]"##;
    let fixture = fixture("", xml);
    fixture.write("map.tmj", tmj(json));
    let [found, twin] = ["map.tmx", "map.tmj"].map(|name| fixture.level(name).objects().next().unwrap().properties);
    assert_eq!(found, twin);
    assert!(found.flag("ON") && !found.flag("n"));
    assert_eq!(
        (found.int("n"), found.float("n"), found.float("speed"), found.int("digits")),
        (Some(-7), Some(-7.0), Some(0.1), None)
    );
    assert_eq!(["digits", "lines", "song"].map(|name| found.text(name).unwrap()), ["12", "a\nb", "music/a.mid"]);
    assert_eq!((found.color("glow"), found.get("unset")), (Some(Color::rgba(16, 32, 48, 128)), None));
    assert_eq!((found.object("door"), found.class("stats").int("hp")), (Some(9), Some(2)));
    assert_eq!(format!("{:?}", found.list("loot")), r#"[Int(1), List([Text("x")])]"#);
}

#[test]
fn properties_from_before_tiled_1_2_are_read() {
    let layer = r#""objects": [{"properties": {"hp": "12", "on": true, "tag": "7"}, "propertytypes": {"hp": "int"}}]"#;
    let found = Fixture::with("map.json", tmj(layer)).level("map.json").objects().next().unwrap().properties;
    assert_eq!(
        found.iter().collect::<Vec<_>>(),
        [("hp", Value::Int(12)), ("on", Value::Bool(true)), ("tag", Value::Text("7"))]
    );
}

#[test]
fn an_instance_overrides_its_template_which_overrides_its_tile() {
    let instances = r#"<object template="kinds/box.tj" x="8" y="8"/>
        <object template="kinds/box.tj" name="big" width="12" y="8"><properties><property name="hp" type="int" value="9"/></properties></object>"#;
    let fixture = fixture(r#"<tileset firstgid="1" source="tiles.tsx"/>"#, instances);
    fixture.write("tiles.tsx", TILESET.replace("</tileset>", TILE_WITH_CLASS)).write(
        "kinds/box.tj",
        r#"{"type": "template", "tileset": {"firstgid": 11, "source": "../tiles.tsx"},
        "object": {"gid": 12, "name": "box", "width": 4, "height": 4, "properties": [{"name": "hp", "type": "int", "value": 5}]}}"#,
    );
    let summary =
        |it: Object| (it.kind(), it.name(), it.rect, it.tile.id(), it.properties.int("hp"), it.properties.flag("wood"));
    assert_eq!(
        fixture.level("map.tmx").objects().map(summary).collect::<Vec<_>>(),
        [
            ("crate", "box", IRect::new(8, 4, 4, 4), 2, Some(5), true),
            ("crate", "big", IRect::new(0, 4, 12, 4), 2, Some(9), true)
        ]
    );
}

#[test]
fn spawn_exit_and_patrols_have_their_defaults() {
    let enemies = r#"<object type="enemy" x="10" width="30"/><object type="enemy" x="10"/>
        <object type="enemy" x="10"><properties><property name="minX" type="int" value="2"/><property name="maxX" type="float" value="50"/></properties></object>"#;
    let level = fixture("", enemies).level("map.tmx");
    assert_eq!(
        level.objects_of("Enemy").map(|enemy| enemy.patrol()).collect::<Vec<_>>(),
        [(10, 40), (10, 26), (2, 50)]
    );
    assert_eq!((level.spawn(), level.exit()), (ivec2(48, 28), IRect::new(68, 24, 4, 4)));
    let level =
        fixture("", r#"<object type="Player" x="1" y="2"/><object name="goal" x="3" y="4" width="5" height="6"/>"#)
            .level("map.tmx");
    assert_eq!((level.spawn(), level.exit()), (ivec2(1, 2), IRect::new(3, 4, 5, 6)));
}

#[test]
fn tile_objects_without_a_kind_are_drawn_from_the_top_down() {
    let scenery = r#"<object gid="2" x="0" y="9" width="8" height="8"/><object gid="3" x="0" y="4"/>
        <object gid="1" x="12" y="0" rotation="90"/><object gid="1" type="coin" x="20" y="4"/>"#;
    let mut canvas = Canvas::new(24, 12);
    fixture(TILESET, scenery).level("map.tmx").load().draw(&mut canvas);
    let source = |at: (i32, i32)| Some(canvas.pixel(at)).filter(|color| color.a > 0).map(|color| (color.r, color.g));
    assert_eq!(
        [(0, 0), (0, 1), (7, 8), (12, 0), (20, 0)].map(source),
        [Some((8, 0)), Some((4, 0)), Some((7, 3)), Some((0, 3)), None]
    );
}

#[test]
fn text_that_no_game_code_can_find_is_reported() {
    fixture("", "<object><text>Hello</text></object>").assert_says("map.tmx", &["warning", "\"Hello\" is not drawn"]);
}
