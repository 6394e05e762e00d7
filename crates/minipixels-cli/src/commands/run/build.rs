//! Compiling the game for this machine.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::Stdio;

use cargo_metadata::{Artifact, Message};
use minipixels_build::{Diagnostic, Result};

use crate::project::{Project, cargo_is_missing, cargo_outcome};

const ENGINE: &str = "minipixels";
/// The engine's feature that reads the options of `run`.
const FEATURE: &str = "dev";

/// Builds the game, with cargo's output on this terminal, and returns its executable.
pub fn executable(project: &Project, release: bool) -> Result<PathBuf> {
    let mut command = project.cargo("build")?;
    command.args(["--bins", "--message-format=json-render-diagnostics"]).args(release.then_some("--release"));
    let mut cargo = command.stdout(Stdio::piped()).spawn().map_err(cargo_is_missing)?;
    let messages = cargo.stdout.take().into_iter().flat_map(|pipe| Message::parse_stream(BufReader::new(pipe)));
    let artifacts: Vec<Artifact> = messages
        .map_while(|message| message.ok())
        .filter_map(|message| if let Message::CompilerArtifact(artifact) = message { Some(artifact) } else { None })
        .collect();
    cargo_outcome(cargo.wait().map_err(cargo_is_missing)?)?;

    let can_run = |artifact: &Artifact| artifact.target.name == ENGINE && artifact.features.contains(&FEATURE.into());
    if !artifacts.iter().any(can_run) {
        return Err(Diagnostic::error(format!("the game does not use the `{FEATURE}` feature of `{ENGINE}`"))
            .in_file(&project.root.join("Cargo.toml"))
            .help(format!("depend on `{ENGINE}` with its default features; packaging turns them off by itself")));
    }
    let mut programs: Vec<Artifact> = artifacts.into_iter().filter(|artifact| artifact.target.is_bin()).collect();
    if programs.len() > 1 {
        let main = project.root.join("src/main.rs").canonicalize().ok();
        programs.retain(|program| program.target.src_path.canonicalize().ok() == main);
    }
    programs.pop().and_then(|program| program.executable).map(PathBuf::from).ok_or_else(|| {
        Diagnostic::error(format!("{} does not hold one game", project.root.display()))
            .help("name the folder of a game, which has its `src/main.rs`")
    })
}
