use minipixels_build::{LevelPreview, decode_frame, decode_picture};
use proptest::prelude::*;

use crate::aseprite_file::*;
use crate::fixture::{BLUE, CLEAR, GREEN, Project, RED, assert_says, damage, seeded};

const WHITE: [u8; 4] = [255; 4];

fn pixels(file: &File, frame: usize) -> Vec<[u8; 4]> {
    decode_frame(&file.bytes(), frame).unwrap().pixels().to_vec()
}

fn flatten(width: u16, chunks: Vec<Chunk>) -> Vec<[u8; 4]> {
    pixels(&File::new([width, 1], chunks), 0)
}

#[test]
fn hidden_layers_reference_layers_and_hidden_groups_are_left_out() {
    let layers = [
        LAYER,
        Layer { flags: HIDDEN, ..LAYER },
        Layer { flags: VISIBLE | 64, ..LAYER },
        Layer { flags: HIDDEN, kind: GROUP, ..LAYER },
        Layer { kind: GROUP, depth: 1, ..LAYER },
        Layer { depth: 2, ..LAYER },
        LAYER,
    ];
    let cels = [1, 2, 5].map(|layer| cel(layer).row(&[RED, RED]));
    let shown = [cel(0).row(&[GREEN, GREEN]), Cel { x: -1, ..cel(6) }.row(&[RED, BLUE])];
    assert_eq!(flatten(2, [&layers.map(Layer::chunk)[..], &cels, &shown].concat()), [BLUE, GREEN]);
}

#[test]
fn layer_and_cel_opacity_multiply() {
    let chunks = vec![Layer { opacity: 128, ..LAYER }.chunk(), Cel { opacity: 128, ..cel(0) }.row(&[RED])];
    assert_eq!(flatten(1, chunks), [[255, 0, 0, 64]]);
}

#[test]
fn a_z_index_lifts_a_cel_over_the_next_layer() {
    let chunks = vec![LAYER.chunk(), LAYER.chunk(), Cel { z_index: 1, ..cel(0) }.row(&[RED]), cel(1).row(&[BLUE])];
    assert_eq!(flatten(1, chunks), [RED]);
}

#[test]
fn a_group_has_its_own_opacity_only_where_the_file_says_so() {
    let child = Layer { depth: 1, ..LAYER }.chunk();
    let group = Layer { kind: GROUP, opacity: 51, ..LAYER }.chunk();
    let file = File::new([1, 1], vec![group, child.clone(), child, cel(1).row(&[RED]), cel(2).row(&[BLUE])]);
    assert_eq!(pixels(&file, 0), [BLUE]);
    assert_eq!(pixels(&File { isolates_groups: true, ..file }, 0), [[0, 0, 255, 51]]);
}

#[test]
fn every_blend_mode_follows_its_formula() {
    // The W3C formulas for (0.8, 0.4, 0.2) under (0.2, 0.6, 0.8), in the order of Aseprite's numbers.
    let expected: [[u8; 3]; 19] = [
        [51, 153, 204],
        [41, 61, 41],
        [214, 194, 214],
        [173, 122, 82],
        [51, 102, 51],
        [204, 153, 204],
        [255, 255, 255],
        [0, 0, 0],
        [82, 133, 173],
        [180, 114, 89],
        [153, 51, 153],
        [173, 133, 173],
        [50, 152, 203],
        [204, 102, 51],
        [50, 152, 203],
        [205, 103, 52],
        [255, 255, 255],
        [153, 0, 0],
        [255, 170, 64],
    ];
    for (blend, expected) in (0..).zip(expected) {
        let cels = [cel(0).row(&[[204, 102, 51, 255]]), cel(1).row(&[[51, 153, 204, 255]])];
        let mixed = flatten(1, [[LAYER.chunk(), Layer { blend, ..LAYER }.chunk()], cels].concat())[0];
        assert!(mixed.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "mode {blend} gave {mixed:?}");
    }
}

#[test]
fn indexed_pixels_take_the_palette_of_their_frame() {
    let first = vec![palette(&[GREEN, RED]), LAYER.chunk(), cel(0).image([2, 1], &[0, 1])];
    let mut file = File { depth: 8, ..File::new([2, 1], first) };
    file.frames.push((100, vec![palette(&[GREEN, BLUE]), cel(0).linked(0)]));
    assert_eq!([pixels(&file, 0), pixels(&file, 1)], [[CLEAR, RED], [CLEAR, BLUE]]);
    file.frames[0].1[1] = Layer { flags: VISIBLE | 8, ..LAYER }.chunk();
    assert_eq!(pixels(&file, 0), [GREEN, RED], "a background has no transparent index");
}

#[test]
fn greyscale_pixels_keep_their_alpha() {
    let file = File { depth: 16, ..File::new([1, 1], vec![LAYER.chunk(), cel(0).image([1, 1], &[90, 200])]) };
    assert_eq!(pixels(&file, 0), [[90, 90, 90, 200]]);
}

