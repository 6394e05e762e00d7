//! Levels, drawn by the engine's own map.

use std::path::Path;

use clap::Args;
use minipixels_build::{Files, Import, LevelPreview, LevelSet, MANIFEST_NAME, Result};
use minipixels_core::math::IRect;

use crate::project::ProjectArgument;

#[derive(Args)]
#[group(id = "level-options")]
pub struct Arguments {
    /// The level of an LDtk project, a Tiled world, a levels.json or a whole game, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    level: usize,
    /// The part of a level to draw, in its pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<IRect>,
    /// Draw only tile and image layers: no objects, background or parallax
    #[arg(long)]
    tiles_only: bool,
}

fn parse_region(text: &str) -> std::result::Result<IRect, &'static str> {
    let numbers: Option<Vec<i32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, w, h]) if w > 0 && h > 0 => Ok(IRect::new(x, y, w, h)),
        _ => Err("write four whole numbers, such as 0,0,320,180, with a width and height above 0"),
    }
}

/// Whether `path` is a level file, or a project, whose levels are drawn with its `levels.tileset`.
pub fn is_level(path: &Path) -> bool {
    LevelSet::reads(path) || path.is_dir()
}

/// One level as a PNG file.
pub fn draw(files: &mut Files, path: &Path, arguments: &Arguments) -> Result<Vec<u8>> {
    let levels = if path.is_dir() || path.ends_with(MANIFEST_NAME) {
        let project = ProjectArgument::from(Some(path.to_owned())).locate()?;
        Import::load(files, project.manifest()?).map(|import| import.levels)
    } else {
        Some(LevelSet::import_alone(files, path))
    };
    let Arguments { level, region, tiles_only } = *arguments;
    match levels.filter(|_| !files.has_errors()) {
        Some(levels) => {
            let drawn = levels.preview(LevelPreview { level, region, tiles_only });
            drawn.and_then(|picture| picture.to_png()).map_err(|error| error.in_file(path))
        }
        // The errors in `files` end the command before anything is written.
        None => Ok(Vec::new()),
    }
}
