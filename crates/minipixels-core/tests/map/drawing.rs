use minipixels_core::graphics::{Canvas, Color, Sprite, encode_image};
use minipixels_core::map::source::{Content, LayerSource, LevelSource, LevelsSource, LooseTile, TileRun};
use minipixels_core::map::{Map, Tile};
use minipixels_core::math::{IRect, IVec2, ivec2};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;
use crate::{SIDE, TILES, sheet};

const SIZE: IVec2 = ivec2(7, 6);
const CELLS: usize = (SIZE.x * SIZE.y) as usize;

fn tile() -> impl Strategy<Value = Tile> {
    (0..=5u32, any::<[bool; 3]>()).prop_map(|(id, [x, y, swap])| Tile::new(id).flip_x(x).flip_y(y).flip_diagonal(swap))
}

fn point(reach: i32) -> impl Strategy<Value = IVec2> {
    (-reach..reach, -reach..reach).prop_map(IVec2::from)
}

fn cells() -> impl Iterator<Item = IVec2> {
    (0..SIZE.y).flat_map(|row| (0..SIZE.x).map(move |column| ivec2(column, row)))
}

fn sprite(tile: Tile) -> Option<Sprite<'static>> {
    let frame = sheet().frame(tile.id().checked_sub(1)? as usize);
    Some(frame.flip_diagonal(tile.is_flipped_diagonally()).flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y()))
}

fn picture(camera: IVec2, draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(18, 14);
    draw(&mut canvas.view(camera));
    canvas
}

fn filled(columns: i32, rows: i32, id: u32) -> Map {
    let mut map = Map::new(columns, rows, sheet());
    (0..columns * rows).for_each(|index| map.set_tile((index % columns, index / columns), id));
    map
}

fn loaded(layer: LayerSource) -> Map {
    let run =
        TileRun { count: 5, picture: Some(0), columns: 5, first: IRect::new(0, 0, SIDE, SIDE), ..TileRun::default() };
    let level =
        LevelSource { size: SIZE, tile_size: IVec2::splat(SIDE), layers: vec![layer], ..LevelSource::default() };
    let source = LevelsSource { runs: vec![run], levels: vec![level], ..LevelsSource::default() };
    source.leak(vec![encode_image(5 * SIDE as u32, SIDE as u32, &TILES.to_rgba())]).get(0).unwrap().load()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn culling_and_skipping_do_not_change_the_picture(
        layers in vec((vec(tile(), CELLS), prop_oneof![3 => Just(IVec2::ZERO), 1 => point(6)], 0..6u8), 1..7),
        camera in point(30),
    ) {
        let tint = |style| if style == 0 { Color::rgba(255, 128, 255, 200) } else { Color::WHITE };
        let mut map = Map::new(SIZE.x, SIZE.y, sheet());
        for (tiles, offset, style) in &layers {
            let layer = map.add_layer("layer").set_offset(*offset).set_visible(*style != 1).set_tint(tint(*style));
            cells().zip(tiles).for_each(|(cell, &tile)| layer.set_tile(cell, tile));
        }
        let expected = picture(camera, |canvas| {
            for (tiles, offset, style) in layers.iter().filter(|layer| layer.2 != 1) {
                for (cell, sprite) in cells().zip(tiles).filter_map(|(cell, &tile)| Some((cell, sprite(tile)?))) {
                    canvas.sprite(sprite.tint(tint(*style)), cell * SIDE + *offset);
                }
            }
        });
        prop_assert_eq!(picture(camera, |canvas| map.draw(canvas)).hash(), expected.hash());
    }

    #[test]
    fn loose_tiles_keep_their_order_wherever_they_lie(
        tiles in vec((tile(), point(40), prop_oneof![Just(255u8), any::<u8>()]), 0..120),
        camera in point(40),
    ) {
        let mut layer = LayerSource::new("stacks", Content::Tiles, SIZE, IVec2::splat(SIDE));
        for &(tile, position, alpha) in &tiles {
            layer.loose.push(LooseTile { tile, position: position / 2 + 8, alpha, size: None, rotation: 0.0 });
        }
        let expected = picture(camera / 2, |canvas| {
            for (loose, sprite) in layer.loose.iter().filter_map(|loose| Some((loose, sprite(loose.tile)?))) {
                canvas.sprite(sprite.tint(Color { a: loose.alpha, ..Color::WHITE }), loose.position);
            }
        });
        prop_assert_eq!(picture(camera / 2, |canvas| loaded(layer).draw(canvas)).hash(), expected.hash());
    }

    #[test]
    fn no_coordinates_make_it_panic_or_draw_more_than_the_view(
        far in vec(prop_oneof![any::<i32>(), i32::MAX - 20..=i32::MAX, i32::MIN..i32::MIN + 20, Just(0)], 4),
        repeats: bool,
    ) {
        let (mut map, camera, elsewhere) = (filled(3, 3, 1), ivec2(far[0], far[1]), ivec2(far[2], far[3]));
        map.move_to(elsewhere);
        map.set_tile(camera, 1);
        map.touching("spike", IRect::at(camera, (9, 9)));
        map.layer_mut("ground").unwrap().set_repeat(repeats, repeats).set_parallax((0.5, 2.0));
        prop_assert!(picture(camera, |canvas| map.draw(canvas)).counters.tiles <= 6 * 5);
    }
}

