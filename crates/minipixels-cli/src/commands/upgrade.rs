//! `minipixels upgrade`

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use minipixels_build::{Diagnostic, Result, write_file};

use crate::project::ProjectArgument;
use crate::{engine, terminal};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let project = arguments.project.locate()?;
    let (folder, new) = (project.root.join(engine::FOLDER), engine::own_version());
    let old = engine::copied_version(&project)?.filter(|_| engine::is_embedded()).ok_or_else(|| {
        Diagnostic::error("the game or this command has no copy of the engine")
            .help("change `minipixels` and `minipixels-build` in the game's Cargo.toml instead")
    })?;
    if old > new {
        return engine::check_version(&project);
    }
    let files = engine::files()?;
    if files.iter().all(|(name, bytes)| fs::read(folder.join(name)).is_ok_and(|found| found == *bytes)) {
        terminal::print(format_args!("The game has MiniPixels {new} already."));
        return Ok(());
    }
    // The old copy may hold the author's own changes, so it is kept.
    let (draft, kept) = (vacant(&project.output("engine-draft")), vacant(&project.output(&format!("engine-{old}"))));
    let written = files.iter().try_for_each(|(name, bytes)| write_file(&draft.join(name), bytes));
    written.and_then(|()| swap(&folder, &draft, &kept)).inspect_err(|_| _ = fs::remove_dir_all(&draft))?;
    terminal::print(format_args!("The game now has MiniPixels {new}. Its old engine is in {}.", kept.display()));
    Ok(())
}

/// `path`, with a number after it if it is taken.
fn vacant(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number| path.with_added_extension(number.to_string()));
    std::iter::once(path.to_owned()).chain(numbered).find(|path| !path.exists()).unwrap_or_default()
}

/// Moves `folder` to `kept` and `draft` into its place, or does neither.
fn swap(folder: &Path, draft: &Path, kept: &Path) -> Result<()> {
    let swapped =
        fs::rename(folder, kept).and_then(|()| fs::rename(draft, folder).inspect_err(|_| _ = fs::rename(kept, folder)));
    swapped.map_err(|error| Diagnostic::io("replace", folder, error).help("close the programs that have it open"))
}
