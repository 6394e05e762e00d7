//! One way to read the XML and JSON that editors write. Every value knows its place in the file.
//!
//! JSON is parsed one level at a time, as it is asked for, so that big arrays go straight into their vectors.

mod field;
mod xml;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use minipixels_core::graphics::Color;
use minipixels_core::math::Vec2;
use quick_xml::events::attributes::Attributes;
use serde_json::value::RawValue;

pub use self::field::Field;
use self::xml::Element;
use super::limits::{PIXELS, check_records};
use crate::{Diagnostic, Result, Source};

/// How deep elements, lists and objects may nest.
const MAX_DEPTH: usize = 100;

fn too_deep() -> Diagnostic {
    Diagnostic::error(format!("this is nested more than {MAX_DEPTH} deep")).help("flatten the groups or properties")
}

/// A parsed file.
pub struct Document<'a> {
    source: &'a Source,
    xml: Option<Element<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source) -> Result<Self> {
        let is_xml = source.text().trim_start().starts_with('<');
        Ok(Self { source, xml: is_xml.then(|| xml::parse(source)).transpose()? })
    }

    pub fn root(&self) -> Result<Node<'_>> {
        match &self.xml {
            Some(element) => Node::from_xml(self.source, element, 0),
            None => Node::from_json(self.source, self.source.text(), 0),
        }
    }
}

/// An XML element or a JSON object. Its fields are the attributes, or the keys that are not `null`.
#[derive(Clone)]
pub struct Node<'a> {
    source: &'a Source,
    /// What an error underlines.
    start: &'a str,
    fields: Vec<(Cow<'a, str>, &'a str)>,
    element: Option<&'a Element<'a>>,
    depth: usize,
}

impl<'a> Node<'a> {
    fn from_xml(source: &'a Source, element: &'a Element<'a>, depth: usize) -> Result<Self> {
        let mut node = Self { source, start: element.name(), fields: Vec::new(), element: Some(element), depth };
        for attribute in Attributes::new(element.tag, node.start.len()).with_checks(false) {
            let attribute = attribute.map_err(|error| node.error(format!("this XML is damaged: {error}")))?;
            if let Cow::Borrowed(raw) = attribute.value {
                node.fields.push((attribute.key.0.into(), raw));
            }
        }
        Ok(node)
    }

    fn from_json(source: &'a Source, raw: &'a str, depth: usize) -> Result<Self> {
        let start = &raw[..raw.ceil_char_boundary(1)];
        if depth > MAX_DEPTH {
            return Err(too_deep().at(source, source.span_of(start)));
        }
        let entries: BTreeMap<String, &RawValue> =
            serde_json::from_str(raw).map_err(|error| json_error(source, raw, &error))?;
        let fields = entries.into_iter().map(|(key, value)| (key.into(), value.get()));
        Ok(Self { source, start, fields: fields.filter(|(_, raw)| *raw != "null").collect(), element: None, depth })
    }

    pub fn source(&self) -> &'a Source {
        self.source
    }

    /// The element's name; `None` in JSON.
    pub fn tag(&self) -> Option<&'a str> {
        self.element.map(Element::name)
    }

    /// The text within the element; empty in JSON.
    pub fn content(&self) -> &'a str {
        self.element.map_or("", |element| &element.text)
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place(Diagnostic::error(message))
    }

    /// `diagnostic` at this node, unless it has a place already.
    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(self.source, self.source.span_of(self.start))
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, Field<'a>)> {
        self.fields.iter().map(|(key, raw)| (&**key, self.field_of("the value", raw)))
    }

    pub fn get(&self, name: &'static str) -> Option<Field<'a>> {
        self.fields.iter().find(|(key, _)| key == name).map(|(_, raw)| self.field_of(name, raw))
    }

    fn field_of(&self, name: &'static str, raw: &'a str) -> Field<'a> {
        Field { source: self.source, name, raw, is_json: self.element.is_none(), depth: self.depth + 1 }
    }

    pub fn require(&self, name: &'static str) -> Result<Field<'a>> {
        self.get(name)
            .ok_or_else(|| self.error(format!("`{name}` is missing")).help("save the file from the editor again"))
    }

    /// A field read by `read`, if it is there.
    pub fn read<T>(&self, name: &'static str, read: impl FnOnce(Field<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Empty if it is missing.
    pub fn text(&self, name: &'static str) -> Result<String> {
        Ok(self.read(name, Field::text)?.unwrap_or_default().into_owned())
    }

    pub fn flag(&self, name: &'static str, default: bool) -> Result<bool> {
        Ok(self.read(name, Field::flag)?.unwrap_or(default))
    }

    pub fn integer(&self, name: &'static str, range: RangeInclusive<i32>, default: i32) -> Result<i32> {
        Ok(self.read(name, |field| field.integer(range))?.unwrap_or(default))
    }

    /// A number no larger than a pixel coordinate.
    pub fn number(&self, name: &'static str, default: f32) -> Result<f32> {
        Ok(self.read(name, |field| field.number(PIXELS))?.unwrap_or(default))
    }

    pub fn vector(&self, [x, y]: [&'static str; 2], default: f32) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn color(&self, name: &'static str) -> Result<Option<Color>> {
        Ok(self.read(name, Field::color)?.flatten())
    }

    /// The child element, or the object under the key, called `name`.
    pub fn child(&self, name: &'static str) -> Result<Option<Self>> {
        match self.element {
            Some(_) => self.elements(&[name]).next().transpose(),
            None => self.read(name, Field::node),
        }
    }

    /// The child elements called one of `tags`, or the objects in the list under `key`.
    pub fn children(&self, tags: &[&str], key: &'static str) -> Result<Vec<Self>> {
        match self.element {
            Some(_) => self.check_length(self.tagged(tags).count()).and_then(|()| self.elements(tags).collect()),
            None => self.list(key),
        }
    }

    /// The elements called `tag` within the child `key`, or the objects in the JSON list under `key`.
    pub fn wrapped_list(&self, key: &'static str, tag: &str) -> Result<Vec<Self>> {
        match self.element {
            Some(_) => self.child(key)?.map_or(Ok(Vec::new()), |wrapper| wrapper.children(&[tag], key)),
            None => self.list(key),
        }
    }

    /// The objects in the JSON list under `key`; none if it is missing.
    pub fn list(&self, key: &'static str) -> Result<Vec<Self>> {
        let items = self.read(key, Field::items)?.unwrap_or_default();
        self.check_length(items.len())?;
        items.into_iter().map(Field::node).collect()
    }

    fn check_length(&self, length: usize) -> Result<()> {
        check_records(length).map_err(|error| self.place(error))
    }

    /// The child elements called one of `tags`, read one by one.
    pub fn elements(&self, tags: &[&str]) -> impl Iterator<Item = Result<Self>> {
        self.tagged(tags).map(|child| Self::from_xml(self.source, child, self.depth + 1))
    }

    fn tagged(&self, tags: &[&str]) -> impl Iterator<Item = &'a Element<'a>> {
        self.element.into_iter().flat_map(|element| &element.children).filter(|child| tags.contains(&child.name()))
    }
}

/// An error from parsing `raw`, a slice of the source's text.
fn json_error(source: &Source, raw: &str, error: &serde_json::Error) -> Diagnostic {
    let line_start: usize = raw.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = source.span_of(raw).start + line_start + error.column().saturating_sub(1);
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
    source.error(at..at, format!("this JSON is damaged: {problem}")).help("save the file from the editor again")
}
