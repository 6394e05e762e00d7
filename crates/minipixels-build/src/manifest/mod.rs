//! `minipixels.json`: the game's name, window, assets and levels.

mod asset;
mod budget;
mod folder;
pub(crate) mod json;
mod sheet;

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use asset::{AssetEntry, Content, PictureOptions};
pub use budget::parse_budget;
pub use sheet::SheetLayout;

use self::json::{Fields, Node};
use crate::{Files, Result, Source};

/// The file's usual name.
pub const MANIFEST_NAME: &str = "minipixels.json";
/// The JSON Schema of the manifest, for editors.
pub const MANIFEST_SCHEMA: &str = include_str!("../../minipixels.schema.json");

/// The newest `format` that this release reads.
const FORMAT: u32 = 1;
const DEFAULT_MAIN: &str = "src/main.rs";
const MAX_CANVAS_SIDE: u32 = 8192;
const MAX_SCALE: u32 = 64;

/// A manifest with its paths resolved and its folders listed.
#[derive(Debug)]
pub struct Manifest {
    /// The file itself, for messages.
    pub source: Source,
    /// Names the executable. It is a valid file name on every system.
    pub name: String,
    /// The key under which saves are kept; `name` by default.
    pub id: String,
    /// The game's own version.
    pub version: Option<String>,
    /// Who made the game.
    pub author: Option<String>,
    /// A picture for the executable and the web page.
    pub icon: Option<PathBuf>,
    /// The canvas and the first window.
    pub window: Window,
    /// Listed assets in their order, then those found in folders.
    pub assets: Vec<AssetEntry>,
    /// Level files in their order of play.
    pub levels: Vec<PathBuf>,
    /// The id of the sheet for levels that bring no tileset.
    pub level_tileset: Option<String>,
    budgets: Vec<(&'static str, u64)>,
    main: Option<(String, Range<usize>)>,
}

/// The `window` object.
#[derive(Debug, Default)]
pub struct Window {
    /// `name` by default.
    pub title: String,
    /// Of the canvas, in pixels.
    pub width: u32,
    /// Of the canvas, in pixels.
    pub height: u32,
    /// The first window's size, in canvases.
    pub scale: Option<u32>,
    /// Whether touch devices get an on-screen pad.
    pub touch_pad: Option<bool>,
    /// Whether the game starts with the debug overlay on.
    pub debug_overlay: Option<bool>,
}

impl Manifest {
    /// Reads as much as it can, and records every mistake in `files`. Fails only if the file is no JSON object.
    pub fn load(files: &mut Files, path: &Path) -> Option<Self> {
        let source = files.read_text(path);
        let source = files.check(source)?;
        let value = files.check(json::parse(&source))?;
        Node::root(&source, &value).object(files, |fields| Some(Self::read(fields, &source)))
    }

    fn read(fields: &mut Fields, source: &Source) -> Self {
        fields.ignore(&["$schema"]);
        fields.optional("format", check_format);
        let name = fields.required("name", "\"my-game\"", file_name).unwrap_or_default();
        let window = fields.required("window", r#"{ "width": 320, "height": 180 }"#, Ok);
        let mut manifest = Self {
            source: source.clone(),
            id: fields.optional("id", file_name).unwrap_or_else(|| name.clone()),
            version: fields.optional("version", Node::text).map(str::to_owned),
            author: fields.optional("author", Node::text).map(str::to_owned),
            icon: fields.get("icon").and_then(|node| resolve(fields.files, source, node)),
            budgets: budget::read(fields),
            main: fields.optional("main", |node| Ok((node.text()?.to_owned(), node.span()))),
            window: window.and_then(|node| node.object(fields.files, |it| read_window(it, &name))).unwrap_or_default(),
            name,
            assets: Vec::new(),
            levels: Vec::new(),
            level_tileset: None,
        };
        let (mut folders, mut ids) = (Vec::new(), HashSet::new());
        for node in fields.optional("assets", Node::list).unwrap_or_default() {
            match node.object(fields.files, |fields| asset::read(fields, source, &mut ids)) {
                Some(asset::Listed::Asset(entry)) => manifest.assets.push(entry),
                Some(asset::Listed::Folder(folder)) => folders.push(folder),
                None => {}
            }
        }
        let levels = fields.get("levels").and_then(|node| node.object(fields.files, |it| manifest.read_levels(it)));
        let (paths, tileset) = levels.unwrap_or_default();
        folder::expand(fields.files, &mut manifest, &folders, paths.is_none());
        if let Some(node) = tileset {
            manifest.level_tileset = fields.files.check(manifest.picture_id(node));
        }
        manifest
    }

    /// Returns the `path` and `tileset` values.
    fn read_levels<'a>(&mut self, fields: &mut Fields<'a, '_>) -> Option<(Option<Node<'a>>, Option<Node<'a>>)> {
        let paths = fields.get("path");
        for node in paths.iter().flat_map(|&node| node.list().unwrap_or_else(|_| vec![node])) {
            let Some(path) = resolve(fields.files, &self.source, node) else { continue };
            let levels = folder::levels_at(fields.files, path);
            self.levels.extend(fields.files.check(levels).into_iter().flatten());
        }
        Some((paths, fields.get("tileset")))
    }