#[test]
fn tiles_under_an_opaque_one_are_skipped() {
    let mut map = filled(2, 1, 1);
    let above = map.add_layer("above");
    above.set_tile((0, 0), 2);
    above.set_tile((1, 0), 3);
    assert_eq!(picture(IVec2::ZERO, |canvas| map.draw(canvas)).counters.tiles, 3);
    assert_eq!(picture(IVec2::ZERO, |canvas| map.draw_below("above", canvas)).counters.tiles, 2);
}

#[test]
fn opacity_is_the_alpha_of_the_tint() {
    let mut map = filled(1, 1, 1);
    let layer = map.layer_mut("ground").unwrap().set_tint(Color::RED);
    let tints = [0.0, 0.5, 1.0, 9.0].map(|opacity| layer.set_opacity(opacity).tint());
    assert_eq!(tints, [0, 128, 255, 255].map(|alpha| Color::RED.with_alpha(alpha)));
}

#[test]
fn drawing_below_and_from_a_layer_draws_everything_once() {
    let mut map = filled(2, 2, 4);
    map.add_layer("front").set_tile((0, 0), 4);
    let whole = picture(IVec2::ZERO, |canvas| map.draw(canvas)).hash();
    for name in ["ground", "FRONT", "missing"] {
        let split = picture(IVec2::ZERO, |canvas| {
            map.draw_below(name, canvas);
            map.draw_from(name, canvas);
        });
        assert_eq!(split.hash(), whole, "{name}");
    }
    assert_eq!(picture(IVec2::ZERO, |canvas| map.draw_layer("front", canvas)).counters.tiles, 1);
}

#[test]
fn repeating_parallax_has_no_seam_or_jump_at_negative_coordinates() {
    let mut map = filled(2, 1, 1);
    map.set_tile((1, 0), 2);
    map.layer_mut("ground").unwrap().set_repeat(true, true).set_parallax((0.5, 1.0));
    let column_at = |camera| picture(ivec2(camera, 0), |canvas| map.draw(canvas)).pixel((0, 0)).r / 12;
    for camera in -40..40 {
        assert_eq!(column_at(camera + 2), (column_at(camera) + 1) % 8, "camera at {camera}");
    }
}

#[test]
fn replacing_a_cell_removes_the_tiles_stacked_on_it() {
    let mut layer = LayerSource::new("stacks", Content::Tiles, SIZE, IVec2::splat(SIDE));
    let stacked = |x| LooseTile { tile: Tile::new(3), position: ivec2(x, 0), alpha: 255, size: None, rotation: 0.0 };
    layer.loose = vec![stacked(0), stacked(0), stacked(SIDE)];
    let mut map = loaded(layer);
    map.set_tile((0, 0), Tile::EMPTY);
    assert_eq!(picture(IVec2::ZERO, |canvas| map.draw(canvas)).counters.tiles, 1);
    map.load(map.level().unwrap());
    assert_eq!(picture(IVec2::ZERO, |canvas| map.draw(canvas)).counters.tiles, 3);
}
