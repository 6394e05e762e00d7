//! The `minipixels` command: thin commands over the importer and cargo.

mod archive;
mod cargo;
mod commands;
mod disk;
mod engine;
mod package;
mod project;
mod sdk;
mod source_tree;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
A first game:
  minipixels new my-game platformer
  cd my-game
  minipixels run --watch
  minipixels package --itch";

/// Create, check, run and package MiniPixels games.
#[derive(Parser)]
#[command(name = "minipixels", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Create a game that runs at once
    New(commands::new::Arguments),
    /// Show the version, and the project's window, assets and levels
    Info(commands::info::Arguments),
    /// List every error in the manifest and the files that it names
    Validate(commands::validate::Arguments),
    /// Check the toolchain, display and sound, and look for likely mistakes in the project
    Doctor(commands::doctor::Arguments),
    /// Write the modules that the build script generates, for reading
    Generate(commands::generate::Arguments),
    /// Write the assets as an MPX1 pack, which a game can open at run time
    Pack(commands::pack::Arguments),
    /// Render one asset through the engine, as a PNG or WAV file
    Preview(commands::preview::Arguments),
    /// Compile the game, and write asset-report.json
    Build(commands::build::Arguments),
    /// Build the game and play it, in a window or headless
    Run(commands::run::Arguments),
    /// Make the one file that a player needs, and say what its bytes are
    Package(package::Arguments),
    /// Replace the game's copy of the engine with this command's
    Upgrade(commands::upgrade::Arguments),
    /// Print a completion script for a shell
    Completions(commands::completions::Arguments),
}

fn main() -> ExitCode {
    if let Some(status) = package::stable_crate::stand_in_for_rustc() {
        return status;
    }
    let result = match Cli::parse().command {
        Command::New(arguments) => commands::new::run(&arguments),
        Command::Info(arguments) => commands::info::run(&arguments),
        Command::Validate(arguments) => commands::validate::run(&arguments),
        Command::Doctor(arguments) => commands::doctor::run(&arguments),
        Command::Generate(arguments) => commands::generate::run(&arguments),
        Command::Pack(arguments) => commands::pack::run(&arguments),
        Command::Preview(arguments) => commands::preview::run(&arguments),
        Command::Build(arguments) => commands::build::run(&arguments),
        Command::Run(arguments) => commands::run::run(&arguments),
        Command::Package(arguments) => package::run(&arguments),
        Command::Upgrade(arguments) => commands::upgrade::run(&arguments),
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
