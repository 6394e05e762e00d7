//! Respells what the `tiled` crate cannot read: JSON tilesets, cells as XML elements and omitted sizes.

use std::io::{Cursor, Result};
use std::path::Path;

use serde_json::Value;

pub fn read(path: &Path) -> Result<Cursor<String>> {
    let text = std::fs::read_to_string(path)?;
    let Ok(tileset) = serde_json::from_str::<Value>(&text) else {
        return Ok(Cursor::new(with_csv(&text).split_inclusive('>').map(with_defaults).collect()));
    };
    let tiles: String = list(&tileset["tiles"]).map(tile).collect();
    let image = r#"<image source="unread.png" width="16384" height="16384"/>"#;
    let names = ["name", "class", "tilewidth", "tileheight", "tilecount", "columns", "objectalignment"];
    Ok(Cursor::new(element("tileset", &tileset, &names, &format!("{image}{tiles}"))))
}

fn with_csv(text: &str) -> String {
    let Some((before, rest)) = text.split_once("<data>") else { return text.to_owned() };
    let (cells, after) = rest.split_once("</data>").expect("the data ends");
    let gids: Vec<_> = cells.split("<tile").skip(1).map(|cell| cell.split('"').nth(1).unwrap_or("0")).collect();
    format!(r#"{before}<data encoding="csv">{}</data>{}"#, gids.join(","), with_csv(after))
}

fn with_defaults(tag: &str) -> String {
    let defaults =
        [("<image ", "width=", r#"width="1" height="1" "#), ("<tileset ", "tilecount=", r#"tilecount="999" "#)];
    match defaults.into_iter().find(|(start, needed, _)| tag.contains(start) && !tag.contains(needed)) {
        Some((_, _, added)) => tag.trim_start().replacen(' ', &format!(" {added}"), 1),
        None => tag.to_owned(),
    }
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
