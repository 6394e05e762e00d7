use minipixels_core::map::{Map, Tile};
use minipixels_core::math::{IRect, ivec2};
use minipixels_core::world::{TileShape, Walls};

use crate::{SIDE, sheet};

const UP: TileShape = TileShape::Slope { left: 0, right: SIDE as u8 };
const DOWN: TileShape = TileShape::Slope { left: SIDE as u8, right: 0 };

#[test]
fn text_becomes_tiles_that_can_be_read_and_changed() {
    let mut map = Map::from_text(&["#.", " =#"], "#=", sheet());
    assert_eq!((map.size(), map.bounds()), (ivec2(3, 2), IRect::new(0, 0, 12, 8)));
    assert_eq!([(0, 0), (1, 0), (1, 1), (3, 0), (-1, 1)].map(|cell| map.tile(cell).id()), [1, 0, 2, 0, 0]);
    map.set_tile((0, 0), Tile::EMPTY);
    map.set_tile((1, 0), Tile::new(2).flip_x(true));
    map.set_tile((3, 0), 1);
    assert_eq!(map.tile((1, 0)), Tile::new(2).flip_x(true));
    assert_eq!([(0, 0), (1, 0), (0, 1)].map(|cell| map.is_solid(cell)), [false, true, false]);
}

#[test]
fn pixels_are_solid_in_blocks_under_slopes_and_in_walls() {
    let mut map = Map::from_text(&["#/-"], "#/-", sheet());
    map.set_shape(2, UP);
    map.set_shape(3, TileShape::OneWay);
    map.move_to((-100, 0));
    let row = |map: &Map, y| (-101..-88).map(|x| if map.is_solid_at((x, y)) { '#' } else { '.' }).collect::<String>();
    assert_eq!([row(&map, 0), row(&map, 3)], [".####...#....", ".########...."]);
    map.walls = Walls::SIDES;
    assert_eq!(row(&map, -5), "#............");
    assert_eq!((map.cell_at((-101, 0)), map.cell_rect((1, 0))), (ivec2(-1, 0), IRect::new(-96, 0, 4, 4)));
}

#[test]
fn slopes_follow_all_eight_flips() {
    // The corner that a slope fills, moved as the flips move pixels.
    for (shape, corner) in [(UP, (true, true)), (DOWN, (false, true))] {
        for flips in 0..8 {
            let [x, y, swap] = [1, 2, 4].map(|bit| flips & bit != 0);
            let mut map = Map::new(1, 1, sheet());
            map.set_shape(1, shape);
            map.set_tile((0, 0), Tile::new(1).flip_x(x).flip_y(y).flip_diagonal(swap));
            let (right, bottom) = if swap { (corner.1, corner.0) } else { corner };
            let expected = match (right ^ x, bottom ^ y) {
                (true, true) => UP,
                (false, true) => DOWN,
                (_, false) => TileShape::Solid,
            };
            assert_eq!(map.shape_at((0, 0)), expected, "{shape:?} with flips {flips}");
        }
    }
}

#[test]
fn only_solid_layers_block_and_a_whole_block_wins() {
    let mut map = Map::from_text(&["#.."], "#", sheet());
    let ledges = map.add_layer("ledges").set_one_way().set_visible(false);
    (0..2).for_each(|column| ledges.set_tile((column, 0), 1));
    map.add_layer("decoration").set_tile((2, 0), 1);
    let shapes = |map: &Map| [0, 1, 2].map(|column| map.shape_at((column, 0)));
    assert_eq!(shapes(&map), [TileShape::Solid, TileShape::OneWay, TileShape::Empty]);
    map.erase((0, 0));
    map.layer_mut("ledges").unwrap().set_solid(true);
    assert_eq!(shapes(&map), [TileShape::Empty, TileShape::Solid, TileShape::Empty]);
}