    fn picture_id(&self, node: Node) -> Result<String> {
        let id = node.text()?;
        let pictures = self.assets.iter().filter(|entry| matches!(entry.content, Content::Picture(_)));
        let ids: Vec<_> = pictures.map(|entry| entry.id.as_str()).collect();
        if !ids.contains(&id) {
            return Err(node.error(format!("no picture has the id `{id}`")).help(crate::suggest(id, &ids)));
        }
        Ok(id.to_owned())
    }

    /// The most bytes that the packaged game may have on `windows`, `linux`, `macos` or `web`.
    pub fn budget(&self, target: &str) -> Option<u64> {
        self.budgets.iter().find(|(name, _)| *name == target).map(|&(_, bytes)| bytes)
    }

    /// The folder that paths are relative to.
    pub(crate) fn root(&self) -> &Path {
        self.source.path().parent().unwrap_or(Path::new(""))
    }

    /// The game's entry source file, which need not exist.
    pub(crate) fn main(&self) -> PathBuf {
        self.root().join(self.main.as_ref().map_or(DEFAULT_MAIN, |(path, _)| path).replace('\\', "/"))
    }

    /// Fails if `main` names a file that is missing or is no Rust source.
    pub fn check_main(&self, files: &mut Files) -> Result<()> {
        let Some((written, span)) = &self.main else { return Ok(()) };
        if crate::extension(Path::new(written)) != "rs" {
            let error = self.source.error(span.clone(), "`main` must be a Rust source file");
            return Err(error.help(format!("write \"{DEFAULT_MAIN}\"")));
        }
        files.resolve(self.source.path(), written).map(drop).map_err(|error| error.at(&self.source, span.clone()))
    }
}

fn read_window(fields: &mut Fields, name: &str) -> Option<Window> {
    let side = |node: Node| node.integer(1..=MAX_CANVAS_SIDE);
    let (width, height) = (fields.required("width", "320", side), fields.required("height", "180", side));
    let title = fields.optional("title", Node::text).unwrap_or(name).to_owned();
    let scale = fields.optional("scale", |node| node.integer(1..=MAX_SCALE));
    let touch_pad = fields.optional("touchPad", Node::flag);
    let debug_overlay = fields.optional("debugOverlay", Node::flag);
    Some(Window { title, width: width?, height: height?, scale, touch_pad, debug_overlay })
}

fn check_format(node: Node) -> Result<()> {
    if node.integer(1..=u32::MAX)? > FORMAT {
        return Err(node.error("this manifest is for a later release of MiniPixels").help("update MiniPixels"));
    }
    Ok(())
}

fn file_name(node: Node) -> Result<String> {
    const FORBIDDEN: &str = r#"/\:*?"<>|"#;
    let name = node.text()?;
    if name.trim_matches(['.', ' ']).is_empty() || name.contains(|c: char| c.is_control() || FORBIDDEN.contains(c)) {
        return Err(node
            .error(format!("{name:?} cannot name a file"))
            .help(format!("use letters or digits, and none of {FORBIDDEN} (`window.title` may be any text)")));
    }
    Ok(name.to_owned())
}

/// The existing file or folder that a value names.
fn resolve(files: &mut Files, source: &Source, node: Node) -> Option<PathBuf> {
    let path = node.text().and_then(|written| {
        if written.contains(char::is_control) {
            return Err(node.error("a single `\\` in JSON starts an escape").help("write `/` in paths"));
        }
        files.resolve(source.path(), written).map_err(|error| error.at(source, node.span()))
    });
    files.check(path)
}

fn shown_path(source: &Source, path: &Path) -> String {
    let relative = source.path().parent().and_then(|root| path.strip_prefix(root).ok());
    relative.unwrap_or(path).to_string_lossy().replace('\\', "/")
}
