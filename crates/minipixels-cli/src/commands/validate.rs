//! `minipixels validate`

use clap::Args;
use minipixels_build::{Import, Manifest, Result};

use crate::project::{Project, ProjectArgument};
use crate::terminal;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let import = validate(&arguments.project.locate()?)?;
    let (assets, levels) = (terminal::count(import.assets.len(), "asset"), import.levels.summary().len());
    terminal::print(format_args!("{} is valid: {assets}, {}", import.manifest.name, terminal::count(levels, "level")));
    Ok(())
}

/// Imports the project and checks its `main`, printing every error and warning.
pub fn validate(project: &Project) -> Result<Import> {
    let mut files = terminal::files();
    let import = Manifest::load(&mut files, project.manifest()?).and_then(|manifest| {
        let main = manifest.check_main(&mut files);
        files.check(main);
        Import::from_manifest(&mut files, manifest)
    });
    terminal::conclude(&files, import)
}
