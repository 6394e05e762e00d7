//! What one cell holds.

/// A tile id and one of its eight orientations.
///
/// Id 0 is empty, and id n is frame n - 1 of the sheet. With several tilesets the ids run on from one to the next, and
/// mean the same in every level of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u32);

const FLIP_X: u32 = 1 << 24;
const FLIP_Y: u32 = 1 << 25;
const FLIP_DIAGONAL: u32 = 1 << 26;
/// Set in a layer's cell once the game has replaced it, which hides the tiles that were stacked there.
pub(super) const REPLACED: u32 = 1 << 27;

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// The highest id.
    pub const MAX_ID: u32 = FLIP_X - 1;

    /// The tile `id`, unflipped. Ids wrap around after [`Tile::MAX_ID`].
    pub const fn new(id: u32) -> Self {
        Self(id & Self::MAX_ID)
    }

    /// The id, without the flips.
    pub const fn id(self) -> u32 {
        self.0 & Self::MAX_ID
    }

    /// Whether the id is 0.
    pub const fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// Mirrored left to right, or not.
    pub const fn flip_x(self, flip: bool) -> Self {
        self.with(FLIP_X, flip)
    }

    /// Mirrored top to bottom, or not.
    pub const fn flip_y(self, flip: bool) -> Self {
        self.with(FLIP_Y, flip)
    }

    /// With x and y swapped, or not. As in Tiled, this happens before the other two flips.
    pub const fn flip_diagonal(self, flip: bool) -> Self {
        self.with(FLIP_DIAGONAL, flip)
    }

    /// Whether it is mirrored left to right.
    pub const fn is_flipped_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether it is mirrored top to bottom.
    pub const fn is_flipped_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether x and y are swapped.
    pub const fn is_flipped_diagonally(self) -> bool {
        self.0 & FLIP_DIAGONAL != 0
    }

    pub(super) const fn is_flipped(self) -> bool {
        self.0 & (FLIP_X | FLIP_Y | FLIP_DIAGONAL) != 0
    }

    const fn with(self, flag: u32, set: bool) -> Self {
        Self(if set { self.0 | flag } else { self.0 & !flag })
    }
}

impl From<u32> for Tile {
    fn from(id: u32) -> Self {
        Self::new(id)
    }
}
