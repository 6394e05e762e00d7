//! `minipixels doctor`: what this machine can do, and what looks wrong in the project.

mod machine;

use std::path::Path;

use clap::Args;
use minipixels_build::{Diagnostic, Import, Result};

use super::validate::validate;
use crate::project::ProjectArgument;
use crate::{engine, terminal};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    project: ProjectArgument,
}

/// The checks so far.
#[derive(Default)]
struct Findings {
    errors: usize,
    warnings: usize,
}

impl Findings {
    /// Prints one line for a check, and its problem with the fix.
    fn check(&mut self, subject: &str, outcome: Result<String>) {
        match outcome {
            Ok(state) => terminal::print(format_args!("ok       {subject}: {state}")),
            Err(problem) => {
                let verdict = if problem.is_warning() { "warning" } else { "error" };
                terminal::print(format_args!("{verdict:8} {subject}"));
                self.report(&problem);
            }
        }
    }

    fn report(&mut self, problem: &Diagnostic) {
        *if problem.is_warning() { &mut self.warnings } else { &mut self.errors } += 1;
        terminal::report(problem);
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let project = arguments.project.locate_if_any()?;
    let mut findings = Findings::default();
    machine::check(&mut findings, project.as_ref().map_or(Path::new("."), |project| &project.root));
    if let Some(project) = project.filter(|project| project.manifest.is_some()) {
        if let Err(mismatch) = engine::check_version(&project) {
            findings.check("engine", Err(mismatch.into_warning()));
        }
        let import = validate(&project);
        let advice = import.as_ref().map(Import::advice).unwrap_or_default();
        findings.check("project", import.map(|import| import.manifest.name));
        advice.iter().for_each(|warning| findings.report(warning));
    }
    let summary =
        format!("{}, {}", terminal::count(findings.errors, "error"), terminal::count(findings.warnings, "warning"));
    if findings.errors > 0 {
        return Err(Diagnostic::error(format!("found {summary}")));
    }
    terminal::print(summary);
    Ok(())
}
