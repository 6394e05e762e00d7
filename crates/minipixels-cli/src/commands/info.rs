//! `minipixels info`

use clap::Args;
use minipixels_build::{AssetEntry, Import, ImportedAsset, Result};

use crate::project::ProjectArgument;
use crate::terminal::{print, print_table};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    print(format_args!("MiniPixels {}", env!("CARGO_PKG_VERSION")));
    match arguments.project.locate_if_any()?.filter(|project| project.manifest.is_some()) {
        Some(project) => describe(&project.import()?),
        None => print("There is no minipixels.json here. `minipixels new PATH` creates a game."),
    }
    Ok(())
}

fn describe(import: &Import) {
    let (manifest, window) = (&import.manifest, &import.manifest.window);
    print(format_args!("project: {} ({})", manifest.name, manifest.source.path().display()));
    let scale = window.scale.map_or(String::new(), |scale| format!(", scale {scale}"));
    print(format_args!("window: {}x{}{scale}, {:?}", window.width, window.height, window.title));
    print(format_args!("assets: {}", import.assets.len()));
    print_table(&import.entries().flat_map(|(entry, asset)| rows(entry, asset)).collect::<Vec<_>>());
    let levels = import.levels.summary();
    print(format_args!("levels: {}", levels.len()));
    print_table(&levels.enumerate().map(|(index, (name, _))| [index.to_string(), name.into()]).collect::<Vec<_>>());
}

/// The asset, then its animations and slices.
fn rows(entry: &AssetEntry, asset: &ImportedAsset) -> Vec<[String; 5]> {
    let shape = match (asset.size, asset.sheet) {
        (Some((width, height)), Some(sheet)) => {
            format!("{} frames of {}x{}", sheet.frames(width, height).len(), sheet.frame_width, sheet.frame_height)
        }
        (Some((width, height)), None) => format!("{width}x{height}"),
        (None, _) => String::new(),
    };
    let path = entry.shown_path.as_deref().unwrap_or_default();
    let row = |[id, constant, kind, shape, path]: [&str; 5]| {
        [id, &format!("assets::{constant}"), kind, shape, path].map(str::to_owned)
    };
    let parts = asset.parts().map(|part| ["", part, "", "", ""]);
    [[&entry.id, &asset.constant, entry.type_name, &shape, path]].into_iter().chain(parts).map(row).collect()
}
