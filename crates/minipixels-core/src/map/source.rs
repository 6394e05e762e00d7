//! Levels as the importer describes them, whatever their file format, ready to be encoded.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{ObjectShape, Tile};
use crate::graphics::Color;
use crate::math::{IRect, IVec2, Vec2};
use crate::world::TileShape;

/// The kinds that mark where a level starts.
pub const SPAWNS: [&str; 2] = ["spawn", "player"];
/// The kinds that mark where it ends.
pub const EXITS: [&str; 2] = ["exit", "goal"];

/// What encoding gives: the arguments of `Levels::new` and `Levels::level`.
#[derive(Clone, Debug)]
pub struct Encoded {
    /// The blob.
    pub bytes: Vec<u8>,
    /// Where the directory starts.
    pub directory: i32,
    /// Where each level starts.
    pub levels: Vec<i32>,
    /// The optional code that these levels need.
    pub features: Features,
}

/// A set of bits, each for some optional code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(pub u8);

impl Features {
    pub(super) const OBJECTS: u8 = 1;
    pub(super) const STRETCH: u8 = 2;
    pub(super) const TINT: u8 = 4;
    pub(super) const ADDITIVE: u8 = 8;
    pub(super) const LOOSE: u8 = 16;
    pub(super) const ROTATE: u8 = 32;
    pub(super) const ANIMATION: u8 = 64;
    pub(super) const DIAGONAL: u8 = 128;

    pub(super) const fn has(self, feature: u8) -> bool {
        self.0 & feature != 0
    }
}

/// All levels of a game, and their tiles.
#[derive(Clone, Debug, Default)]
pub struct LevelsSource {
    /// The tiles in the order of their ids, from 1.
    pub runs: Vec<TileRun>,
    /// The tiles that are more than a picture, by id.
    pub tiles: BTreeMap<u32, TileSource>,
    /// The ids of each tileset that has properties of its own, and those.
    pub tileset_properties: Vec<(Range<u32>, PropertyList)>,
    /// The id before those that wait for a sheet which the game supplies.
    pub sheet_base: u32,
    /// The levels.
    pub levels: Vec<LevelSource>,
}

/// Tiles of one size with consecutive ids, cut row by row from one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileRun {
    /// How many; above 0.
    pub count: u32,
    /// An index into the pictures; `None` for tiles that are not drawn.
    pub picture: Option<u32>,
    /// How many make a row.
    pub columns: u32,
    /// The pixels of the first.
    pub first: IRect,
    /// The pixels between two.
    pub spacing: i32,
    /// Added to where they are drawn.
    pub offset: IVec2,
    /// Whether this is the picture of an image layer, which no game puts into a tile layer.
    pub is_backdrop: bool,
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileSource {
    /// In lower case.
    pub kind: String,
    /// Its properties.
    pub properties: PropertyList,
    /// Its own collision shape.
    pub shape: Option<TileShape>,
    /// What the editor's collision shape was made of.
    pub outlines: Vec<ObjectSource>,
    /// The tile id and the milliseconds of each animation frame.
    pub frames: Vec<(u32, u32)>,
}

/// One level.
#[derive(Clone, Debug, Default)]
pub struct LevelSource {
    /// Its name.
    pub name: String,
    /// Its place in the world.
    pub position: IVec2,
    /// Only levels with the same number lie side by side.
    pub floor: i32,
    /// The first cell's corner, in pixels.
    pub corner: IVec2,
    /// Columns and rows.
    pub size: IVec2,
    /// A cell's pixels.
    pub tile_size: IVec2,
    /// How many pixels of the last column and row lie outside the level.
    pub trim: IVec2,
    /// Where the view's centre is when layers with parallax are in place.
    pub parallax_origin: IVec2,
    /// Whether a sheet that the game supplies decides `tile_size`.
    pub sized_by_sheet: bool,
    /// The editor's background colour.
    pub background: Option<Color>,
    /// Its properties.
    pub properties: PropertyList,
    /// From the bottom up.
    pub layers: Vec<LayerSource>,
    /// Its objects.
    pub objects: Vec<ObjectSource>,
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    /// Tiles.
    #[default]
    Tiles,
    /// IntGrid values, as tile ids that are this much higher.
    Values(u32),
    /// One cell with the picture of an image layer.
    Picture,
    /// Like `Picture`, for an LDtk level's background.
    Background,
    /// No cells; the loose tiles are its scenery.
    Objects,
}

