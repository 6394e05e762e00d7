//! Aseprite files: every frame flattened as the editor shows it, with the tags and slices.
//!
//! The format is read here because the crates for it leave out z-indices, group blending or tilemaps, trust declared
//! sizes, and would add their procedural macros to the first build of every game.

mod blend;
mod cursor;
mod parse;
mod render;

use std::collections::HashMap;

use minipixels_core::math::{IRect, IVec2};

use self::blend::BlendMode;
use crate::Diagnostic;

/// A parsed file. Pixels stay compressed until a frame is rendered.
pub struct Document<'a> {
    pub width: u32,
    pub height: u32,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    color_mode: ColorMode,
    /// Whether a group is flattened on its own and then blended, rather than being a mere folder of layers.
    isolates_groups: bool,
    layers: Vec<Layer>,
    tilesets: HashMap<u32, Tileset<'a>>,
}

#[derive(Clone, Copy)]
enum ColorMode {
    Rgba,
    Grayscale,
    Indexed { transparent: u8 },
}

pub struct Frame<'a> {
    pub milliseconds: u16,
    palette: [[u8; 4]; 256],
    /// By layer index.
    cels: HashMap<usize, Cel<'a>>,
}

struct Layer {
    kind: LayerKind,
    parent: Option<usize>,
    depth: usize,
    /// False also for a reference layer, and inside a hidden group.
    visible: bool,
    background: bool,
    blend: BlendMode,
    opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

#[derive(Clone, Copy)]
struct Cel<'a> {
    position: IVec2,
    opacity: u8,
    z_index: i16,
    grid: Grid<'a>,
    /// Present when the grid holds tiles rather than pixels.
    tile_bits: Option<TileBits>,
}

/// Pixels or tiles as they lie in the file, row by row.
#[derive(Clone, Copy)]
struct Grid<'a> {
    width: usize,
    height: usize,
    bytes: &'a [u8],
    compressed: bool,
}

/// The meaning of the bits in a tilemap's cell.
#[derive(Clone, Copy)]
struct TileBits {
    bytes_per_cell: usize,
    id: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

struct Tileset<'a> {
    tile_height: usize,
    /// All tiles, one below the other. `None` if they are in another file.
    strip: Option<Grid<'a>>,
}

/// A named run of frames.
pub struct Tag {
    pub name: String,
    pub first: u16,
    pub last: u16,
    pub reversed: bool,
    pub ping_pong: bool,
    /// 0 is for ever.
    pub repeat: u16,
}

/// A named rectangle, which may change from frame to frame.
pub struct Slice {
    pub name: String,
    /// In the order of their frames.
    pub keys: Vec<SliceKey>,
}

/// A slice from one frame on.
#[derive(Clone, Copy)]
pub struct SliceKey {
    pub frame: usize,
    pub bounds: IRect,
    /// The stretching middle of a nine-slice, relative to `bounds`.
    pub center: Option<IRect>,
    /// Relative to `bounds`.
    pub pivot: Option<IVec2>,
}

impl SliceKey {
    /// The point that it marks in its frame: its pivot, or else its middle.
    pub fn anchor(&self) -> IVec2 {
        let IRect { x, y, w, h } = self.bounds;
        IVec2::new(x, y) + self.pivot.unwrap_or(IVec2::new(w / 2, h / 2))
    }
}

/// Whether `bytes` start like an Aseprite file.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&parse::FILE_MAGIC.to_le_bytes())
}

fn damaged(reason: &str) -> Diagnostic {
    Diagnostic::error(format!("this Aseprite file is damaged: {reason}")).help("save it again from Aseprite")
}

fn unsupported(what: &str, number: u16) -> Diagnostic {
    Diagnostic::error(format!("this Aseprite file has an unknown {what}, number {number}"))
        .help("flatten that layer, or export the sprite as a PNG")
}
