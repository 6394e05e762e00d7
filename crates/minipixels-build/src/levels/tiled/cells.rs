//! A tile layer's cells, in every encoding and compression.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use crate::levels::document::Node;
use crate::{Diagnostic, Result};

const SAVE_AGAIN: &str = "save the map from Tiled again";
const LARGEST_ID: u64 = u32::MAX as u64;

/// The `count` global tile ids in `holder`, which is a layer's data or one chunk. `format` names the encoding.
pub fn read(holder: &Node, format: &Node, count: usize) -> Result<Vec<u32>> {
    let data = holder.get("data");
    let cells = match (data, format.text("encoding")?.as_str()) {
        (Some(data), _) if data.is_list() => data.cells()?,
        (Some(data), _) => unpack(&data.text()?, format, count).map_err(|error| data.place(error))?,
        (None, "base64") => unpack(holder.content(), format, count).map_err(|error| holder.place(error))?,
        (None, "csv") => csv(holder.content(), count).map_err(|error| holder.place(error))?,
        (None, "") => {
            let gid = |tile: Result<Node>| Ok(tile?.read("gid", |gid| gid.integer(0..=u32::MAX))?.unwrap_or(0));
            holder.elements(&["tile"]).map(gid).collect::<Result<_>>()?
        }
        (None, other) => {
            return Err(format
                .error(format!("unknown encoding `{other}`"))
                .help("choose CSV as the Tile Layer Format"));
        }
    };
    if cells.len() != count {
        let found = if cells.len() > count { "more".to_owned() } else { cells.len().to_string() };
        return Err(holder
            .error(format!("the layer's size calls for {count} tiles, and its data has {found}"))
            .help(SAVE_AGAIN));
    }
    Ok(cells)
}

/// Reads at most one cell more than `count`.
fn csv(text: &str, count: usize) -> Result<Vec<u32>> {
    let (bytes, length) = (text.as_bytes(), text.len());
    let (mut cells, mut start) = (Vec::new(), 0);
    while start < length && cells.len() <= count {
        // Digits and a comma are read by index: in a build script, which is not optimised, `split` and `parse` take a
        // microsecond for each cell.
        let (mut end, mut id) = (start, 0);
        while end < length
            && id <= LARGEST_ID
            && let digit @ b'0'..=b'9' = bytes[end]
        {
            (end, id) = (end + 1, id * 10 + (digit - b'0') as u64);
        }
        if end > start && end < length && bytes[end] == b',' && id <= LARGEST_ID {
            cells.push(id as u32);
        } else {
            end = text[start..].find([',', '\n']).map_or(length, |offset| start + offset);
            cells.extend(spaced_id(&text[start..end])?);
        }
        start = end + 1;
    }
    Ok(cells)
}

/// `None` if there is only space.
fn spaced_id(value: &str) -> Result<Option<u32>> {
    let value = value.trim_ascii();
    let shown = &value[..value.floor_char_boundary(20)];
    let id = (!value.is_empty()).then(|| value.parse()).transpose();
    id.map_err(|_| Diagnostic::error(format!("`{shown}` is not a tile id")).help(SAVE_AGAIN))
}

/// Unpacks at most one cell more than `count`, whatever the data claims.
fn unpack(text: &str, format: &Node, count: usize) -> Result<Vec<u32>> {
    let damaged = |error: &dyn std::fmt::Display| {
        Diagnostic::error(format!("the layer's data is damaged: {error}")).help(SAVE_AGAIN)
    };
    let letters: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD_PAD_INDIFFERENT.decode(letters).map_err(|error| damaged(&error))?;
    let stream: Box<dyn Read> = match format.text("compression")?.as_str() {
        "" => Box::new(&*packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&*packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(|error| damaged(&error))?),
        other => {
            return Err(format.error(format!("unknown compression `{other}`")).help("choose zlib, gzip or Zstandard"));
        }
    };
    let mut bytes = Vec::new();
    stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_takes_any_spacing_and_every_id() {
        assert_eq!(csv("\r\n1,20,\r\n 3 ,4294967295,007\n8", 9).unwrap(), [1, 20, 3, u32::MAX, 7, 8]);
        assert_eq!(csv("1,2,3,4,x", 2).unwrap(), [1, 2, 3]);
        for bad in ["4294967296,", "99999999999999999999999,", "1 2,", "1é,", "-1,"] {
            assert!(csv(bad, 9).is_err(), "{bad}");
        }
    }
}
