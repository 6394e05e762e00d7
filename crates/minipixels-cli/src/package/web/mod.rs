//! One HTML file that holds the game's wasm and the script that runs it.

mod module;
mod page;
mod std_prints;

use minipixels_build::{Diagnostic, Result};

use self::module::Module;
use super::compile::{Recipe, compile};
use super::report::{Part, grouped};
use super::{Built, Job, icon};
use crate::disk::read;

const ICON_SIDE: u32 = 32;
/// The messages with which std panics in a browser, and what to tell the author instead.
const MISSING_FROM_STD: [(&str, &str); 2] = [
    ("time not implemented on this platform", "std's clock (`Instant`, `SystemTime`); use `cx.time()`"),
    ("failed to spawn thread", "`std::thread::spawn`; spread the work over ticks"),
];

pub fn build(job: &Job, triple: &str) -> Result<Built> {
    let std_flags = if job.arguments.keep_prints { std_prints::flags(job, triple)? } else { Vec::new() };
    let recipe = Recipe {
        triple,
        crate_type: "cdylib",
        rustflags: &["-Ctarget-feature=+simd128"],
        // A function that nothing defines becomes an import, so that `check_imports` can say who wants it.
        final_flags: &["-Clink-arg=--compress-relocations", "-Clink-arg=--import-undefined"],
        std_flags: &std_flags,
    };
    let compiled = compile(job, &recipe)?;
    let wasm = read(&compiled.file)?;
    let module = Module::parse(&wasm).map_err(|error| Diagnostic::io("read", &compiled.file, error))?;
    module.check_imports()?;

    let icon = job.details.icon.as_ref().map(|picture| icon::png(picture, ICON_SIDE)).transpose()?;
    let script = page::script();
    let bytes = page::html(&job.details.title, icon.as_deref(), &script, &module.stripped).into_bytes();
    let program_size = script.len() + module.stripped.len();
    let mut notes = vec![format!("these {} bytes are deflated, and put in the page as base64", grouped(program_size))];
    let text = String::from_utf8_lossy(if compiled.std_reason.is_some() { &module.stripped } else { &[] });
    for (_, advice) in MISSING_FROM_STD.iter().filter(|(message, _)| text.contains(message)) {
        notes.push(format!("in a browser the game stops if it reaches {advice}"));
    }
    let parts = vec![Part { name: "engine: the page's script".into(), size: script.len() }];
    Ok(Built { bytes, program_size, symbols: module.symbols(), parts, std_reason: compiled.std_reason, notes })
}
