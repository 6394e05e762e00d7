//! Finding the project that a command works on.

use std::path::{Path, PathBuf};

use clap::Args;
use minipixels_build::{Diagnostic, Import, MANIFEST_NAME, Result};

use crate::terminal;

pub const CARGO_MANIFEST_NAME: &str = "Cargo.toml";

/// The `[PROJECT]` argument.
#[derive(Args)]
pub struct ProjectArgument {
    /// A folder or its minipixels.json [default: the nearest from the current folder upward]
    project: Option<PathBuf>,
}

/// A game on the disk.
pub struct Project {
    /// Its folder, as an absolute path.
    pub root: PathBuf,
    /// Its `minipixels.json`. A game without assets may have none.
    pub manifest: Option<PathBuf>,
}

impl From<Option<PathBuf>> for ProjectArgument {
    fn from(project: Option<PathBuf>) -> Self {
        Self { project }
    }
}

impl ProjectArgument {
    /// For commands that also work outside a project. Fails only if the argument was given and names none.
    pub fn locate_if_any(&self) -> Result<Option<Project>> {
        if self.project.is_some() { self.locate().map(Some) } else { Ok(self.locate().ok()) }
    }

    /// Finds the project. Fails if there is none.
    pub fn locate(&self) -> Result<Project> {
        let given = self.project.as_deref().unwrap_or(Path::new("."));
        let start = given.metadata().and_then(|_| std::path::absolute(given));
        let start = start.map_err(|error| Diagnostic::io("open", given, error))?;
        if let (true, Some(root)) = (start.is_file() && !start.ends_with(CARGO_MANIFEST_NAME), start.parent()) {
            return Ok(Project { root: root.to_owned(), manifest: Some(start) });
        }
        let depth = if self.project.is_some() { 1 } else { usize::MAX };
        let folders = || start.ancestors().filter(|folder| folder.is_dir()).take(depth);
        let holding = |name| folders().find(|folder| folder.join(name).is_file());
        let root = holding(MANIFEST_NAME).or_else(|| holding(CARGO_MANIFEST_NAME)).ok_or_else(|| {
            let above = if self.project.is_some() { "" } else { " or any folder above it" };
            Diagnostic::error(format!("there is no {MANIFEST_NAME} in {}{above}", start.display()))
                .help("name the game's folder, or create a game with `minipixels new PATH`")
        })?;
        Ok(Project { root: root.to_owned(), manifest: Some(root.join(MANIFEST_NAME)).filter(|path| path.is_file()) })
    }
}

impl Project {
    /// Its `minipixels.json`. Fails if it has none.
    pub fn manifest(&self) -> Result<&Path> {
        self.manifest.as_deref().ok_or_else(|| {
            Diagnostic::error(format!("there is no {MANIFEST_NAME} in {}", self.root.display()))
                .help("this command works on a game's assets, which that file lists")
        })
    }

    /// Imports its assets and levels, printing every error and warning.
    pub fn import(&self) -> Result<Import> {
        let mut files = terminal::files();
        let import = Import::load(&mut files, self.manifest()?);
        terminal::conclude(&files, import)
    }

    /// Where a command writes `name` unless it is told otherwise.
    pub fn output(&self, name: &str) -> PathBuf {
        self.root.join("build").join(name)
    }
}
