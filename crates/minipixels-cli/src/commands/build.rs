//! `minipixels build`

use std::mem::offset_of;
use std::path::{Path, PathBuf};

use clap::Args;
use minipixels_build::{Diagnostic, Files, Import, Result, extension, write_file};
use object::pe::{IMAGE_SUBSYSTEM_WINDOWS_GUI, ImageDosHeader, ImageNtHeaders64};
use object::read::pe::optional_header_magic;

use crate::cargo::{self, Profile};
use crate::disk::read;
use crate::project::ProjectArgument;
use crate::terminal;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
    #[command(flatten)]
    profile: Profile,
    /// Keep a console on Windows
    #[arg(long)]
    headless: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let project = arguments.project.locate()?;
    let mut report = None;
    if let Some(manifest) = &project.manifest {
        // Errors come at once, not after the compiler's first minute. Warnings come from the build script.
        let mut files = terminal::files();
        let import = Import::load(&mut files, manifest);
        let shown = if import.is_some() { Files::default() } else { files };
        report = Some(terminal::conclude(&shown, import)?.report());
    }
    let mut executable = cargo::build(&project, arguments.profile)?.executable;
    if !arguments.headless && extension(&executable) == "exe" {
        executable = copy_without_console(&executable, &project.output(arguments.profile.name()))?;
    }
    terminal::print(executable.display());
    if let Some(report) = report {
        let path = project.output("asset-report.json");
        write_file(&path, report)?;
        terminal::print(path.display());
    }
    Ok(())
}

/// One field of the header decides whether Windows opens a console. Cargo's own file keeps it, for `cargo run`.
fn copy_without_console(executable: &Path, folder: &Path) -> Result<PathBuf> {
    let mut bytes = read(executable)?;
    let header = optional_header_magic(&*bytes).and_then(|_| ImageDosHeader::parse(&*bytes));
    let header = header.map_err(|error| Diagnostic::io("read", executable, error))?.nt_headers_offset() as usize;
    // The field is at the same place in a 32-bit file.
    let field = header + offset_of!(ImageNtHeaders64, optional_header.subsystem);
    bytes[field..][..size_of::<u16>()].copy_from_slice(&IMAGE_SUBSYSTEM_WINDOWS_GUI.0.to_le_bytes());
    let copy = folder.join(executable.file_name().unwrap_or_default());
    write_file(&copy, bytes).map(|()| copy)
}
