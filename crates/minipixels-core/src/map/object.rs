//! What is placed freely in a level: Tiled's objects and LDtk's entities.

use core::fmt;

use super::stored::{Heap, key, numbers, same_name, text};
use super::{Properties, Tile};
use crate::assets::Reader;
use crate::math::{IRect, IVec2};

/// The outline of an [`Object`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ObjectShape {
    /// Its `rect`. Tile objects and LDtk's entities are rectangles.
    #[default]
    Rectangle,
    /// The ellipse within its `rect`.
    Ellipse,
    /// Its `rect` with the short sides rounded.
    Capsule,
    /// A position without a size.
    Point,
    /// The closed line through [`Object::points`].
    Polygon,
    /// The open line through [`Object::points`].
    Polyline,
    /// [`Object::text`] within its `rect`.
    Text,
}

/// Something placed in the editor, with its template and its tile's properties merged in.
#[derive(Clone, Copy, Default)]
pub struct Object {
    /// What references name it by: unique in a Tiled map or an LDtk project. 0 if it stands for a tile of the grid.
    pub id: u32,
    /// Its top-left corner and size in whole pixels. For a line or polygon, the box around its points.
    pub rect: IRect,
    /// Its picture, if it is a tile object.
    pub tile: Tile,
    /// Its custom properties or fields.
    pub properties: Properties,
    /// Offsets in the heap of `properties`.
    pub(super) kind: i32,
    pub(super) name: i32,
}

impl Object {
    /// What it is, in lower case: its class, else its name, else its property `kind` or `type`.
    pub fn kind(&self) -> &'static str {
        text(self.properties.heap.record(self.kind))
    }

    /// Whether it is of this kind, in any ASCII letter case.
    pub fn is(&self, kind: &str) -> bool {
        same_name(self.properties.heap.record(self.kind), kind)
    }

    /// Its name in the editor, which may be empty.
    pub fn name(&self) -> &'static str {
        text(self.properties.heap.record(self.name))
    }

    /// Its top-left corner.
    pub fn position(&self) -> IVec2 {
        self.rect.position()
    }

    /// The name of the layer that it is on.
    pub fn layer(&self) -> &'static str {
        self.properties.text(key::LAYER).unwrap_or_default()
    }

    /// Its outline.
    pub fn shape(&self) -> ObjectShape {
        use ObjectShape::{Capsule, Ellipse, Point, Polygon, Polyline, Rectangle, Text};
        let number = self.properties.int(key::SHAPE);
        let mut shapes = [Ellipse, Capsule, Point, Polygon, Polyline, Text].into_iter();
        shapes.find(|&shape| Some(shape as i32) == number).unwrap_or(Rectangle)
    }

    /// The corners of a polygon or polyline, in the same pixels as `rect`, with the editor's rotation applied.
    pub fn points(&self) -> impl Iterator<Item = IVec2> + Clone + use<> {
        let corner = self.position() - self.properties.origin;
        self.properties.list(key::POINTS).points().map(move |point| corner + point)
    }

    /// How far `rect` is turned clockwise about its top-left corner, in degrees.
    pub fn rotation(&self) -> f32 {
        self.properties.float(key::ROTATION).unwrap_or(0.0)
    }

    /// The words of a text object.
    pub fn text(&self) -> &'static str {
        self.properties.text(key::TEXT).unwrap_or_default()
    }

    /// From 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.properties.float(key::OPACITY).unwrap_or(1.0)
    }

    /// Whether the editor shows it.
    pub fn is_visible(&self) -> bool {
        !self.properties.flag(key::HIDDEN)
    }

    /// The left and right end of its patrol, in the same pixels as `rect`: its properties `minX` and `maxX`, else its own
    /// edges. An enemy without a width patrols four tiles.
    pub fn patrol(&self) -> (i32, i32) {
        let end = |name, edge| self.properties.int(name).map_or(edge, |x| x.wrapping_add(self.properties.origin.x));
        (end("minX", self.rect.x), end("maxX", self.rect.right()))
    }

    /// The same object with its rectangle, points and patrol moved by `offset`.
    #[inline]
    pub fn moved(mut self, offset: IVec2) -> Self {
        self.rect = self.rect.moved(offset);
        self.properties.origin += offset;
        self
    }

    pub(crate) fn has_kind(&self) -> bool {
        self.kind != 0
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Object");
        fields.field("id", &self.id).field("kind", &self.kind()).field("name", &self.name());
        fields.field("rect", &self.rect).field("properties", &self.properties).finish()
    }
}

/// An iterator over objects, in the editor's order from the bottom layer up.
#[derive(Clone, Default)]
pub struct Objects {
    heap: Heap,
    rest: Reader<'static>,
    /// What every stored position and size is a multiple of; 0 until that is read.
    unit: i32,
    previous_id: u32,
}

impl Objects {
    pub(super) fn new(heap: Heap, record: &'static [u8]) -> Self {
        Self { heap, rest: Reader::new(record), unit: 0, previous_id: 0 }
    }

    pub(super) fn read(&mut self) -> Option<Object> {
        if self.rest.rest().is_empty() {
            return None;
        }
        if self.unit == 0 {
            self.unit = self.rest.unsigned() as i32;
        }
        let [x, y, kind, w, h, name, tile, properties, id_step] = numbers(&mut self.rest);
        self.previous_id = self.previous_id.wrapping_add(id_step as u32);
        let unit = self.unit;
        Some(Object {
            id: self.previous_id,
            rect: IRect::new(x * unit, y * unit, w * unit, h * unit),
            tile: Tile(tile as u32),
            properties: Properties::new(self.heap, properties),
            kind,
            name,
        })
    }
}

impl Iterator for Objects {
    type Item = Object;

    fn next(&mut self) -> Option<Object> {
        self.heap.0?.hooks.next_object?(self)
    }
}
