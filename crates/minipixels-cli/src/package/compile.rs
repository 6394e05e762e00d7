//! Compiling the game for one target, without std if it can do without.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::Message;
use cargo_metadata::diagnostic::{Diagnostic as CompilerMessage, DiagnosticLevel};
use indicatif::ProgressBar;
use minipixels_build::{Diagnostic, Result};

use super::wrapper::{self, PROFILE, Variant};
use super::{Job, stable_crate};
use crate::cargo::{self, ENGINE};

/// What a target asks of the compiler.
#[derive(Default)]
pub struct Recipe<'a> {
    pub triple: &'a str,
    /// What `main.rs` becomes: `bin`, `staticlib` or `cdylib`.
    pub crate_type: &'a str,
    /// Flags for every crate.
    pub rustflags: &'a [&'a str],
    /// Flags for the game's crate, and so for link-time optimisation and the linker.
    pub final_flags: &'a [&'a str],
    /// More of those, for a game with std.
    pub std_flags: &'a [String],
}

/// A game that compiled.
#[derive(Default)]
pub struct Compiled {
    pub file: PathBuf,
    /// Why the game cannot do without std.
    pub std_reason: Option<String>,
    /// Where the build scripts of dependencies said that their native libraries are.
    pub library_folders: Vec<PathBuf>,
}

/// The outcome of one run of cargo.
#[derive(Default)]
struct Attempt {
    compiled: Compiled,
    engine_has_std: bool,
    errors: Vec<CompilerMessage>,
    /// What cargo itself said, if it failed.
    failure: Option<String>,
}

/// Compiles the game. On failure the compiler's messages have been printed.
pub fn compile(job: &Job, recipe: &Recipe) -> Result<Compiled> {
    // Only the compiler knows whether anything in the game needs std.
    let bare = attempt(job, recipe, false)?;
    let needs_std = if bare.failure.is_some() { !bare.errors.is_empty() } else { bare.engine_has_std };
    if !needs_std {
        return bare.finish();
    }
    let std_reason = Some(explain_std(bare.errors.first(), &job.sources.main.name));
    Ok(Compiled { std_reason, ..attempt(job, recipe, true)?.finish()? })
}

impl Attempt {
    fn finish(self) -> Result<Compiled> {
        let Some(failure) = self.failure else { return Ok(self.compiled) };
        let messages: String = self.errors.into_iter().filter_map(|error| error.rendered).collect();
        let _ = write!(anstream::stderr(), "{messages}{failure}");
        Err(cargo::failure())
    }
}

/// Puts into words the error that a game gave without std.
fn explain_std(error: Option<&CompilerMessage>, game: &str) -> String {
    let Some(error) = error else { return format!("a dependency turns on the default features of `{ENGINE}`") };
    let mut notes = error.children.iter().map(|note| note.message.as_str());
    let culprit = notes.find_map(|note| note.split_once("`std` (which `")?.1.split_once('`')).map(|(name, _)| name);
    match (culprit, error.spans.first()) {
        (Some(name), _) if name == game.replace('-', "_") => "main.rs is not `#![no_std]`".into(),
        (Some(name), _) => format!("the crate `{name}` needs it"),
        (None, Some(place)) => format!("without it, {}:{} fails: {}", place.file_name, place.line_start, error.message),
        (None, None) => format!("without it, {}", error.message),
    }
}

