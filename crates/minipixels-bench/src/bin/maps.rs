//! Times drawing, loading and querying maps. Fails if a view of a large map costs more than one of a small map.

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::LazyLock;

use minipixels_bench::best_seconds;
use minipixels_core::graphics::{Canvas, Color, Image, encode_image};
use minipixels_core::map::source::{Content, LayerSource, LevelSource, LevelsSource, LooseTile, Solidity, TileRun};
use minipixels_core::map::{Level, Tile};
use minipixels_core::math::{IRect, IVec2, Rng};

const ROUNDS: u32 = 200;
const TILE: i32 = 16;
/// The first half of the tiles is opaque, and the second is cut out.
const TILES: u32 = 64;
/// The pattern of tiles repeats after this many cells, so that maps of every size show the same picture.
const PERIOD: i32 = 64;
const MAX_RATIO: f64 = 1.2;

static TILESET: LazyLock<Image> = LazyLock::new(|| {
    Image::from_fn(TILES as i32 * TILE, TILE, |x, y| {
        let is_drawn = x < TILES as i32 / 2 * TILE || y > x % 11;
        Color::rgba(x as u8, y as u8 * 9, 90, if is_drawn { 255 } else { 0 })
    })
});

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    Flipped,
    /// The top layer's tiles are stacked beside the grid, as in LDtk.
    Stacked,
}

/// A full opaque backdrop, opaque ground in two cells of five, and cut-outs in one of five.
fn level(side: i32, style: Style) -> Level {
    let (size, tile_size) = (IVec2::splat(side), IVec2::splat(TILE));
    let layer = |(index, fifths): (u32, u32)| {
        let mut rng = Rng::new(index.into());
        let mut tile = || {
            let id = 1 + rng.bits() % (TILES / 2) + index / 2 * TILES / 2;
            let [x, y] = [0; 2].map(|_| rng.bits().is_multiple_of(2) && style == Style::Flipped);
            if rng.bits() % 5 < fifths { Tile::new(id).flip_x(x).flip_y(y) } else { Tile::EMPTY }
        };
        let pattern: Vec<_> = (0..PERIOD * PERIOD).map(|_| tile()).collect();
        let cell = |at: i32| pattern[(at / side % PERIOD * PERIOD + at % side % PERIOD) as usize];
        let mut layer = LayerSource::new("layer", Content::Tiles, size, tile_size);
        layer.solidity = if index == 1 { Solidity::All } else { Solidity::Shaped };
        if style == Style::Stacked && index == 2 {
            let position = |at| IVec2::new(at % side, at / side) * TILE;
            let loose =
                |at| LooseTile { tile: cell(at), position: position(at), alpha: 255, size: None, rotation: 0.0 };
            layer.loose = (0..side * side).filter(|&at| !cell(at).is_empty()).map(loose).collect();
        } else {
            layer.cells = (0..side * side).map(cell).collect();
        }
        layer
    };
    let layers = [(0, 5), (1, 2), (2, 1)].map(layer).into();
    let first = IRect::at(IVec2::ZERO, tile_size);
    let runs = vec![TileRun { count: TILES, picture: Some(0), columns: TILES, first, ..TileRun::default() }];
    let levels = vec![LevelSource { size, tile_size, layers, ..LevelSource::default() }];
    let picture = encode_image(TILESET.width() as u32, TILE as u32, &TILESET.to_rgba());
    LevelsSource { runs, levels, ..LevelsSource::default() }.leak(vec![picture]).get(0).expect("there is one level")
}

fn main() -> ExitCode {
    let mut worst: f64 = 0.0;
    println!("{:<32}{:>12}{:>16}{:>8}", "drawing three layers", "64 x 64", "4096 x 4096", "ratio");
    for (name, style) in [("plain", Style::Plain), ("flipped", Style::Flipped), ("stacked", Style::Stacked)] {
        let maps = [64, 4096].map(|side| level(side, style).load());
        for (width, height) in [(320, 180), (960, 540)] {
            let mut canvases = [0; 2].map(|_| Canvas::new(width, height));
            let [small, large] = &mut canvases;
            let (near, far) = (IVec2::new(21, 37), IVec2::new(21, 37) + 40 * PERIOD * TILE);
            let seconds = best_seconds(
                ROUNDS,
                &mut [&mut || maps[0].draw(&mut small.view(near)), &mut || maps[1].draw(&mut large.view(far))],
            );
            assert_eq!(small.hash(), large.hash(), "both draw the same picture");
            let (ratio, label) = (seconds[1] / seconds[0], format!("{name}, {width} x {height}"));
            println!("{label:<32}{:>9.1} us{:>13.1} us{ratio:>8.2}", seconds[0] * 1e6, seconds[1] * 1e6);
            worst = worst.max(ratio);
        }
    }

    let [room, world] = [20, 1000].map(|side| level(side, Style::Plain));
    let (mut room_map, mut world_map, queried) = (room.load(), world.load(), world.load());
    let seconds = best_seconds(
        ROUNDS / 10,
        &mut [&mut || room_map.load(room), &mut || world_map.load(world), &mut || {
            black_box((0..1000).filter(|&cell| queried.is_solid(black_box((cell, cell)))).count());
        }],
    );
    println!("loading 20 x 20: {:.1} us, 1000 x 1000: {:.1} ms", seconds[0] * 1e6, seconds[1] * 1e3);
    println!("is_solid: {:.1} ns", seconds[2] * 1e6);
    println!("worst ratio={worst:.2}");
    ExitCode::from(u8::from(worst > MAX_RATIO))
}
