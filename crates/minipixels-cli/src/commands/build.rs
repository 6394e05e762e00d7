//! `minipixels build`

use clap::Args;
use minipixels_build::Result;

use crate::project::{ProjectArgument, run_cargo};
use crate::terminal;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
    /// Optimise the game
    #[arg(long)]
    release: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let project = arguments.project.locate()?;
    terminal::status("Building", project.manifest.as_ref().unwrap_or(&project.root).display());
    run_cargo(project.cargo("build")?.args(arguments.release.then_some("--release")))
}
