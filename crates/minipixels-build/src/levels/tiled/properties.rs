//! Custom properties, and the classes that give them their types and defaults.

use std::cell::Cell;
use std::collections::HashMap;

use minipixels_core::map::source::{Property, PropertyList};

use crate::levels::conventions::merged;
use crate::levels::document::{Field, Node};
use crate::{Diagnostic, Result};

/// The classes of a project. Tiled saves in a map only what differs from their defaults.
#[derive(Default)]
pub struct Classes {
    pub by_name: HashMap<String, Class>,
    /// About the last property whose class is not among them.
    pub unknown: Cell<Option<Diagnostic>>,
}

pub struct Class {
    /// What may have this class: `map`, `layer`, `object`, `tile` or `tileset`.
    pub roles: Vec<String>,
    pub types: Types,
    pub defaults: PropertyList,
}

/// The types of members, by their names. JSON does not repeat them with the values.
pub type Types = HashMap<String, Type>;

#[derive(Default)]
pub struct Type {
    /// Such as `int`; empty if only the value tells.
    kind: String,
    /// The name of its class or enum, if it has one.
    pub custom: String,
}

impl Type {
    /// Of a property, a list's item or a class's member. Projects spell the key with a capital.
    pub fn of(entry: &Node) -> Result<Self> {
        Ok(Self { kind: entry.text("type")?, custom: entry.text("propertytype")? + &entry.text("propertyType")? })
    }

    fn plain(kind: &str) -> Self {
        Self { kind: kind.to_owned(), custom: String::new() }
    }
}

/// The types that JSON from before Tiled 1.2 lists beside the values.
pub fn old_types(listed: Option<&Node>) -> Result<Types> {
    let fields = listed.into_iter().flat_map(Node::fields);
    fields.map(|(name, kind)| Ok((name.to_owned(), Type::plain(&kind.text()?)))).collect()
}

impl Classes {
    /// The properties that the file gives `owner`. Colours and object references that are not set are left out.
    pub fn own(&self, owner: &Node) -> Result<PropertyList> {
        if let Some(values) = owner.get("properties").filter(|field| field.is_object()) {
            return self.members(&values.node()?, &old_types(owner.child("propertytypes")?.as_ref())?);
        }
        self.entries(&owner.wrapped_list("properties", "property")?)
    }

    /// `own` on top of the defaults of `class`, if what has this role may have that class.
    pub fn with_defaults(&self, class: &str, role: &str, own: PropertyList) -> PropertyList {
        match self.by_name.get(class).filter(|class| class.roles.iter().any(|known| known == role)) {
            Some(class) => merged(&class.defaults, own),
            None => own,
        }
    }

    /// All properties of a map, tileset or layer, with its class as the property `class`.
    pub fn with_class(&self, owner: &Node, role: &str) -> Result<PropertyList> {
        let class = owner.text("class")?;
        let properties = self.with_defaults(&class, role, self.own(owner)?);
        let named = (!class.is_empty()).then(|| ("class".to_owned(), Property::Text(class)));
        Ok(merged(&Vec::from_iter(named), properties))
    }

    /// Properties that each have a name, a type and a value.
    pub fn entries(&self, entries: &[Node]) -> Result<PropertyList> {
        let mut properties = Vec::new();
        for entry in entries {
            let name = entry.text("name")?;
            properties.extend(self.entry_value(entry)?.map(|value| (name, value)));
        }
        Ok(properties)
    }

    /// A JSON object of plain values: the members of a class, or properties as Tiled wrote them before 1.2.
    pub fn members(&self, values: &Node, types: &Types) -> Result<PropertyList> {
        let mut properties = Vec::new();
        for (name, field) in values.fields() {
            // A member keeps its value when its type is changed in the project.
            let value = match types.get(name).map(|member| self.value(member, field)) {
                Some(Ok(value)) => value,
                Some(Err(error)) if field.is_object() || field.is_list() => return Err(error),
                _ => self.value(&Type::default(), field)?,
            };
            properties.extend(value.map(|value| (name.to_owned(), value)));
        }
        Ok(properties)
    }

    /// The value of a property or of a list's item.
    fn entry_value(&self, entry: &Node) -> Result<Option<Property>> {
        let declared = Type::of(entry)?;
        if declared.kind == "class" && !declared.custom.is_empty() && !self.by_name.contains_key(&declared.custom) {
            let message = format!("the class `{}` is unknown, so its members have no defaults", declared.custom);
            let help = "add the .tiled-project file that defines it to `levels.path`";
            self.unknown.set(Some(entry.place(Diagnostic::warning(message).help(help))));
        }
        match (entry.tag(), declared.kind.as_str(), entry.get("value")) {
            (Some(_), "class", _) => Ok(Some(self.instance(&declared.custom, self.own(entry)?))),
            (Some(_), "list", _) => list(entry.elements(&["item"]).map(|item| self.entry_value(&item?))),
            (Some(_), "", Some(field)) => self.value(&Type::plain("string"), field),
            (_, _, Some(field)) => self.value(&declared, field),
            // Text of several lines stands within the element.
            (_, "" | "string" | "file", None) => Ok(Some(Property::Text(entry.content().to_owned()))),
            (_, _, None) => Ok(None),
        }
    }

    fn instance(&self, class: &str, own: PropertyList) -> Property {
        Property::Class(merged(self.by_name.get(class).map_or(&Vec::new(), |class| &class.defaults), own))
    }

    fn value(&self, declared: &Type, field: Field) -> Result<Option<Property>> {
        if field.is_list() {
            return list(field.items()?.into_iter().map(|item| self.list_item(item)));
        }
        if field.is_object() {
            let untyped = Types::new();
            let types = self.by_name.get(&declared.custom).map_or(&untyped, |class| &class.types);
            return Ok(Some(self.instance(&declared.custom, self.members(&field.node()?, types)?)));
        }
        scalar(&declared.kind, field)
    }

    /// Tiled writes each item as an object with a `type` and a `value`.
    fn list_item(&self, item: Field) -> Result<Option<Property>> {
        match item.is_object().then(|| item.node()).transpose()? {
            Some(entry) if entry.get("type").is_some() && entry.get("value").is_some() => self.entry_value(&entry),
            _ => self.value(&Type::default(), item),
        }
    }
}

fn list(items: impl Iterator<Item = Result<Option<Property>>>) -> Result<Option<Property>> {
    Ok(Some(Property::List(items.filter_map(Result::transpose).collect::<Result<_>>()?)))
}

/// A value of the type `kind`, or of whatever type its JSON has if `kind` is empty.
fn scalar(kind: &str, field: Field) -> Result<Option<Property>> {
    let is_untyped_literal = kind.is_empty() && !field.raw.starts_with('"');
    Ok(Some(match kind {
        "bool" => Property::Bool(field.flag()?),
        "int" => Property::Int(field.integer(i32::MIN..=i32::MAX)?),
        "float" => Property::Float(field.float()?),
        "color" => return Ok(field.color()?.map(Property::Color)),
        "object" => return Ok(Some(field.integer(0..=u32::MAX)?).filter(|&id| id != 0).map(Property::Object)),
        "file" => Property::Text(field.text()?.replace('\\', "/")),
        _ if is_untyped_literal && field.raw.parse::<i32>().is_ok() => return scalar("int", field),
        _ if is_untyped_literal => return scalar(if field.float().is_ok() { "float" } else { "bool" }, field),
        _ => Property::Text(field.text()?.into_owned()),
    }))
}
