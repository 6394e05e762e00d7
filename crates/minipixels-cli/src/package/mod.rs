//! `minipixels package`: a project becomes the one file that a player needs.

mod compile;
mod compress;
mod contents;
mod icon;
mod linux;
mod macos;
mod native;
mod report;
mod sources;
pub mod stable_crate;
mod target;
mod toolchain;
mod web;
mod windows;
mod wrapper;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;
use clap::error::ErrorKind;
use minipixels_build::{Diagnostic, Import, Result, parse_budget, write_file};

use self::contents::{Assets, Details};
use self::report::{Part, Report, Symbol, grouped};
use self::sources::Sources;
pub use self::target::Target;
pub use self::toolchain::{Toolchain, output_of};
use crate::archive::{Entry, zip};
use crate::project::{Project, ProjectArgument};
use crate::{engine, terminal};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
    /// The system to package for [default: from the output's extension, else this one]
    #[arg(long)]
    target: Option<Target>,
    /// The file to write, or the folder to write it in [default: build in the project]
    #[arg(long, short)]
    output: Option<PathBuf>,
    /// Fail if the file is larger than this, such as 47k (k is 1,024) [default: from the manifest]
    #[arg(long, value_parser = parse_budget, value_name = "BYTES")]
    budget: Option<u64>,
    /// Fill the .exe with zeroes up to exactly its budget
    #[arg(long)]
    pad: bool,
    /// Pack the .exe with UPX, which some antivirus programs distrust
    #[arg(long)]
    upx: bool,
    /// Write an upload for itch.io for every target that this machine can build
    #[arg(long, conflicts_with_all = ["target", "budget"])]
    itch: bool,
    /// In the engine's checkout: write the SDK's ZIP file and its checksum
    #[arg(long, conflicts_with_all = ["project", "target", "budget", "pad", "upx", "itch"])]
    sdk: bool,
    /// Optimise for speed rather than size
    #[arg(long)]
    fast: bool,
    /// Keep println!, dbg! and watch!
    #[arg(long)]
    keep_prints: bool,
    /// List every function in the byte report
    #[arg(long)]
    functions: bool,
}

/// What the targets build from.
struct Job<'a> {
    arguments: &'a Arguments,
    project: Project,
    sources: Sources,
    toolchain: Toolchain,
    details: Details,
    /// The game's own build script, if it does more than import the assets.
    build_script: Option<PathBuf>,
    /// Where this game's intermediate files go.
    folder: PathBuf,
    /// Where compressed assets are kept for every game.
    cache: PathBuf,
    import: Option<Import>,
    /// As the target that is being built embeds them.
    assets: Assets,
    /// Keeps a second run for the same game waiting.
    _lock: File,
}

/// A game built for one target.
#[derive(Default)]
struct Built {
    /// The file for the player.
    bytes: Vec<u8>,
    /// The size of the program that the symbols and parts are in, before it was zipped, encoded or packed.
    program_size: usize,
    symbols: Vec<Symbol>,
    /// What the program is known to hold beside its functions and assets.
    parts: Vec<Part>,
    std_reason: Option<String>,
    /// Facts for the end of the report.
    notes: Vec<String>,
}

