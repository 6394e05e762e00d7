//! A terrain written as text, with its own idea of which pixels are solid.

use minipixels_core::math::{IRect, IVec2};
use minipixels_core::world::{Terrain, TileShape, Walls};
use proptest::prelude::*;

pub const TILE: i32 = 8;

/// `#` is a block, `=` a one-way platform, `_` a half block, and `/` and `\` are slopes.
#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: Vec<Vec<u8>>,
    pub origin: IVec2,
    pub walls: Walls,
}

impl Grid {
    pub fn new(rows: &[&str]) -> Self {
        Self { rows: rows.iter().map(|row| row.bytes().collect()).collect(), origin: IVec2::ZERO, walls: Walls::NONE }
    }

    /// Walled grids of 12 by 10 cells drawn from `letters`, on both sides of the origin.
    pub fn arbitrary(letters: &'static [u8]) -> impl Strategy<Value = Self> {
        let rows = prop::collection::vec(prop::collection::vec(prop::sample::select(letters), 12), 10);
        (rows, -150..150, -150..150).prop_map(|(rows, x, y)| Self { rows, origin: IVec2::new(x, y), walls: Walls::ALL })
    }

    /// The letter at a pixel, and that pixel within its cell.
    fn letter_at(&self, pixel: IVec2) -> (u8, IVec2) {
        if !self.bounds().contains(pixel) {
            return (if self.walls == Walls::ALL { b'#' } else { b' ' }, IVec2::ZERO);
        }
        let IVec2 { x, y } = pixel - self.origin;
        (self.rows[(y / TILE) as usize][(x / TILE) as usize], IVec2::new(x % TILE, y % TILE))
    }

    pub fn is_solid(&self, pixel: IVec2) -> bool {
        match self.letter_at(pixel) {
            (b'#', _) => true,
            (b'_', inner) => inner.y >= TILE / 2,
            (b'/', inner) => inner.x + inner.y >= TILE - 1,
            (b'\\', inner) => inner.y >= inner.x,
            _ => false,
        }
    }

    pub fn overlaps(&self, rect: IRect) -> bool {
        (rect.y..rect.bottom()).any(|y| (rect.x..rect.right()).any(|x| self.is_solid(IVec2::new(x, y))))
    }

    /// Whether `rect` cannot take one step.
    pub fn stops(&self, rect: IRect, step: IVec2) -> bool {
        let platform_top = |x| matches!(self.letter_at(IVec2::new(x, rect.bottom())), (b'=', IVec2 { y: 0, .. }));
        self.overlaps(rect.moved(step)) || (step.y > 0 && (rect.x..rect.right()).any(platform_top))
    }
}

impl Terrain for Grid {
    fn tile_size(&self) -> IVec2 {
        IVec2::splat(TILE)
    }

    fn bounds(&self) -> IRect {
        IRect::at(self.origin, IVec2::new(self.rows[0].len() as i32, self.rows.len() as i32) * TILE)
    }

    fn shape(&self, column: i32, row: i32) -> TileShape {
        match self.rows[row as usize][column as usize] {
            b'#' => TileShape::Solid,
            b'=' => TileShape::OneWay,
            b'_' => TileShape::Slope { left: 4, right: 4 },
            b'/' => TileShape::Slope { left: 0, right: 8 },
            b'\\' => TileShape::Slope { left: 8, right: 0 },
            _ => TileShape::Empty,
        }
    }

    fn walls(&self) -> Walls {
        self.walls
    }
}
