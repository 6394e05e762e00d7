//! The typed properties of levels, layers, tiles and objects.

use core::fmt;

use super::stored::{Heap, key, numbers, pair, same_name, tag, text};
use crate::assets::Reader;
use crate::graphics::Color;
use crate::math::IVec2;

/// The value of a property.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// A number.
    Float(f32),
    /// A string, a file's path or the name of an enum's value.
    Text(&'static str),
    /// A colour.
    Color(Color),
    /// An LDtk point: the top-left corner of its cell, in the same pixels as the object that has it.
    Point(IVec2),
    /// The id of another object.
    Object(u32),
    /// A Tiled list or an LDtk array.
    List(List),
    /// The members of a Tiled class that are set.
    Class(Properties),
}

/// Named values from the editor: Tiled's custom properties or LDtk's fields. Names match in any ASCII letter case.
///
/// Each getter gives `None` if the name is missing or has another type.
#[derive(Clone, Copy, Default)]
pub struct Properties {
    pub(super) heap: Heap,
    offset: i32,
    /// Where the level lies, which is added to points.
    pub(super) origin: IVec2,
}

impl Properties {
    pub(super) fn new(heap: Heap, offset: i32) -> Self {
        Self { heap, offset, origin: IVec2::ZERO }
    }

    /// The value called `name`, of whatever type.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.find(name).map(|(tag, number)| self.value(tag, number))
    }

    /// Whether `name` is there and true.
    pub fn flag(&self, name: &str) -> bool {
        self.typed(name, tag::BOOL) == Some(1)
    }

    /// A whole number. A float is cut toward zero.
    pub fn int(&self, name: &str) -> Option<i32> {
        match self.find(name)? {
            (tag::INT, number) => Some(number),
            (tag::FLOAT, number) => Some(float(number) as i32),
            _ => None,
        }
    }

    /// A number, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.find(name)? {
            (tag::INT, number) => Some(number as f32),
            (tag::FLOAT, number) => Some(float(number)),
            _ => None,
        }
    }

    /// A string, a file's path or the name of an enum's value.
    pub fn text(&self, name: &str) -> Option<&'static str> {
        self.typed(name, tag::TEXT).map(|offset| text(self.heap.record(offset)))
    }

    /// A colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        self.typed(name, tag::COLOR).map(color)
    }

    /// An LDtk point: the top-left corner of its cell, in the same pixels as the object that has it.
    pub fn point(&self, name: &str) -> Option<IVec2> {
        self.typed(name, tag::POINT).map(|offset| self.point_at(offset))
    }

    /// The id of the object that `name` refers to. [`Level::object`](super::Level::object) finds it.
    pub fn object(&self, name: &str) -> Option<u32> {
        self.typed(name, tag::OBJECT).map(|id| id as u32)
    }

    /// The items of a list; none if it is missing.
    pub fn list(&self, name: &str) -> List {
        self.list_at(self.typed(name, tag::LIST).unwrap_or(0))
    }

    /// The members of a class; none if it is missing.
    pub fn class(&self, name: &str) -> Self {
        Self { offset: self.typed(name, tag::CLASS).unwrap_or(0), ..*self }
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Value)> + use<> {
        let properties = *self;
        self.entries()
            .map(move |[name, tag, number]| (text(properties.heap.record(name)), properties.value(tag, number)))
            .filter(|(name, _)| !name.starts_with(key::PREFIX))
    }

    fn entries(&self) -> Entries {
        Entries(Reader::new(self.heap.record(self.offset)))
    }

    fn list_at(&self, offset: i32) -> List {
        List { owner: *self, items: Self { offset, ..*self }.entries() }
    }

    #[inline(never)]
    fn find(&self, name: &str) -> Option<(i32, i32)> {
        let [_, tag, number] = self.entries().find(|&[stored, ..]| same_name(self.heap.record(stored), name))?;
        Some((tag, number))
    }

    fn typed(&self, name: &str, wanted: i32) -> Option<i32> {
        self.find(name).filter(|&(tag, _)| tag == wanted).map(|(_, number)| number)
    }

    fn point_at(&self, offset: i32) -> IVec2 {
        self.origin + pair(self.heap.record(offset), 0)
    }

    fn value(&self, tag: i32, number: i32) -> Value {
        match tag {
            tag::BOOL => Value::Bool(number != 0),
            tag::INT => Value::Int(number),
            tag::FLOAT => Value::Float(float(number)),
            tag::TEXT => Value::Text(text(self.heap.record(number))),
            tag::COLOR => Value::Color(color(number)),
            tag::POINT => Value::Point(self.point_at(number)),
            tag::OBJECT => Value::Object(number as u32),
            tag::LIST => Value::List(self.list_at(number)),
            _ => Value::Class(Self { offset: number, ..*self }),
        }
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

/// The items of a list property, as an iterator.
#[derive(Clone, Copy)]
pub struct List {
    owner: Properties,
    items: Entries,
}

impl List {
    /// The items that are points.
    pub fn points(self) -> impl Iterator<Item = IVec2> + Clone {
        self.items.filter(|&[_, tag, _]| tag == tag::POINT).map(move |[.., offset]| self.owner.point_at(offset))
    }
}

impl Iterator for List {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let [_, tag, number] = self.items.next()?;
        Some(self.owner.value(tag, number))
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        Iterator::eq(*self, *other)
    }
}

impl fmt::Debug for List {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(*self).finish()
    }
}

/// The name, type and value of each property or list item.
#[derive(Clone, Copy)]
struct Entries(Reader<'static>);

impl Iterator for Entries {
    type Item = [i32; 3];

    fn next(&mut self) -> Option<[i32; 3]> {
        (!self.0.rest().is_empty()).then(|| numbers(&mut self.0))
    }
}

fn float(number: i32) -> f32 {
    f32::from_bits((number as u32).swap_bytes())
}

/// Colours are stored inverted, so that the usual tint, opaque white, is 0.
pub(super) fn color(number: i32) -> Color {
    let [a, r, g, b] = (!number).to_le_bytes();
    Color::rgba(r, g, b, a)
}

pub(super) fn stored_color(color: Color) -> i32 {
    !i32::from_le_bytes([color.a, color.r, color.g, color.b])
}
