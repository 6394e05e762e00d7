use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use minipixels_build::Picture;
use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::map::Tile;
use minipixels_core::math::{IRect, ivec2, vec2};

use crate::fixture::{Fixture, TILESET, assert_contains, csv_layer, gradient, pixel, shown, source_at, tmx};

const ONE_CELL: &str = r#"width="1" height="1""#;

#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_json() {
    let bytes: Vec<u8> = [1u32, 0, 8, 0x8000_0002].iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(Vec::new(), Compression::best()), GzEncoder::new(Vec::new(), Compression::best()));
    zlib.write_all(&bytes).unwrap();
    gzip.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&*bytes, ruzstd::encoding::CompressionLevel::Fastest);
    let mut forms = vec![
        (
            r#"<data encoding="csv">1,0,&#13;8,2147483650</data>"#.to_owned(),
            r#""data": [1, 0, 8, 2147483650]"#.to_owned(),
        ),
        (
            r#"<data><tile gid="1"/><tile/><tile gid="8"/><tile gid="2147483650"/></data>"#.to_owned(),
            r#""encoding": "csv", "data": [1, 0, 8, 2147483650]"#.to_owned(),
        ),
    ];
    for (name, packed) in
        [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
    {
        let text = STANDARD.encode(packed);
        forms.push((
            format!("<data encoding=\"base64\" compression=\"{name}\">\r\n {text}\r\n</data>"),
            format!(r#""encoding": "base64", "compression": "{name}", "data": "{}""#, text.replace('/', "\\/")),
        ));
    }
    for (xml, json) in forms {
        let fixture = Fixture::tmx(r#"width="2" height="2""#, &format!("{TILESET}<layer>{xml}</layer>"));
        fixture.write("tiles.tsx", TILESET).write(
            "map.json",
            format!(
                r#"{{"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, "layers": [{{"type": "tilelayer", {json}}}],
                "tilesets": [{{"firstgid": 1, "source": "tiles.tsx"}}]}}"#
            ),
        );
        for name in ["map.tmx", "map.json"] {
            let grid = fixture.level(name).grid();
            let cells = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|cell| grid.tile(cell));
            assert_eq!(cells, [Tile::new(1), Tile::EMPTY, Tile::new(8), Tile::new(2).flip_x(true)], "{name}: {xml}");
        }
    }
}

#[test]
fn all_eight_orientations_are_drawn_and_the_hexagonal_bit_is_masked() {
    for flags in 0..16u32 {
        let layer = csv_layer("", &(flags << 28 | 1).to_string());
        let picture = Fixture::tmx(ONE_CELL, &format!("{TILESET}{layer}")).draw("map.tmx", None);
        let (x, y) = (if flags & 8 != 0 { 2 } else { 1 }, if flags & 4 != 0 { 3 } else { 0 });
        assert_eq!(source_at(&picture, 1, 0), Some(if flags & 2 != 0 { (y, x) } else { (x, y) }), "flags {flags:04b}");
    }
}

