//! Folder assets: every file in a folder becomes an asset or a level.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::asset::PictureOptions;
use super::{AssetEntry, Content, Manifest};
use crate::files::identity;
use crate::fonts::FontOptions;
use crate::pictures::is_picture;
use crate::rust::constant_name;
use crate::{Diagnostic, Files, Result, SoundOptions, extension};

const MAX_DEPTH: usize = 32;
/// Files that editors and systems leave beside a user's own, and parts of levels.
const IGNORED_EXTENSIONS: &[&str] =
    &["bak", "tmp", "swp", "crdownload", "lnk", "tsx", "tsj", "tx", "tj", "tiled-project", "tiled-session", "ldtkl"];
const IGNORED_NAMES: &[&str] = &["thumbs.db", "desktop.ini", "__macosx", "backups"];

/// An asset of type `folder`.
pub struct Folder {
    pub path: PathBuf,
    /// Starts the id of each file.
    pub prefix: String,
    pub span: Range<usize>,
}

/// Adds the files that the manifest does not name itself. Maps become levels if `takes_levels`.
pub fn expand(files: &mut Files, manifest: &mut Manifest, folders: &[Folder], takes_levels: bool) {
    let named = manifest.assets.iter().filter_map(|entry| entry.path.as_ref());
    let mut seen: HashSet<_> = named.chain(&manifest.levels).chain(&manifest.icon).map(|path| identity(path)).collect();
    let mut names: HashSet<_> = manifest.assets.iter().map(|entry| constant_name(&entry.id)).collect();
    for folder in folders {
        let mut found = Vec::new();
        let listed = if identity(manifest.root()).starts_with(identity(&folder.path)) {
            Err(Diagnostic::error("a folder asset cannot hold the project itself").help("name a folder inside it"))
        } else {
            walk(files, &folder.path, 0, &mut seen, &mut found)
        };
        files.check(listed.map_err(|error| error.at(&manifest.source, folder.span.clone())));
        for path in found {
            if is_level(&path) {
                manifest.levels.extend(takes_levels.then_some(path));
            } else {
                let (type_name, content) = content(&path);
                warn_if_not_imported(files, &path);
                let id = claim_id(&mut names, folder, &path);
                let shown_path = Some(super::shown_path(&manifest.source, &path));
                manifest.assets.push(AssetEntry { id, type_name, path: Some(path), shown_path, content, origin: None });
            }
        }
    }
}

/// The level files in and below a folder, or else the one file that `path` is.
pub fn levels_at(files: &mut Files, path: PathBuf) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path]);
    }
    let mut found = Vec::new();
    walk(files, &path, 0, &mut HashSet::new(), &mut found)?;
    found.retain(|path| is_level(path));
    Ok(found)
}

fn walk(
    files: &mut Files,
    folder: &Path,
    depth: usize,
    seen: &mut HashSet<PathBuf>,
    found: &mut Vec<PathBuf>,
) -> Result<()> {
    if depth > MAX_DEPTH {
        return Err(Diagnostic::error(format!("folders are nested more than {MAX_DEPTH} deep")).in_file(folder));
    }
    let mut names = Vec::from_iter(files.list(folder)?);
    names.sort_by_cached_key(|name| natural_order(name));
    for name in names {
        let path = folder.join(&name);
        let is_litter = name.starts_with('.')
            || name.ends_with('~')
            || IGNORED_NAMES.contains(&name.to_lowercase().as_str())
            || IGNORED_EXTENSIONS.contains(&extension(&path).as_str());
        if is_litter || !seen.insert(identity(&path)) {
            continue;
        }
        if path.is_dir() {
            walk(files, &path, depth + 1, seen, found)?;
        } else {
            found.push(path);
        }
    }
    Ok(())
}

/// A key that puts `level2` before `Level10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase().into_bytes();
    let runs = name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}

fn is_level(path: &Path) -> bool {
    matches!(extension(path).as_str(), "tmx" | "tmj" | "world" | "ldtk") || path.ends_with("levels.json")
}

fn content(path: &Path) -> (&'static str, Content) {
    match extension(path).as_str() {
        _ if is_picture(path) => ("image", Content::Picture(PictureOptions::default())),
        sound if SoundOptions::EXTENSIONS.contains(&sound) => ("audio", Content::Audio(SoundOptions::default())),
        "ttf" | "otf" | "bdf" => ("font", Content::Font(FontOptions::default())),
        _ => ("file", Content::File),
    }
}

/// Says why a picture or a sound that was dropped into the folder is mere bytes.
fn warn_if_not_imported(files: &mut Files, path: &Path) {
    let format = match extension(path).as_str() {
        "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "tga" => "a PNG",
        "aif" | "aiff" | "m4a" | "aac" | "opus" | "wma" | "mod" | "xm" | "it" | "s3m" => "a WAV, OGG, FLAC or MP3",
        _ => return,
    };
    let warning = Diagnostic::warning("this format is not imported, so the asset is the file's bytes").in_file(path);
    files.warn(warning.help(format!("save it as {format}, or list it in `assets` with the type `file`")));
}

/// `enemies/Big Bat.png` gives `enemies_big_bat`; if that is taken, `enemies_big_bat_png`.
fn claim_id(names: &mut HashSet<String>, folder: &Folder, path: &Path) -> String {
    let relative = path.strip_prefix(&folder.path).unwrap_or(path);
    let name = |path: &Path| constant_name(&format!("{} {}", folder.prefix, path.display()));
    let numbered = (2..).map(|number| format!("{}_{number}", name(relative)));
    let mut choices = [name(&relative.with_extension("")), name(relative)].into_iter().chain(numbered);
    choices.find(|choice| names.insert(choice.clone())).unwrap_or_default().to_lowercase()
}
