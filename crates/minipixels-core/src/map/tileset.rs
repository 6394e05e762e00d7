//! What is known of each tile id.

use alloc::vec;
use alloc::vec::Vec;

use super::object::same_name;
use super::stored::{numbers, text};
use super::{Levels, Object, Objects, Properties, Tile};
use crate::assets::Reader;
use crate::graphics::{Image, Sprite};
use crate::math::{IRect, IVec2};
use crate::world::TileShape;

/// What the editor's tileset says about a tile, or LDtk about an IntGrid value.
#[derive(Clone, Copy, Default)]
pub struct TileInfo {
    /// Its custom properties. In LDtk: a flag for each enum tag, and its custom data as the text `data`.
    pub properties: Properties,
    kind: &'static [u8],
    /// One more than the bits of its collision shape; 0 if it has none of its own.
    shape: i32,
    outlines: Option<(&'static Levels, i32)>,
}

impl TileInfo {
    #[inline(never)]
    pub(super) fn read(levels: &'static Levels, offset: i32) -> Self {
        let heap = levels.heap();
        let [kind, properties, shape, outlines] = numbers(&mut Reader::new(heap.record(offset)));
        let properties = Properties::new(heap, properties);
        Self { properties, kind: heap.record(kind), shape, outlines: Some((levels, outlines)) }
    }

    /// Its Tiled class, LDtk enum tag or IntGrid identifier, in lower case; empty if it has none.
    pub fn kind(&self) -> &'static str {
        text(self.kind)
    }

    /// Whether it is of this kind, in any ASCII letter case.
    pub fn is(&self, kind: &str) -> bool {
        same_name(self.kind, kind)
    }

    /// The shapes from Tiled's collision editor, in pixels from the tile's top-left corner.
    pub fn collision_objects(&self) -> Objects {
        self.outlines.map(|(levels, at)| Objects::new(levels, levels.heap().record(at))).unwrap_or_default()
    }

    /// The object that stands for `tile` in the cell `rect`, if the tile has a kind.
    pub(crate) fn as_object(&self, tile: Tile, rect: IRect) -> Option<Object> {
        let Self { properties, kind, .. } = *self;
        (!kind.is_empty()).then_some(Object { id: 0, rect, tile, properties, kind, name: &[] })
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
    let directory = levels.directory();
    let mut tiles = vec![Prepared::default(); directory.tile_count as usize];
    let mut runs = Reader::new(levels.heap().record(directory.tile_runs));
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
        let shape = TileInfo::read(levels, directory.tile_details.get(id as u32) as i32).shape;
        tile.shape = (shape != 0).then(|| TileShape::from_bits((shape - 1) as u16));
    }
    tiles
}

#[inline(never)]
fn cut(image: &Image, IRect { x, y, w, h }: IRect) -> Sprite<'_> {
    image.sprite().region(x, y, w, h)
}