impl Built {
    fn new(program: Vec<u8>, symbols: Vec<Symbol>) -> Self {
        Self { program_size: program.len(), bytes: program, symbols, ..Self::default() }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.sdk {
        return crate::sdk::package(arguments.output.as_deref());
    }
    let target = arguments.target.unwrap_or_else(|| Target::implied_by(arguments.output.as_deref()));
    if (arguments.upx || arguments.pad) && !arguments.itch && target != Target::Windows {
        clap::Error::raw(ErrorKind::ArgumentConflict, "--upx and --pad need `--target windows`\n").exit();
    }
    let project = arguments.project.locate()?;
    engine::check_version(&project)?;
    let toolchain = Toolchain::find(&project.root)?;
    if !arguments.itch {
        target.triple(&toolchain)?;
    }
    let mut job = Job::prepare(arguments, project, toolchain)?;
    let output = arguments.output.clone().unwrap_or_else(|| job.project.output(""));
    if arguments.itch {
        return itch(&mut job, &output);
    }
    let is_folder = arguments.output.is_none() || output.is_dir() || output.to_string_lossy().ends_with(['/', '\\']);
    let path = if is_folder { output.join(job.file_name(target.suffix())) } else { output };
    deliver(&path, &job.build(target)?, target == Target::Linux)
}

/// Writes an upload for each target that this machine can link. One that is not installed is left out with a warning.
fn itch(job: &mut Job, folder: &Path) -> Result<()> {
    let host = job.toolchain.host.clone();
    for target in Target::ALL.into_iter().filter(|target| target.builds_on(&host)) {
        if let Err(missing) = target.triple(&job.toolchain) {
            terminal::report(&missing.into_warning());
            continue;
        }
        let bytes = job.build(target)?;
        let (suffix, upload) = match target {
            Target::Web => ("-web.zip", zip(&[Entry { path: "index.html".into(), bytes, executable: false }])?),
            Target::Linux => ("-linux.zip", zip(&[Entry { path: job.file_name(""), bytes, executable: true }])?),
            Target::Windows | Target::Macos => (target.suffix(), bytes),
        };
        deliver(&folder.join(job.file_name(suffix)), &upload, false)?;
        if let (Target::Web, Some((width, height))) = (target, job.details.embed_size()) {
            terminal::print(format!("embed size: {width} x {height}"));
        }
    }
    Ok(())
}

fn deliver(path: &Path, bytes: &[u8], is_program: bool) -> Result<()> {
    write_file(path, bytes)?;
    if is_program && path.is_file() {
        output_of(Command::new("chmod").args(["+x", "--"]).arg(path))?;
    }
    terminal::print(format!("{}: {} bytes", path.display(), grouped(bytes.len())));
    Ok(())
}

impl<'a> Job<'a> {
    fn prepare(arguments: &'a Arguments, project: Project, toolchain: Toolchain) -> Result<Self> {
        let sources = Sources::read(&project)?;
        let workshop = sources.target_folder.join("minipixels-package");
        let folder = workshop.join("games").join(sources.package.name.as_str());
        let lock = || {
            fs::create_dir_all(&folder)?;
            File::create(folder.join("lock")).and_then(|file| file.lock().map(|()| file))
        };
        let _lock = lock().map_err(|error| Diagnostic::io("write", &folder, error))?;
        let (details, import) = contents::import(&project, &sources)?;
        let build_script = sources.custom_build_script(&project)?;
        let (cache, assets) = (workshop.join("cache"), Assets::default());
        Ok(Self { arguments, project, sources, toolchain, details, build_script, folder, cache, import, assets, _lock })
    }

    /// Each way to compress has a folder of its own, so that packaging one target does not make another rebuild.
    fn embed_assets(&mut self, target: Target) -> Result<()> {
        let may_model = target.is_tiny() && !self.arguments.fast;
        let folder = self.folder.join(if may_model { "assets-smallest" } else { "assets" });
        if self.assets.folder != folder {
            self.assets = contents::embed(self.import.as_ref(), folder, &self.cache, may_model)?;
        }
        Ok(())
    }

    fn file_name(&self, suffix: &str) -> String {
        format!("{}{suffix}", self.details.name)
    }

    /// Builds the file and prints its byte report. Fails if it is over its budget.
    fn build(&mut self, target: Target) -> Result<Vec<u8>> {
        let budget = self.arguments.budget.map(|bytes| bytes as usize).or(self.details.budget(target));
        let is_padded = self.arguments.pad && target == Target::Windows;
        if is_padded && budget.is_none() {
            return Err(
                Diagnostic::error("--pad needs a budget").help("add `--budget 47k`, or a budget in the manifest")
            );
        }
        self.embed_assets(target)?;
        let triple = target.triple(&self.toolchain)?;
        terminal::status("Packaging", format!("{} for {target}", self.details.name));
        let mut built = match target {
            Target::Windows => windows::build(self, triple),
            Target::Linux => linux::build(self, triple),
            Target::Macos => macos::build(self, triple),
            Target::Web => web::build(self, triple),
        }?;
        let report = self.print_report(&mut built, target);
        let Some(budget) = budget else { return Ok(built.bytes) };
        let size = built.bytes.len();
        let Some(spare) = budget.checked_sub(size) else {
            let (excess, size, budget) = (grouped(size - budget), grouped(size), grouped(budget));
            return Err(Diagnostic::error(format!("the file is {size} bytes, {excess} over its budget of {budget}"))
                .help(format!("the largest parts are {}", report.largest())));
        };
        terminal::print(format!("note: {} bytes of the budget of {} are left", grouped(spare), grouped(budget)));
        built.bytes.resize(if is_padded { budget } else { size }, 0);
        Ok(built.bytes)
    }

    fn print_report(&self, built: &mut Built, target: Target) -> Report {
        built.parts.extend(self.assets.parts.iter().cloned());
        let report = Report::new(built.program_size, &built.symbols, &self.sources.main.name, &built.parts);
        if self.arguments.functions {
            terminal::print(report::function_table(&built.symbols));
        }
        terminal::print(report.table().trim_end());
        // Elsewhere the window's libraries need std and its formatting, whatever the game does.
        let advice = if target.is_tiny() { report.advice(built.std_reason.as_deref()) } else { Vec::new() };
        for note in advice.iter().chain(&built.notes) {
            terminal::print(format!("note: {note}"));
        }
        report
    }
}
