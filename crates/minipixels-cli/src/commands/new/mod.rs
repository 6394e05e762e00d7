//! `minipixels new`

mod contents;

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use minipixels_build::{Diagnostic, Result, write_file};

use crate::terminal;

#[derive(Args)]
pub struct Arguments {
    /// A folder that is empty or does not exist yet. The game is named after it
    path: PathBuf,
    /// What to start from
    #[arg(value_enum, default_value_t)]
    template: Template,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Template {
    /// A sprite that the keys move
    #[default]
    Basic,
    /// Running and jumping through a Tiled level
    Platformer,
    /// An animated Aseprite character in a small night scene
    PixelArt,
}

impl Template {
    fn folder(self) -> &'static str {
        match self {
            Self::Basic => "basic",
            Self::Platformer => "platformer",
            Self::PixelArt => "pixel-art",
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let path = &arguments.path;
    let existed = path.exists();
    create_vacant(path)?;
    let full_path = path.canonicalize().unwrap_or_else(|_| path.clone());
    let title = full_path.file_name().ok_or_else(|| Diagnostic::io("create", path, "it has no name"))?;
    let files = contents::project(arguments.template.folder(), &title.to_string_lossy())?;
    if let Err(error) = files.iter().try_for_each(|(name, bytes)| write_file(&path.join(name), bytes)) {
        for top in files.keys().filter_map(|name| name.split('/').next()).map(|top| path.join(top)) {
            let _ = fs::remove_dir_all(&top).or_else(|_| fs::remove_file(&top));
        }
        if !existed {
            let _ = fs::remove_dir(path);
        }
        return Err(error);
    }
    terminal::print(format_args!("Created {} from the {} template.", path.display(), arguments.template.folder()));
    terminal::print("In that folder, `cargo run` plays it, `cargo test` tests it and `minipixels package` ships it.");
    Ok(())
}

/// Creates the folder if need be. Fails if it holds anything but a fresh repository.
fn create_vacant(path: &Path) -> Result<()> {
    let entries = fs::create_dir_all(path).and_then(|()| fs::read_dir(path));
    let mut entries =
        entries.map_err(|error| Diagnostic::io("create", path, error).help("name a new or empty folder"))?;
    if entries.all(|entry| entry.is_ok_and(|it| it.file_name() == ".git" || it.file_name() == ".DS_Store")) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{} already exists and is not empty", path.display()))
        .help("name a new or empty folder: `new` never overwrites"))
}