fn tilemap(cell: u32) -> File {
    let tiles = tileset(&[[CLEAR; 4], [RED, GREEN, BLUE, WHITE]]);
    File::new([2, 2], vec![tiles, Layer { kind: TILEMAP, ..LAYER }.chunk(), cel(0).tiles(&[cell])])
}

#[test]
fn tiles_flip_and_turn() {
    assert_eq!(pixels(&tilemap(1), 0), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(pixels(&tilemap(1 | FLIP_X), 0), [GREEN, RED, WHITE, BLUE]);
    assert_eq!(pixels(&tilemap(1 | FLIP_Y), 0), [BLUE, WHITE, RED, GREEN]);
    assert_eq!(pixels(&tilemap(1 | FLIP_DIAGONAL | FLIP_X), 0), [BLUE, RED, WHITE, GREEN]);
    assert_eq!(pixels(&tilemap(7), 0), [CLEAR; 4]);
}

fn hero() -> File {
    let mut file = tilemap(1);
    file.size = [8, 8];
    file.frames.extend([100, 40, 100].map(|milliseconds| (milliseconds, vec![cel(0).linked(0)])));
    file.frames[0].1.extend([
        tags(&[("idle", [0, 1], 0, 0), ("Jump up", [1, 3], 3, 2), ("idle", [2, 9], 1, 0)]),
        slice("feet", 2, &[&[0, 2, 6, 4, 2, 1, 2]]),
        slice("frame", 1, &[&[0, 0, 0, 8, 8, 1, 2, 4, 2]]),
        slice("hit", 0, &[&[1, 0, 0, 3, 3], &[3, 1, 1, 2, 2]]),
    ]);
    file
}

fn project(file: &[u8]) -> Project {
    Project::new(r#"{ "id": "hero", "path": "hero.aseprite" }"#).with("hero.aseprite", file)
}

#[test]
fn tags_become_clips_and_slices_give_pivots_panels_and_boxes() {
    assert_says(
        &project(&hero().bytes()).code(),
        &[
            "HERO: Sheet<'static> = Sprite::from_asset(&decoded::HERO, 32, 8).sheet(8, 8).pivot(3, 8);",
            "HERO_IDLE: Clip = Clip::new(0, 2, 100);",
            "HERO_JUMP_UP: Clip = Clip::timed(1, &[100, 40, 100]).reversed().ping_pong().repeat(2);",
            "HERO_IDLE_2: Clip = Clip::timed(2, &[40, 100]).reversed();",
            ".region(0, 0, 8, 8).region(2, 6, 4, 2).pivot(1, 2);",
            ".nine_slice(1, 2, 3, 4);",
            "HERO_HIT_RECTS: &[IRect] = &[IRect::new(0, 0, 0, 0), IRect::new(0, 0, 3, 3), IRect::new(0, 0, 3, 3), \
             IRect::new(1, 1, 2, 2)];",
            r#"("hero.Jump up", HERO_JUMP_UP)"#,
        ],
    );
}

#[test]
fn a_tileset_may_be_an_aseprite_file() {
    let map = r#"<map width="1" height="1" tilewidth="2" tileheight="2"><layer><data encoding="csv">1</data></layer>
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tiles.aseprite"/></tileset></map>"#;
    let project =
        Project::new(r#"{ "path": "a" }"#).with("a/map.tmx", map).with("a/tiles.aseprite", tilemap(1).bytes());
    assert_eq!(project.import().levels.preview(LevelPreview::default()).unwrap().pixels(), [RED, GREEN, BLUE, WHITE]);
}

#[test]
fn frames_wrap_into_full_rows() {
    let file = File { frames: vec![(100, vec![]); 9], ..File::new([4000, 1], vec![]) };
    assert_eq!(project(&file.bytes()).import().assets[0].size, Some((12_000, 3)));
}

#[test]
fn bombs_are_refused_before_they_are_unpacked() {
    let huge_cel = File::new([1, 1], vec![LAYER.chunk(), cel(0).image([65_535; 2], &[0; 4])]);
    let mut many_links = File::new([1, 1], vec![LAYER.chunk(), cel(0).image([4096; 2], &[0; 4])]);
    many_links.frames.resize(5000, (100, vec![cel(0).linked(0)]));
    let mut many_slices = File::new([1, 1], vec![slice("a", 0, &[&[1, 0, 0, 1, 1]]); 2000]);
    many_slices.frames.resize(2000, (100, vec![]));
    for file in [huge_cel, many_links, many_slices, File::new([65_535; 2], vec![])] {
        assert_says(&project(&file.bytes()).error(), &["too large", "hero.aseprite", "the limits are"]);
    }
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    let file = hero().bytes();
    assert!((0..file.len()).all(|length| decode_picture(&file[..length]).is_err()));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_gives_a_picture_or_one_error(edits in prop::collection::vec((14usize..1000, any::<u8>()), 1..4)) {
        let mut file = hero().bytes();
        // Damage to the size would only make the test slow.
        let body = damage(file.split_off(14), &edits);
        let (import, files) = project(&[file, body].concat()).load();
        prop_assert_eq!(files.error_count(), usize::from(import.is_none()));
    }
}