/// Which of a layer's tiles are solid. The layer has the level's size and cell size unless it is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solidity {
    /// None.
    #[default]
    None,
    /// Those with a shape of their own.
    Shaped,
    /// All, unless their own shape says otherwise.
    All,
    /// Like `All`, as one-way platforms.
    OneWay,
}

/// One layer.
#[derive(Clone, Debug)]
pub struct LayerSource {
    /// Its name.
    pub name: String,
    /// Its properties.
    pub properties: PropertyList,
    /// What it holds.
    pub content: Content,
    /// Which of its tiles are solid.
    pub solidity: Solidity,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it adds its colours to those below.
    pub additive: bool,
    /// Whether it repeats along x and along y.
    pub repeat: [bool; 2],
    /// Whether it is drawn from the right and from the bottom.
    pub reversed: [bool; 2],
    /// Columns and rows.
    pub size: IVec2,
    /// A cell's pixels.
    pub tile_size: IVec2,
    /// Pixels from the level's corner.
    pub offset: IVec2,
    /// How fast it scrolls.
    pub parallax: Vec2,
    /// Its tint, with its opacity in the alpha.
    pub tint: Color,
    /// Row by row; none at all if every cell is empty.
    pub cells: Vec<Tile>,
    /// Drawn over the cells, in this order.
    pub loose: Vec<LooseTile>,
}

impl LayerSource {
    /// A plain, empty layer.
    pub fn new(name: impl Into<String>, content: Content, size: IVec2, tile_size: IVec2) -> Self {
        Self {
            name: name.into(),
            properties: Vec::new(),
            content,
            solidity: Solidity::None,
            visible: true,
            additive: false,
            repeat: [false; 2],
            reversed: [false; 2],
            size,
            tile_size,
            offset: IVec2::ZERO,
            parallax: Vec2::ONE,
            tint: Color::WHITE,
            cells: Vec::new(),
            loose: Vec::new(),
        }
    }

    /// Whether it is a layer of tiles or IntGrid values.
    pub fn has_tiles(&self) -> bool {
        matches!(self.content, Content::Tiles | Content::Values(_))
    }
}

/// A tile beside the grid.
#[derive(Clone, Copy, Debug)]
pub struct LooseTile {
    /// The tile.
    pub tile: Tile,
    /// Its top-left corner, from the layer's.
    pub position: IVec2,
    /// Its opacity.
    pub alpha: u8,
    /// The size to stretch it to.
    pub size: Option<IVec2>,
    /// The degrees to turn it by, clockwise about its centre.
    pub rotation: f32,
}

/// One object. `Object` explains the fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct ObjectSource {
    pub id: u32,
    pub kind: String,
    pub name: String,
    pub layer: String,
    pub rect: IRect,
    pub tile: Tile,
    pub shape: ObjectShape,
    /// From the corner of `rect`.
    pub points: Vec<IVec2>,
    pub rotation: f32,
    pub text: String,
    pub opacity: Option<f32>,
    pub hidden: bool,
    pub properties: PropertyList,
}

/// Names and values. No name is there twice.
pub type PropertyList = Vec<(String, Property)>;

/// The owned form of a `Value`, which explains the variants.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Property {
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(String),
    Color(Color),
    Point(IVec2),
    Object(u32),
    List(Vec<Property>),
    Class(PropertyList),
}
