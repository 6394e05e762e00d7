//! The `tiled` crate reads no JSON, so a TMX map's JSON tilesets reach it as XML, with just what is compared.

use std::io::{Cursor, Result};
use std::path::Path;

use serde_json::Value;

pub fn read(path: &Path) -> Result<Cursor<String>> {
    // Tiled does not need a picture's size, and the crate does.
    let text = std::fs::read_to_string(path)?.replace(r#".png"/>"#, r#".png" width="1" height="1"/>"#);
    let Ok(tileset) = serde_json::from_str::<Value>(&text) else { return Ok(Cursor::new(text)) };
    let tiles: String = list(&tileset["tiles"]).map(tile).collect();
    let image = r#"<image source="unread.png" width="16384" height="16384"/>"#;
    let names = ["name", "class", "tilewidth", "tileheight", "tilecount", "columns", "objectalignment"];
    Ok(Cursor::new(element("tileset", &tileset, &names, &format!("{image}{tiles}"))))
}

fn tile(tile: &Value) -> String {
    let outlines = "<object/>".repeat(list(&tile["objectgroup"]["objects"]).count());
    element("tile", tile, &["id", "type", "class"], &format!("<objectgroup>{outlines}</objectgroup>"))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// An element with those of the attributes `names` that `object` has, its properties, and `children`.
fn element(tag: &str, object: &Value, names: &[&str], children: &str) -> String {
    let attribute = |name: &&str| {
        let text = object.get(name).map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))?;
        Some(format!(" {name}=\"{}\"", text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")))
    };
    let attributes: String = names.iter().filter_map(attribute).collect();
    let property = |property| element("property", property, &["name", "type", "value"], "");
    let properties: String = list(&object["properties"]).map(property).collect();
    format!("<{tag}{attributes}><properties>{properties}</properties>{children}</{tag}>")
}
