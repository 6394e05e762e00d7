//! Grids of tiles as obstacles.

use super::{Solid, Solids};
use crate::math::{IRect, IVec2};

/// How far a wall reaches: past every position that a body can have.
const WALL_THICKNESS: i32 = 1 << 25;

/// What a cell of a [`Terrain`] is to a moving body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TileShape {
    /// Nothing.
    #[default]
    Empty,
    /// The whole cell.
    Solid,
    /// A platform at the top of the cell that stops only what comes down on it.
    OneWay,
    /// Solid below a straight floor. Equal heights give a low block.
    Slope {
        /// Pixels from the bottom of the cell up to the floor at its left edge.
        left: u8,
        /// The same at its right edge.
        right: u8,
    },
}

impl TileShape {
    /// The shape in 16 bits: 0 is empty and 1 is solid. Slope heights above 254 are stored as 254.
    pub const fn to_bits(self) -> u16 {
        const fn stored(height: u8) -> u8 {
            height.saturating_add(1)
        }
        match self {
            Self::Empty => 0,
            Self::Solid => 1,
            Self::OneWay => 2,
            Self::Slope { left, right } => u16::from_be_bytes([stored(left), stored(right)]),
        }
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub const fn from_bits(bits: u16) -> Self {
        match bits.to_be_bytes() {
            [0, 0] => Self::Empty,
            [0, 1] => Self::Solid,
            [0, _] => Self::OneWay,
            [left, right] => Self::Slope { left: left - 1, right: right.saturating_sub(1) },
        }
    }
}

/// Which edges of a [`Terrain`] are solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Walls {
    /// Everything to the left of the terrain.
    pub left: bool,
    /// Everything to its right.
    pub right: bool,
    /// Everything above it.
    pub top: bool,
    /// Everything below it.
    pub bottom: bool,
}

impl Walls {
    /// Bodies can leave on every side.
    pub const NONE: Self = Self { left: false, right: false, top: false, bottom: false };
    /// Left and right, as a platformer with pits and an open sky wants them.
    pub const SIDES: Self = Self { left: true, right: true, ..Self::NONE };
    /// Bodies cannot leave.
    pub const ALL: Self = Self { top: true, bottom: true, ..Self::SIDES };
}

/// A grid of tiles. `Map` is one; implement it to collide with a grid of your own.
pub trait Terrain {
    /// The size of a cell in pixels.
    fn tile_size(&self) -> IVec2;

    /// The grid in world pixels. Cell 0, 0 is at its top-left corner.
    fn bounds(&self) -> IRect;

    /// The shape of a cell. Only cells inside the bounds are asked for.
    fn shape(&self, column: i32, row: i32) -> TileShape;

    /// The edges that are solid; none by default.
    fn walls(&self) -> Walls {
        Walls::NONE
    }
}

// Generic, so that a terrain that never has slopes or walls links no code for them.
impl<T: Terrain> Solids for T {
    fn each_solid(&self, area: IRect, visit: &mut dyn FnMut(Solid)) {
        let (bounds, walls, size) = (self.bounds(), self.walls(), self.tile_size().max(IVec2::ONE));
        if walls != Walls::NONE {
            each_wall(bounds, walls, visit);
        }
        let inside = area.intersection(bounds);
        if inside.is_empty() {
            return;
        }
        let corner = inside.position() - bounds.position();
        let (first, last) = (corner / size, (corner + inside.size() - 1) / size);
        for row in first.y..last.y + 1 {
            for column in first.x..last.x + 1 {
                let rect = IRect::at(bounds.position() + IVec2::new(column, row) * size, size);
                match self.shape(column, row) {
                    TileShape::Empty => {}
                    TileShape::Slope { left, right } => each_stair(rect, left.into(), right.into(), area, visit),
                    shape => visit(Solid { rect, one_way: shape == TileShape::OneWay }),
                }
            }
        }
    }
}

fn each_wall(bounds: IRect, walls: Walls, visit: &mut dyn FnMut(Solid)) {
    let outer = bounds.grown(WALL_THICKNESS);
    for (solid, rect) in [
        (walls.left, IRect { w: WALL_THICKNESS, ..outer }),
        (walls.right, IRect { x: bounds.right(), w: WALL_THICKNESS, ..outer }),
        (walls.top, IRect { h: WALL_THICKNESS, ..outer }),
        (walls.bottom, IRect { y: bounds.bottom(), h: WALL_THICKNESS, ..outer }),
    ] {
        if solid {
            visit(Solid { rect, one_way: false });
        }
    }
}

/// A slope is a stair of columns one pixel wide, just as it is drawn.
fn each_stair(cell: IRect, left: i32, right: i32, area: IRect, visit: &mut dyn FnMut(Solid)) {
    let width = cell.w.max(1);
    for x in area.x.max(cell.x)..area.right().min(cell.right()) {
        // Each column is as high as the floor at its higher side, so a slope meets its neighbours without a notch.
        let edge = x - cell.x + i32::from(right > left);
        let height = ((left * (width - edge) + right * edge + width - 1) / width).min(cell.h);
        visit(Solid { rect: IRect::new(x, cell.bottom() - height, 1, height), one_way: false });
    }
}
