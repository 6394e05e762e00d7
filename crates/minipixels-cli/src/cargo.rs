//! Running cargo in a project.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use cargo_metadata::{Artifact, Message};
use clap::Args;
use minipixels_build::{Diagnostic, Result};

use crate::project::{CARGO_MANIFEST_NAME, Project};

/// The crate that a game imports.
pub const ENGINE: &str = "minipixels";

/// The `--release` flag.
#[derive(Args, Clone, Copy)]
pub struct Profile {
    /// Optimise the game
    #[arg(long)]
    release: bool,
}

impl Profile {
    /// As cargo calls its folder.
    pub fn name(self) -> &'static str {
        if self.release { "release" } else { "debug" }
    }
}

/// A game that was compiled for this machine.
pub struct Program {
    pub executable: PathBuf,
    pub engine_features: Vec<String>,
}

/// A cargo command that runs in the project's folder. Fails if the project has no `Cargo.toml`.
pub fn command(project: &Project, subcommand: &str) -> Result<Command> {
    if !project.root.join(CARGO_MANIFEST_NAME).is_file() {
        return Err(Diagnostic::error(format!("there is no {CARGO_MANIFEST_NAME} in {}", project.root.display()))
            .help("create a project with `minipixels new PATH`, and move the manifest and assets into it"));
    }
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(&project.root).arg(subcommand);
    Ok(command)
}

/// Runs a command that prints JSON to its end, passing on each message. Returns whether it succeeded.
pub fn follow(command: &mut Command, on_message: impl FnMut(Message)) -> Result<bool> {
    let failed =
        |error| Diagnostic::error(format!("cannot run cargo: {error}")).help("install Rust from https://rustup.rs");
    let mut cargo = command.stdout(Stdio::piped()).spawn().map_err(failed)?;
    let messages = cargo.stdout.take().into_iter().flat_map(|pipe| Message::parse_stream(BufReader::new(pipe)));
    messages.map_while(|message| message.ok()).for_each(on_message);
    Ok(cargo.wait().map_err(failed)?.success())
}

/// The error for a cargo whose own messages have been printed.
pub fn failure() -> Diagnostic {
    Diagnostic::error("cargo failed; its message is above")
}

/// Runs `cargo build`, with its output on this terminal, and returns all that it made or found fresh.
pub fn artifacts(project: &Project, release: bool) -> Result<Vec<Artifact>> {
    let (mut build, mut artifacts) = (command(project, "build")?, Vec::new());
    build.args(["--bins", "--message-format=json-render-diagnostics"]).args(release.then_some("--release"));
    let succeeded = follow(&mut build, |message| {
        if let Message::CompilerArtifact(artifact) = message {
            artifacts.push(artifact);
        }
    })?;
    if succeeded { Ok(artifacts) } else { Err(failure()) }
}

/// Compiles the game for this machine.
pub fn build(project: &Project, profile: Profile) -> Result<Program> {
    let (mut programs, libraries): (Vec<_>, Vec<_>) =
        artifacts(project, profile.release)?.into_iter().partition(|artifact| artifact.target.is_bin());
    if programs.len() > 1 {
        let main = project.root.join("src/main.rs").canonicalize().ok();
        programs.retain(|program| program.target.src_path.canonicalize().ok() == main);
    }
    let executable = programs.pop().and_then(|program| program.executable).ok_or_else(|| {
        Diagnostic::error(format!("{} does not hold one game", project.root.display()))
            .help("name the folder of a game, which has its `src/main.rs`")
    })?;
    let engines = libraries.into_iter().filter(|library| library.target.name == ENGINE);
    Ok(Program { executable: executable.into(), engine_features: engines.flat_map(|engine| engine.features).collect() })
}
