//! `minipixels pack`

use std::path::PathBuf;

use clap::Args;
use minipixels_build::{Manifest, Result, pack, write_file};

use crate::project::ProjectArgument;
use crate::terminal;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
    /// The file to write [default: build/assets.mpx in the project]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let project = arguments.project.locate()?;
    let mut files = terminal::files();
    let bytes = Manifest::load(&mut files, project.manifest()?).and_then(|manifest| pack(&mut files, &manifest));
    let path = arguments.output.clone().unwrap_or_else(|| project.output("assets.mpx"));
    write_file(&path, terminal::conclude(&files, bytes)?)?;
    terminal::print(path.display());
    Ok(())
}
