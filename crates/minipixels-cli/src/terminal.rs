//! Results go to stdout; progress, warnings and errors to stderr, in colour only on a terminal.
//!
//! A closed pipe is the reader's choice, so failed writes are ignored.

use std::fmt::Display;
use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};
use minipixels_build::Diagnostic;

const STATUS_STYLE: Style = AnsiColor::Green.on_default().bold();

/// Prints one line of a command's result.
pub fn print(line: impl Display) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

/// Says what is under way, aligned with cargo's own lines.
pub fn status(verb: &str, subject: impl Display) {
    let _ = writeln!(anstream::stderr(), "{STATUS_STYLE}{verb:>12}{STATUS_STYLE:#} {subject}");
}

/// Prints an error or a warning.
pub fn report(diagnostic: &Diagnostic) {
    let _ = writeln!(anstream::stderr(), "{}", diagnostic.colored());
}
