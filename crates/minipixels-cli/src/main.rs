//! The `minipixels` command: thin commands over the importer and cargo.

mod archive;
mod commands;
mod package;
mod project;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Create, check, run and package MiniPixels games.
#[derive(Parser)]
#[command(name = "minipixels", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile the game, and write asset-report.json
    Build(commands::build::Arguments),
    /// Make the one file that a player needs, and say what its bytes are
    Package(package::Arguments),
    /// Print a completion script for a shell
    Completions(commands::completions::Arguments),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Build(arguments) => commands::build::run(&arguments),
        Command::Package(arguments) => package::run(&arguments),
        Command::Completions(arguments) => commands::completions::run(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::report(&error);
            ExitCode::FAILURE
        }
    }
}
