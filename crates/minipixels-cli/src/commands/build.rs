//! `minipixels build`

use clap::Args;
use minipixels_build::{Files, Import, Result, write_file};

use crate::project::{ProjectArgument, run_cargo};
use crate::terminal;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
    /// Optimise the game
    #[arg(long)]
    release: bool,
    /// Keep a console on Windows. Only `package` removes it, so every build has one
    #[arg(long)]
    headless: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let project = arguments.project.locate()?;
    let mut cargo = project.cargo("build")?;
    let mut report = None;
    if let Some(manifest) = &project.manifest {
        // Errors come at once, not after the compiler's first minute. Warnings come from the build script.
        let mut files = terminal::files();
        let import = Import::load(&mut files, manifest);
        let shown = if import.is_some() { Files::default() } else { files };
        report = Some(terminal::conclude(&shown, import)?.report());
    }
    run_cargo(cargo.args(arguments.release.then_some("--release")))?;
    if let Some(report) = report {
        let path = project.output("asset-report.json");
        write_file(&path, report)?;
        terminal::print(path.display());
    }
    Ok(())
}
