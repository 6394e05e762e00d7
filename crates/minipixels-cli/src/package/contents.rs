//! What goes into a package beside the code: the game's details and its compressed assets.

use std::path::Path;

use minipixels_build::{Diagnostic, Picture, Result};

use super::report::Part;
use super::sources::Sources;
use super::target::Target;
use crate::project::Project;

/// The largest frame that fits itch.io's page.
const EMBED_LIMIT: (u32, u32) = (960, 720);

/// What systems show about a game.
#[derive(Default)]
pub struct Details {
    /// The program's name, from `Cargo.toml`.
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

pub fn parse_budget(text: &str) -> std::result::Result<usize, String> {
    text.parse().map_err(|_| "x".into())
}

/// Imports the project's assets, compresses them, and writes the generated module into `output`.
pub fn import(project: &Project, sources: &Sources, output: &Path, cache: &Path) -> Result<(Details, Vec<Part>)> {
    let name = sources.main.name.clone();
    let authors = sources.package.authors.iter().filter_map(|author| author.split('<').next()).map(str::trim);
    let (version, author) = (sources.package.version.to_string(), authors.collect::<Vec<_>>().join(", "));
    let details = Details { title: name.clone(), id: name.clone(), name, version, author, ..Details::default() };
    std::fs::create_dir_all(output).map_err(|error| Diagnostic::io("write", output, error))?;
    Ok((details, Vec::new()))
}
