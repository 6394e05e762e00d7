//! One element of the manifest's `assets`.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use minipixels_core::math::IVec2;

use super::folder::Folder;
use super::json::{Fields, Node};
use super::{SheetLayout, resolve, shown_path};
use crate::fonts::FontOptions;
use crate::pictures::{MAX_SIDE, Procedural, is_picture};
use crate::{Diagnostic, Result, SoundOptions, Source, suggest};

const TYPES: &[&str] = &["image", "procedural", "audio", "effect", "font", "file", "folder"];
/// Ids are stored in packs, and become names in Rust.
const MAX_ID_BYTES: usize = 255;

/// One asset as the manifest describes it.
#[derive(Debug)]
pub struct AssetEntry {
    /// Unique in the manifest.
    pub id: String,
    /// The manifest's `type`, in lower case.
    pub type_name: &'static str,
    /// Its file, which exists.
    pub path: Option<PathBuf>,
    /// The same, relative to the manifest and with `/` between its parts.
    pub shown_path: Option<String>,
    /// What to make of it.
    pub content: Content,
    /// Where its id stands in the manifest; `None` if it was found in a folder.
    pub(super) origin: Option<(Source, Range<usize>)>,
}

impl AssetEntry {
    /// Points an error or warning that has no place yet at this asset.
    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        match (&self.origin, &self.path) {
            (Some((source, span)), _) => diagnostic.at(source, span.clone()),
            (None, Some(path)) => diagnostic.in_file(path),
            (None, None) => diagnostic,
        }
    }
}

/// The settings of each kind of asset.
#[derive(Debug)]
pub enum Content {
    /// From the file if there is one, else procedural.
    Picture(PictureOptions),
    /// A sound or a piece of music from its file, or an effect.
    Audio(SoundOptions),
    /// A PNG grid, or a BDF, TTF or OTF file.
    Font(FontOptions),
    /// Bytes.
    File,
}

/// The settings of a picture.
#[derive(Debug, Default)]
pub struct PictureOptions {
    /// How it is cut into frames.
    pub sheet: Option<SheetLayout>,
    /// The point of each frame that is drawn at the given position.
    pub pivot: Option<IVec2>,
    pub(crate) procedural: Procedural,
}

pub enum Listed {
    Asset(AssetEntry),
    Folder(Folder),
}

/// `ids` holds those of the assets before this one.
pub fn read(fields: &mut Fields, source: &Source, ids: &mut HashSet<String>) -> Option<Listed> {
    let given_type = fields.get("type").map(|node| fields.files.check(type_name(node)));
    let names_picture = |node: &Node| node.text().is_ok_and(|path| is_picture(Path::new(path)));
    let path_node = fields.get("path").filter(|node| given_type != Some(Some("procedural")) || names_picture(node));
    let path = path_node.and_then(|node| resolve(fields.files, source, node));
    let type_name = match given_type {
        Some(checked) => checked,
        None if path.as_ref().is_some_and(|path| path.is_dir()) => Some("folder"),
        None => Some("image"),
    };
    if type_name == Some("folder") {
        let prefix = fields.optional("id", id).unwrap_or_default();
        let span = fields.required("path", "\"assets\"", Ok)?.span();
        return Some(Listed::Folder(Folder { path: path?, prefix, span }));
    }
    let id = fields.required("id", "\"player\"", |node| match id(node)? {
        id if ids.insert(id.clone()) => Ok((id, node.span())),
        id => Err(node.error(format!("another asset has the id `{id}`")).help("rename one of them")),
    });
    let Some(type_name) = type_name else {
        fields.ignore_rest();
        return None;
    };
    let content = match type_name {
        "audio" | "effect" => Content::Audio(SoundOptions::read(fields, type_name == "effect")),
        "font" => Content::Font(FontOptions::read(fields)),
        "file" => Content::File,
        _ => Content::Picture(picture_options(fields, path_node.is_none())),
    };
    if let (Some(node), "effect") = (path_node, type_name) {
        fields.files.report(node.error("an effect has no file").help("remove `path`, or use the type \"audio\""));
    }
    if path_node.is_none() && !matches!(type_name, "procedural" | "effect") {
        // MiniPixels 0.7 allows this, so it is no error.
        let is_drawn = matches!(content, Content::Picture(_));
        let outcome = if is_drawn { "it is drawn as a procedural picture" } else { "it is left out" };
        let warning = Diagnostic::warning(format!("this asset has no `path`, so {outcome}"));
        fields.files.warn(warning.at(source, fields.node.span()).help("add the path of its file"));
        is_drawn.then_some(())?;
    }
    let (id, span) = id.filter(|_| path.is_some() == path_node.is_some())?;
    let shown_path = path.as_deref().map(|path| shown_path(source, path));
    Some(Listed::Asset(AssetEntry { id, type_name, path, shown_path, content, origin: Some((source.clone(), span)) }))
}

fn type_name(node: Node) -> Result<&'static str> {
    let text = node.text()?;
    let known = TYPES.iter().find(|name| name.eq_ignore_ascii_case(text.trim()));
    known.copied().ok_or_else(|| node.error(format!("unknown type `{text}`")).help(suggest(text, TYPES)))
}

fn id(node: Node) -> Result<String> {
    let id = node.text()?;
    let starts_well = id.starts_with(|first: char| !first.is_numeric());
    if !starts_well || id.len() > MAX_ID_BYTES || !id.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
        let example = crate::rust::constant_name(id).to_lowercase();
        return Err(node.error(format!("{id:?} cannot be an id")).help(format!(
            "use up to {MAX_ID_BYTES} letters, digits and `_`, not starting with a digit, such as \"{example:.40}\""
        )));
    }
    Ok(id.to_owned())
}

fn picture_options(fields: &mut Fields, is_procedural: bool) -> PictureOptions {
    let sheet = SheetLayout::read(fields);
    let pivot = fields.optional("pivot", |node| {
        let coordinate = |node: Node| node.integer(-(MAX_SIDE as i32)..=MAX_SIDE as i32);
        match node.list().unwrap_or_default()[..] {
            [x, y] => Ok(IVec2::new(coordinate(x)?, coordinate(y)?)),
            _ => Err(node.must_be("two numbers, such as [8, 16]")),
        }
    });
    fields.ignore(Procedural::KEYS);
    PictureOptions {
        sheet,
        pivot,
        procedural: if is_procedural { Procedural::read(fields) } else { Procedural::default() },
    }
}
