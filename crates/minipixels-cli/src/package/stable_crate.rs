//! Gives the game's crate the same identity in every folder.
//!
//! Cargo derives it from the paths of the dependencies, and rustc orders some code by it. So while packaging, cargo
//! runs this program in front of rustc, and it replaces that one argument.

use std::env;
use std::process::{Command, ExitCode};

/// Set for cargo, and so for this program when cargo starts it.
const MARKER: &str = "MINIPIXELS_IN_FRONT_OF_RUSTC";
/// Only the game's own crate is compiled with this.
pub(super) const GAME_FLAG: &str = "-Cmetadata=minipixels-game";

pub(super) fn arrange(cargo: &mut Command) {
    if let Ok(program) = env::current_exe() {
        cargo.env("RUSTC_WORKSPACE_WRAPPER", program).env(MARKER, "1");
    }
}

/// Runs rustc, if that is what this program was started for.
pub fn stand_in_for_rustc() -> Option<ExitCode> {
    env::var_os(MARKER)?;
    let mut arguments: Vec<_> = env::args_os().skip(1).collect();
    if arguments.iter().any(|argument| argument == GAME_FLAG) {
        let from_cargo = arguments.iter_mut().filter(|argument| argument.as_encoded_bytes().starts_with(b"metadata="));
        from_cargo.for_each(|argument| *argument = "metadata=".into());
    }
    let (rustc, arguments) = arguments.split_first()?;
    let succeeded = Command::new(rustc).args(arguments).status().is_ok_and(|status| status.success());
    Some(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
