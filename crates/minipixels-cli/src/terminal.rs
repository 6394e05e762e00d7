//! Results go to stdout; progress, warnings and errors to stderr, in colour only on a terminal.
//!
//! A closed pipe is the reader's choice, so failed writes are ignored.

use std::fmt::Display;
use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::ProgressBar;
use minipixels_build::{Diagnostic, Files, Result};

const STATUS_STYLE: Style = AnsiColor::Green.on_default().bold();

/// Names the file that is being imported. It is drawn only on a terminal.
static IMPORTING: LazyLock<ProgressBar> = LazyLock::new(|| {
    let spinner = ProgressBar::new_spinner();
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
});

/// File access that shows its progress until [`conclude`].
pub fn files() -> Files {
    Files::observed(|path| {
        IMPORTING.set_message(format!("Importing {}", path.file_name().unwrap_or_default().display()))
    })
}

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

/// Prints what an import recorded, and gives its result unless there were errors.
pub fn conclude<T>(files: &Files, result: Option<T>) -> Result<T> {
    IMPORTING.finish_and_clear();
    for diagnostic in files.diagnostics() {
        let _ = writeln!(anstream::stderr(), "{}\n", diagnostic.colored());
    }
    let stopped = || Diagnostic::error(format!("stopped after {}", count(files.error_count(), "error")));
    result.filter(|_| !files.has_errors()).ok_or_else(stopped)
}

/// Prints indented rows of a result, in aligned columns.
pub fn print_table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) {
    /// One very long cell does not push its whole column aside.
    const MAX_WIDTH: usize = 48;
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(MAX_WIDTH);
    let widths: [_; COLUMNS] = std::array::from_fn(width);
    for row in rows {
        let line: String = row.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        print(line.trim_end());
    }
}

/// "1 level", "2 levels".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
