//! `minipixels generate`

use std::path::PathBuf;

use clap::Args;
use minipixels_build::{CODE_FILE, Result};

use crate::project::ProjectArgument;
use crate::terminal;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
    /// Where to write [default: build/generated in the project]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let project = arguments.project.locate()?;
    let folder = arguments.output.clone().unwrap_or_else(|| project.output("generated"));
    project.import()?.write(&folder)?;
    terminal::print(folder.join(CODE_FILE).display());
    Ok(())
}