fn attempt(job: &Job, recipe: &Recipe, with_std: bool) -> Result<Attempt> {
    let features = [("packaged", true), ("std", with_std), ("print", job.arguments.keep_prints)];
    let variant = Variant {
        crate_type: recipe.crate_type,
        engine_features: features.into_iter().filter_map(|(name, is_on)| is_on.then_some(name)).collect(),
        import_library: with_std && recipe.triple.contains("windows"),
        for_speed: job.arguments.fast,
    };
    let folder = job.folder.join(format!("{}{}", recipe.triple, if with_std { "-std" } else { "" }));
    wrapper::write(&job.sources, &variant, &folder)?;
    let log = folder.join("cargo.log");
    let log_file = std::fs::File::create(&log).map_err(|error| Diagnostic::io("write", &log, error))?;
    let mut command = command(job, recipe, &folder, with_std)?;

    let spinner = if std::io::stderr().is_terminal() { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
    spinner.enable_steady_tick(std::time::Duration::from_millis(100));
    let mut attempt = Attempt::default();
    let succeeded = cargo::follow(command.stderr(log_file), |message| attempt.note(message, &spinner));
    spinner.finish_and_clear();
    if !succeeded? {
        attempt.failure = Some(std::fs::read_to_string(&log).unwrap_or_default());
    }
    Ok(attempt)
}

impl Attempt {
    fn note(&mut self, message: Message, spinner: &ProgressBar) {
        match message {
            Message::CompilerArtifact(artifact) if artifact.target.is_example() => {
                self.compiled.file = artifact.filenames.into_iter().next().unwrap_or_default().into();
            }
            Message::CompilerArtifact(artifact) => {
                self.engine_has_std |= artifact.target.name == ENGINE && artifact.features.contains(&"std".into());
                spinner.set_message(format!("compiled {}", artifact.target.name));
            }
            Message::BuildScriptExecuted(script) => {
                let folders = script.linked_paths.iter().map(|path| path.as_str().trim_start_matches("native="));
                self.compiled.library_folders.extend(folders.map(PathBuf::from));
            }
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                self.errors.push(said.message);
            }
            _ => {}
        }
    }
}

fn command(job: &Job, recipe: &Recipe, wrapper: &Path, with_std: bool) -> Result<Command> {
    let sources = &job.sources;
    let mut rustflags: Vec<String> = recipe.rustflags.iter().map(|&flag| flag.into()).collect();
    rustflags.extend(shared_remaps(job));
    let mut cargo = cargo::command(&job.project, "rustc")?;
    cargo
        .args(["--quiet", "--message-format=json-diagnostic-rendered-ansi", "--profile", PROFILE])
        .args(["--example", &sources.main.name, "--target", recipe.triple])
        .args([OsString::from("--manifest-path"), wrapper.join("Cargo.toml").into()])
        .args([OsString::from("--target-dir"), sources.target_folder.clone().into()])
        .arg(format!("--config=target.{}.rustflags={}", recipe.triple, toml::Value::from(rustflags)))
        .arg("--")
        .args(recipe.final_flags)
        .args(if with_std { recipe.std_flags } else { &[] })
        .arg(stable_crate::GAME_FLAG)
        .args([remap(sources.root(), ""), remap(&sources.target_folder, "target")])
        // Either would replace the flags above.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env("MINIPIXELS_PROJECT", sources.root())
        .env("MINIPIXELS_ASSETS", &job.assets.folder)
        .envs(job.build_script.iter().map(|script| ("MINIPIXELS_BUILD_SCRIPT", script)));
    stable_crate::arrange(&mut cargo);
    Ok(cargo)
}

/// Takes the author's folders out of the source paths that panics name. The last match wins.
///
/// The game's own folder is among them only if it must be, since with equal flags games share compiled crates.
fn shared_remaps(job: &Job) -> Vec<String> {
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    let cargo_home =
        std::env::var_os("CARGO_HOME").map(PathBuf::from).or(home.as_ref().map(|home| home.join(".cargo")));
    let mut remaps: Vec<String> = home.iter().map(|home| remap(home, "")).collect();
    let library = format!("/rustc/{}", job.toolchain.commit);
    remaps.push(remap(&job.toolchain.sysroot.join("lib/rustlib/src/rust"), &library));
    let registries = cargo_home.iter().flat_map(|home| home.join("registry/src").read_dir()).flatten().flatten();
    let mut folders: Vec<PathBuf> = registries.map(|registry| registry.path()).collect();
    folders.extend(cargo_home.map(|home| home.join("git/checkouts")));
    folders
        .extend(job.sources.dependencies().filter_map(|dependency| Some(dependency.path.as_ref()?.parent()?.into())));
    folders.extend(job.sources.library().map(|_| job.sources.root().to_owned()));
    folders.sort();
    folders.dedup();
    remaps.extend(folders.iter().map(|folder| remap(folder, "")));
    remaps.push(remap(&job.sources.target_folder, "target"));
    remaps
}

fn remap(folder: &Path, name: &str) -> String {
    format!("--remap-path-prefix={}={name}", folder.display())
}
