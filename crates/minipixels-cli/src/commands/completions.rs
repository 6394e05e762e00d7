//! `minipixels completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use minipixels_build::Result;

use crate::{Cli, terminal};

#[derive(Args)]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "minipixels", &mut script);
    terminal::print(String::from_utf8_lossy(&script));
    Ok(())
}
