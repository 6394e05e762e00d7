//! A lean XML tree. A map may have an element for each of millions of tiles.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::MAX_DEPTH;
use crate::{Result, Source};

/// About 500 MB of tree.
const MAX_ELEMENTS: usize = 6_000_000;

#[derive(Default)]
pub struct Element<'a> {
    /// The name and attributes: a slice of the source.
    pub tag: &'a str,
    pub text: String,
    pub children: Vec<Self>,
}

impl<'a> Element<'a> {
    pub fn name(&self) -> &'a str {
        self.tag.split_ascii_whitespace().next().unwrap_or_default()
    }
}

pub fn parse(source: &Source) -> Result<Element<'_>> {
    let text = source.text();
    let mut reader = Reader::from_str(text);
    let (mut open, mut current, mut count) = (Vec::new(), Element::default(), 0);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let fail = |at: usize, problem: &dyn std::fmt::Display| {
            source.error(at..at, format!("this XML is damaged: {problem}")).help("save the file from the editor again")
        };
        match event.map_err(|error| fail(reader.error_position() as usize, &error))? {
            ref event @ (Event::Start(ref tag) | Event::Empty(ref tag)) => {
                let element = Element { tag: &text[start + 1..][..tag.len()], ..Element::default() };
                count += 1;
                if count > MAX_ELEMENTS {
                    return Err(source
                        .error(start..start, format!("the file has more than {MAX_ELEMENTS} XML elements"))
                        .help("set Tile Layer Format to CSV or Base64 in the map's properties"));
                }
                if matches!(event, Event::Empty(_)) {
                    current.children.push(element);
                } else if open.len() < MAX_DEPTH {
                    open.push(std::mem::replace(&mut current, element));
                } else {
                    return Err(super::too_deep().at(source, start..start));
                }
            }
            Event::End(_) => {
                let parent = open.pop().ok_or_else(|| fail(start, &"nothing is open here"))?;
                let closed = std::mem::replace(&mut current, parent);
                current.children.push(closed);
            }
            // Tiled's elements have either text or children.
            Event::Text(piece) if current.children.is_empty() => current.text += &piece.xml10_content(),
            Event::CData(piece) => current.text += &piece.xml10_content(),
            Event::GeneralRef(_) => {
                let reference = &text[start..reader.buffer_position() as usize];
                current.text += &unescape(reference).map_err(|error| fail(start, &error))?;
            }
            Event::Eof if !open.is_empty() => {
                return Err(fail(start, &format_args!("the file ends inside `<{}>`", current.name())));
            }
            Event::Eof => return current.children.into_iter().next().ok_or_else(|| fail(start, &"it has no element")),
            _ => {}
        }
    }
}
