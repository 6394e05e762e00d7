//! What goes into a package beside the code: the game's details and its compressed assets.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use minipixels_build::{Block, Diagnostic, Files, Import, Picture, Result, load_picture};

use super::compress;
use super::report::Part;
use super::sources::Sources;
use super::target::Target;
use crate::project::Project;

/// The largest frame that fits itch.io's page.
const EMBED_LIMIT: (u32, u32) = (960, 720);

/// A game's assets, as it embeds them.
#[derive(Default)]
pub struct Assets {
    /// Where the generated module and the blocks are.
    pub folder: PathBuf,
    /// What each takes.
    pub parts: Vec<Part>,
    /// Whether they need the decoder for context mixing.
    pub are_modelled: bool,
}

/// What systems show about a game.
#[derive(Default)]
pub struct Details {
    /// Names the files.
    pub name: String,
    pub title: String,
    pub id: String,
    pub version: String,
    pub author: String,
    pub icon: Option<Picture>,
    /// The canvas, unless the game sets it in code alone.
    pub size: Option<(u32, u32)>,
    pub budgets: Vec<(Target, usize)>,
}

impl Details {
    /// Major, minor and patch.
    pub fn version_numbers(&self) -> [u16; 3] {
        let mut numbers = self.version.split(['.', '-', '+']).map_while(|number| number.parse().ok());
        [(); 3].map(|()| numbers.next().unwrap_or(0))
    }

    pub fn budget(&self, target: Target) -> Option<usize> {
        self.budgets.iter().find(|(owner, _)| *owner == target).map(|&(_, budget)| budget)
    }

    /// The canvas at the largest whole scale that fits a web page.
    pub fn embed_size(&self) -> Option<(u32, u32)> {
        let (width, height) = self.size?;
        let scale = (EMBED_LIMIT.0 / width).min(EMBED_LIMIT.1 / height).max(1);
        Some((width * scale, height * scale))
    }
}

/// Imports the project's assets, if it has any.
///
/// The details are from the manifest, or else from `Cargo.toml`.
pub fn import(project: &Project, sources: &Sources) -> Result<(Details, Option<Import>)> {
    let (name, package) = (sources.main.name.clone(), &sources.package);
    let authors = package.authors.iter().filter_map(|author| author.split('<').next()).map(str::trim);
    let (version, author) = (package.version.to_string(), authors.collect::<Vec<_>>().join(", "));
    if project.manifest.is_none() {
        let details = Details { title: name.clone(), id: name.clone(), name, version, author, ..Details::default() };
        return Ok((details, None));
    }
    let import = project.import()?;
    let manifest = &import.manifest;
    let budget = |target: Target| Some((target, manifest.budget(target.to_possible_value()?.get_name())? as usize));
    let details = Details {
        name: manifest.name.clone(),
        title: manifest.window.title.clone(),
        id: manifest.id.clone(),
        version: manifest.version.clone().unwrap_or(version),
        author: manifest.author.clone().unwrap_or(author),
        icon: manifest.icon.as_ref().map(|path| load_picture(&mut Files::default(), path)).transpose()?,
        size: Some((manifest.window.width, manifest.window.height)),
        budgets: Target::ALL.into_iter().filter_map(budget).collect(),
    };
    Ok((details, Some(import)))
}

/// Compresses the assets, and writes them with the generated module into `folder`.
pub fn embed(import: Option<&Import>, folder: PathBuf, cache: &Path, may_model: bool) -> Result<Assets> {
    let Some(import) = import else {
        // The folder may hold the assets of an earlier game of this name.
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).map_err(|error| Diagnostic::io("write", &folder, error))?;
        return Ok(Assets { folder, ..Assets::default() });
    };
    let blocks = import.write_packed(&folder, &|blocks| compress::compress(blocks, cache, may_model))?;
    let are_modelled = blocks.iter().filter_map(|block| block.packed.as_ref()).any(|packed| packed.is_modelled);
    Ok(Assets { folder, parts: blocks.iter().flat_map(parts).collect(), are_modelled })
}

fn parts(block: &Block) -> impl Iterator<Item = Part> {
    let lengths: Vec<usize> = block.parts.iter().map(|&(_, length)| length).collect();
    let sizes = block.packed.as_ref().map(|packed| compress::shares(packed, &lengths)).unwrap_or(lengths);
    block.parts.iter().zip(sizes).map(|((label, _), size)| Part { name: format!("asset: {label}"), size })
}
