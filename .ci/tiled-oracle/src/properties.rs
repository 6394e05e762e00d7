//! Both sides' properties in one form that can be compared.

use std::collections::BTreeMap;

use minipixels_core::map::{Properties, Value};
use tiled::PropertyValue;

pub type Plain = BTreeMap<String, String>;

pub fn ours(properties: Properties) -> Plain {
    properties.iter().map(|(name, value)| (name.to_owned(), our_value(value))).collect()
}

fn our_value(value: Value) -> String {
    match value {
        Value::Color(color) => format!("Color({:?})", [color.r, color.g, color.b, color.a]),
        Value::List(items) => format!("List({:?})", items.map(our_value).collect::<Vec<_>>()),
        Value::Class(members) => format!("Class({:?})", ours(members)),
        scalar => format!("{scalar:?}"),
    }
}

/// With `class`, if there is one, as the property of that name.
pub fn theirs(properties: &tiled::Properties, class: &str) -> Plain {
    let class = (!class.is_empty()).then(|| ("class".to_owned(), format!("Text({class:?})")));
    let values = properties.iter().filter_map(|(name, value)| Some((name.clone(), their_value(value)?)));
    class.into_iter().chain(values).collect()
}

fn their_value(value: &PropertyValue) -> Option<String> {
    Some(match value {
        PropertyValue::BoolValue(flag) => format!("Bool({flag})"),
        PropertyValue::FloatValue(number) => format!("Float({number:?})"),
        PropertyValue::IntValue(number) => format!("Int({number})"),
        PropertyValue::ColorValue(color) => format!("Color({:?})", [color.red, color.green, color.blue, color.alpha]),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => format!("Text({text:?})"),
        PropertyValue::ObjectValue(0) => return None,
        PropertyValue::ObjectValue(id) => format!("Object({id})"),
        PropertyValue::ListValue(items) => {
            format!("List({:?})", items.iter().filter_map(their_value).collect::<Vec<_>>())
        }
        PropertyValue::ClassValue { properties, .. } => format!("Class({:?})", theirs(properties, "")),
    })
}