#[test]
fn infinite_maps_keep_their_pixels_at_negative_coordinates() {
    let chunks = r#"<chunk x="-2" y="-2" width="2" height="2">0,0,0,2</chunk><chunk x="2" y="0" width="2" height="2">3,0,0,0</chunk>"#;
    let objects = r#"<objectgroup><object name="spawn" x="-4" y="-12"/></objectgroup>"#;
    let fixture =
        Fixture::tmx(r#"width="9" height="9" infinite="1""#, &format!("{TILESET}{}{objects}", csv_layer("", chunks)));
    let map = fixture.level("map.tmx").load();
    assert_eq!((map.bounds(), map.level().unwrap().spawn()), (IRect::new(-4, -4, 16, 8), ivec2(-4, -12)));
    assert_eq!([(-1, -1), (0, 0), (8, 0)].map(|pixel| map.is_solid_at(pixel)), [true, false, true]);
    let picture = fixture.draw("map.tmx", Some(IRect::new(-8, -8, 20, 12)));
    assert_eq!([source_at(&picture, 4, 4), source_at(&picture, 16, 8)], [Some((4, 0)), Some((8, 0))]);
}

#[test]
fn a_margin_counts_once_and_a_colour_key_is_transparent() {
    let tileset = r##"<tileset firstgid="1" tilewidth="4" tileheight="4" margin="2" spacing="1">
        <image source="tiles.png" trans="0c02c8"/></tileset>"##;
    let picture = Fixture::tmx(ONE_CELL, &format!("{tileset}{}", csv_layer("", "3"))).draw("map.tmx", None);
    assert_eq!([source_at(&picture, 0, 0), source_at(&picture, 3, 3)], [None, Some((15, 5))]);
}

#[test]
fn groups_pass_on_offset_opacity_tint_parallax_and_visibility() {
    let layer = csv_layer(r##"name="inner" offsetx="0.6" opacity="0.5" parallaxx="0.5" tintcolor="#ff80ff""##, "1");
    let body = format!(
        r##"{TILESET}<group offsetx="1" offsety="2" opacity="0.5" parallaxx="0.5" tintcolor="#ffff00">{layer}</group>
        <group visible="0">{}</group>"##,
        csv_layer(r#"name="unseen""#, "1")
    );
    let map = Fixture::tmx(ONE_CELL, &body).level("map.tmx").load();
    let inner = map.layer("inner").unwrap();
    assert_eq!(
        (inner.offset(), inner.parallax(), inner.tint()),
        (ivec2(2, 2), vec2(0.25, 1.0), Color::rgba(255, 128, 0, 63))
    );
    assert!(!map.layer("unseen").unwrap().is_visible());
}

#[test]
fn translucent_pixels_are_tinted_as_in_tiled_unless_their_picture_is_also_shown_plain() {
    let tinted = csv_layer(r##"tintcolor="#8080ff40""##, "1");
    let draw = |alpha, other: &str| {
        let fixture = Fixture::tmx(ONE_CELL, &format!("{TILESET}{tinted}{other}"));
        fixture.write(
            "tiles.png",
            Picture { width: 4, height: 4, rgba: [200, 100, 40, alpha].repeat(16) }.to_png().unwrap(),
        );
        (pixel(&fixture.draw("map.tmx", None), 0, 0), shown(&fixture.set("map.tmx").advice(|_| false)))
    };
    for (alpha, from_tmxrasterizer) in [(255, [100, 100, 10, 128]), (128, [116, 179, 40, 64])] {
        let (drawn, advice) = draw(alpha, "");
        assert!(drawn.iter().zip(from_tmxrasterizer).all(|(a, b)| a.abs_diff(b) <= 4), "{drawn:?}");
        assert_eq!(advice, "");
    }
    assert_contains(&draw(128, &csv_layer("", "1")).1, &["`tiles.png`", "darker than in Tiled", "a copy"]);
}

#[test]
fn parallax_layers_are_in_place_when_the_view_is_centred_on_the_origin() {
    let body = format!("{TILESET}{}", csv_layer(r#"parallaxx="0.5""#, "2"));
    let map = Fixture::tmx(&format!(r#"{ONE_CELL} parallaxoriginx="6""#), &body).level("map.tmx").load();
    let left_edge = |camera: i32| {
        let mut canvas = Canvas::new(20, 4);
        map.draw(&mut canvas.view(ivec2(camera, 0)));
        (0..20).position(|x| canvas.pixel((x, 0)).a > 0).unwrap() as i32 + camera
    };
    assert_eq!([left_edge(-4), left_edge(0), left_edge(-12)], [0, 2, -4]);
}

#[test]
fn image_layers_repeat_and_accept_windows_paths() {
    let layer =
        r#"<imagelayer offsetx="3" offsety="1" repeatx="1"><image source="Sky art\é &amp; co.png"/></imagelayer>"#;
    let fixture = Fixture::tmx(r#"width="4" height="2""#, layer);
    fixture.write("Sky art/é & co.png", gradient(5, 2).to_png().unwrap());
    let picture = fixture.draw("map.tmx", None);
    assert_eq!(
        [(0, 0), (0, 1), (13, 2), (0, 3)].map(|(x, y)| source_at(&picture, x, y)),
        [None, Some((2, 0)), Some((0, 1)), None]
    );
}

#[test]
fn a_name_that_differs_in_letter_case_is_an_error_even_for_a_tileset() {
    let fixture = Fixture::tmx(ONE_CELL, r#"<tileset firstgid="1" source="Tiles.tsx"/>"#);
    fixture.write("tiles.tsx", TILESET);
    assert_contains(&shown(&fixture.import(&["map.tmx"]).1), &["error", "letter case", "`tiles.tsx`"]);
}

const COLLECTION: &str = r#"<tile id="1" x="2" y="1" width="8" height="6"><image source="tiles.png"/></tile>"#;

#[test]
fn oversize_tiles_stand_on_their_cell_and_are_drawn_when_it_is_out_of_view() {
    let tileset = format!(r#"<tileset firstgid="1"><tileoffset x="1" y="0"/>{COLLECTION}</tileset>"#);
    let fixture = Fixture::tmx(r#"width="3" height="2""#, &(tileset + &csv_layer("", "0,0,0,2,0,0")));
    let picture = fixture.draw("map.tmx", Some(IRect::new(8, 1, 2, 2)));
    assert_eq!([(0, 0), (0, 1), (1, 1)].map(|(x, y)| source_at(&picture, x, y)), [None, Some((9, 1)), None]);
}

#[test]
fn the_render_order_decides_which_oversize_tile_is_in_front() {
    for (order, expected) in [("right-down", (2, 3)), ("left-up", (6, 3))] {
        let body = format!(r#"<tileset firstgid="1">{COLLECTION}</tileset>{}"#, csv_layer("", "2,2"));
        let picture =
            Fixture::tmx(&format!(r#"width="2" height="1" renderorder="{order}""#), &body).draw("map.tmx", None);
        assert_eq!(source_at(&picture, 4, 0), Some(expected), "{order}");
    }
}

#[test]
fn tiles_can_be_rendered_at_the_size_of_the_grid() {
    let draw = |fill: &str| {
        let tileset = format!(
            r#"<tileset firstgid="1" tilerendersize="grid" fillmode="{fill}"><tile id="0"><image source="tiles.png"/></tile></tileset>"#
        );
        let picture = Fixture::tmx(ONE_CELL, &(tileset + &csv_layer("", "1"))).draw("map.tmx", None);
        [0, 1, 3].map(|y| source_at(&picture, 3, y))
    };
    assert_eq!(draw("stretch"), [Some((14, 1)), Some((14, 3)), Some((14, 7))]);
    assert_eq!(draw("preserve-aspect-fit"), [None, Some((14, 2)), None]);
}

#[test]
fn animated_tiles_start_on_their_first_frame_and_keep_each_duration() {
    let frames = r#"<tile id="0"><animation><frame tileid="2" duration="100"/><frame tileid="1" duration="50"/></animation></tile>"#;
    let body = TILESET.replace("</tileset>", &format!("{frames}</tileset>")) + &csv_layer("", "1");
    let mut map = Fixture::tmx(ONE_CELL, &body).level("map.tmx").load();
    let shown = [0.0, 0.099, 0.001, 0.049, 0.001].map(|seconds| {
        let mut canvas = Canvas::new(4, 4);
        map.animate(seconds);
        map.draw(&mut canvas);
        canvas.pixel((0, 0)).r / 4
    });
    assert_eq!(shown, [2, 2, 1, 1, 2]);
    assert_eq!(map.tile((0, 0)), Tile::new(1));
}

#[test]
fn additive_layers_add_and_other_blend_modes_are_named() {
    let with_mode = |mode| Fixture::tmx(ONE_CELL, &format!("{TILESET}{}{}", csv_layer("", "2"), csv_layer(mode, "3")));
    assert_eq!(pixel(&with_mode(r#"mode="add""#).draw("map.tmx", None), 0, 1), [12, 2, 255, 255]);
    with_mode(r#"name="shade" mode="multiply""#).assert_says("map.tmx", &["warning", "`shade`", "`multiply`"]);
}

#[test]
fn a_tile_has_the_same_id_in_every_map() {
    let other = r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;
    let fixture = Fixture::tmx(ONE_CELL, &format!("{TILESET}{}", csv_layer("", "5")));
    fixture.write(
        "second.tmx",
        tmx(ONE_CELL, &format!("{other}{}{}", TILESET.replace("gid=\"1", "gid=\"3"), csv_layer("", "7"))),
    );
    let levels = fixture.import(&["map.tmx", "second.tmx"]).0.into_runtime();
    assert_eq!(
        levels.iter().map(|level| (level.name(), level.grid().tile((0, 0)).id())).collect::<Vec<_>>(),
        [("map", 5), ("second", 5)]
    );
}

#[test]
fn a_missing_tileset_is_a_warning_for_a_game_and_an_error_otherwise() {
    let fixture =
        Fixture::tmx(ONE_CELL, &format!(r#"<tileset firstgid="1" source="gone.tsx"/>{}"#, csv_layer("", "2")));
    fixture.assert_says("map.tmx", &["error", "cannot find `gone.tsx`", "map.tmx:1"]);
    let (set, diagnostics) = fixture.import(&["map.tmx"]);
    assert!(diagnostics.len() == 1 && diagnostics[0].is_warning());
    let map = set.into_runtime().get(0).unwrap().load();
    assert!(map.tile((0, 0)) == Tile::new(2) && map.is_solid((0, 0)));
}
