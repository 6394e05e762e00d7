//! What is known of each tile id.

use alloc::vec::Vec;

use super::stored::{Heap, directory, nth, numbers, same_name, text};
use super::{Levels, Object, Objects, Properties, Tile};
use crate::assets::Reader;
use crate::graphics::{Image, Sprite};
use crate::math::{IRect, IVec2};
use crate::memory;
use crate::world::TileShape;

/// What the editor's tileset says about a tile, or LDtk about an IntGrid value.
#[derive(Clone, Copy, Default)]
pub struct TileInfo {
    /// Its custom properties. In LDtk: a flag for each enum tag, and its custom data as the text `data`.
    pub properties: Properties,
    /// Its kind, its properties, one more than the bits of its own collision shape or 0, and its collision objects.
    numbers: &'static [u8],
}

impl TileInfo {
    pub(super) fn new(heap: Heap, offset: i32) -> Self {
        let numbers = heap.record(offset);
        Self { properties: Properties::new(heap, nth(numbers, 1)), numbers }
    }

    fn record(&self, field: u32) -> &'static [u8] {
        self.properties.heap.record(nth(self.numbers, field))
    }

    fn shape(&self) -> Option<TileShape> {
        (nth(self.numbers, 2) as u32).checked_sub(1).map(|bits| TileShape::from_bits(bits as u16))
    }

    /// Its Tiled class, LDtk enum tag or IntGrid identifier, in lower case; empty if it has none.
    pub fn kind(&self) -> &'static str {
        text(self.record(0))
    }

    /// Whether it is of this kind, in any ASCII letter case.
    pub fn is(&self, kind: &str) -> bool {
        same_name(self.record(0), kind)
    }

    /// The shapes from Tiled's collision editor, in pixels from the tile's top-left corner.
    pub fn collision_objects(&self) -> Objects {
        Objects::new(self.properties.heap, self.record(3))
    }

    /// The object that stands for `tile` in the cell `rect`, if the tile has a kind.
    pub(crate) fn as_object(&self, tile: Tile, rect: IRect) -> Option<Object> {
        let kind = nth(self.numbers, 0);
        (kind != 0).then_some(Object { id: 0, rect, tile, properties: self.properties, kind, name: 0 })
    }
}

/// How a map draws a tile id and collides with it.
#[derive(Clone, Copy, Default)]
pub(super) struct Prepared {
    pub sprite: Option<Sprite<'static>>,
    /// The width of a square tile that has no offset, which so fills a cell of that size in all orientations; else 0.
    pub side: i32,
    pub opaque: bool,
    /// Whether layers leave it out.
    pub hidden: bool,
    pub offset: IVec2,
    /// What to add to the id for the animation frame that is showing.
    pub frame_step: i32,
    pub shape: Option<TileShape>,
}

impl Prepared {
    // Out of line, here and in `cut`, a sprite is copied as a block and not field by field.
    #[inline(never)]
    pub fn set_sprite(&mut self, sprite: Sprite<'static>, offset: IVec2) {
        let (size, sprite) = (sprite.size(), sprite.classified());
        self.side = if size.x == size.y && offset == IVec2::ZERO { size.x } else { 0 };
        self.opaque = sprite.is_opaque();
        self.offset = offset;
        self.sprite = Some(sprite);
    }
}

/// Cuts every tile of the levels' tilesets out of its picture. The first entry is the empty tile.
pub(super) fn prepare(levels: &'static Levels) -> Vec<Prepared> {
    let mut tiles = memory::from_fn(nth(levels.part(directory::TILE_IDS), 0) as usize, |_| Prepared::default());
    let mut runs = Reader::new(levels.part(directory::TILE_RUNS));
    let (mut run, mut place) = ([0; 10], 0);
    for (id, tile) in tiles.iter_mut().enumerate().skip(1) {
        if place == run[0] {
            (run, place) = (numbers(&mut runs), 0);
        }
        let [_, picture, columns, left, top, w, h, spacing, offset_x, offset_y] = run;
        if let Some(image) = levels.pictures.get(picture as usize) {
            let row = place.checked_div(columns).unwrap_or(0);
            let column = place - row * columns;
            let sprite = cut(image, IRect::new(left + column * (w + spacing), top + row * (h + spacing), w, h));
            tile.set_sprite(sprite, IVec2::new(offset_x, offset_y));
        }
        place += 1;
        tile.shape = levels.tile_info(Tile(id as u32)).shape();
    }
    tiles.into_vec()
}

#[inline(never)]
fn cut(image: &Image, IRect { x, y, w, h }: IRect) -> Sprite<'_> {
    image.sprite().region(x, y, w, h)
}
