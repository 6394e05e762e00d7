//! Custom properties.

use minipixels_core::map::source::{Property, PropertyList};

use crate::Result;
use crate::levels::conventions::merged;
use crate::levels::document::{Field, Node};

/// The properties of a map, layer, tile or object. Colours and object references that are not set are left out.
pub fn read(owner: &Node) -> Result<PropertyList> {
    if let Some(values) = owner.get("properties").filter(|field| field.is_object()) {
        return members(&values.node()?, owner.child("propertytypes")?.as_ref());
    }
    let entries = match owner.tag() {
        Some(_) => owner.child("properties")?.map(|list| list.elements(&["property"]).collect()).transpose()?,
        None => Some(owner.list("properties")?),
    };
    let mut properties = Vec::new();
    for entry in entries.unwrap_or_default() {
        let name = entry.text("name")?;
        properties.extend(entry_value(&entry)?.map(|value| (name, value)));
    }
    Ok(properties)
}

/// The properties of a map, tileset or layer, with its class as the property `class`.
pub fn with_class(owner: &Node) -> Result<PropertyList> {
    let class = Some(owner.text("class")?).filter(|class| !class.is_empty());
    Ok(merged(&class.map(|class| ("class".to_owned(), Property::Text(class))).into_iter().collect(), read(owner)?))
}

/// A JSON object of plain values: the members of a class, or properties as Tiled wrote them before 1.2.
pub fn members(values: &Node, types: Option<&Node>) -> Result<PropertyList> {
    let types: std::collections::HashMap<_, _> = types.into_iter().flat_map(Node::fields).collect();
    let mut properties = Vec::new();
    for (name, field) in values.fields() {
        let kind = types.get(name).map(|kind| kind.text()).transpose()?.unwrap_or_default();
        properties.extend(value(&kind, field)?.map(|value| (name.to_owned(), value)));
    }
    Ok(properties)
}

/// The value of a property or of a list's item.
fn entry_value(entry: &Node) -> Result<Option<Property>> {
    let kind = entry.text("type")?;
    match (entry.tag(), kind.as_str(), entry.get("value")) {
        (Some(_), "class", _) => Ok(Some(Property::Class(read(entry)?))),
        (Some(_), "list", _) => list(entry.elements(&["item"]).map(|item| entry_value(&item?))),
        (Some(_), "", Some(field)) => value("string", field),
        (_, _, Some(field)) => value(&kind, field),
        // Text of several lines stands within the element.
        (_, "" | "string" | "file", None) => Ok(Some(Property::Text(entry.content().to_owned()))),
        (_, _, None) => Ok(None),
    }
}

fn list(items: impl Iterator<Item = Result<Option<Property>>>) -> Result<Option<Property>> {
    Ok(Some(Property::List(items.filter_map(Result::transpose).collect::<Result<_>>()?)))
}

/// A value of the type `kind`, or of whatever type its JSON has if `kind` is empty.
fn value(kind: &str, field: Field) -> Result<Option<Property>> {
    if field.is_list() {
        return list(field.items()?.into_iter().map(list_item));
    }
    let is_untyped_literal = kind.is_empty() && !field.raw.starts_with('"');
    Ok(Some(match kind {
        _ if field.is_object() => Property::Class(members(&field.node()?, None)?),
        "bool" => Property::Bool(field.flag()?),
        "int" => Property::Int(field.integer(i32::MIN..=i32::MAX)?),
        "float" => Property::Float(field.real().ok_or_else(|| field.must_be("a number"))? as f32),
        "color" => return Ok(field.color()?.map(Property::Color)),
        "object" => return Ok(Some(field.integer(0..=u32::MAX)?).filter(|&id| id != 0).map(Property::Object)),
        "file" => Property::Text(field.text()?.replace('\\', "/")),
        _ if is_untyped_literal && field.raw.parse::<i32>().is_ok() => return value("int", field),
        _ if is_untyped_literal => return value(if field.real().is_some() { "float" } else { "bool" }, field),
        _ => Property::Text(field.text()?.into_owned()),
    }))
}

/// Tiled writes each item as an object with a `type` and a `value`.
fn list_item(item: Field) -> Result<Option<Property>> {
    match item.is_object().then(|| item.node()).transpose()? {
        Some(entry) if entry.get("type").is_some() && entry.get("value").is_some() => entry_value(&entry),
        _ => value("", item),
    }
}
