//! `--keep-prints` for a game with std, whose printing goes nowhere in a browser.
//!
//! No macro from a prelude can replace std's, so the linker sends std's two printing functions to the page instead.

use std::path::Path;

use minipixels_build::{Diagnostic, Result, extension, write_file};
use object::read::archive::ArchiveFile;

use crate::disk::read;
use crate::package::report::demangle;
use crate::package::toolchain::output_of;
use crate::package::{Job, Toolchain};

/// What `print!`, `eprint!`, their forms with a line break, and `dbg!` call.
const PRINTERS: [&str; 2] = ["std::io::stdio::_print", "std::io::stdio::_eprint"];

/// Compiles the replacements, and returns the flags that link them.
pub fn flags(job: &Job, triple: &str) -> Result<Vec<String>> {
    let symbols = printer_symbols(&job.toolchain.libraries(triple))?;
    let mut code = include_str!("std_prints.rs.in").to_owned();
    for (index, symbol) in symbols.iter().enumerate() {
        code += &format!("#[unsafe(export_name = \"__wrap_{symbol}\")]\n");
        code += &format!("fn print_{index}(text: Arguments) {{ to_console(text) }}\n");
    }
    let [source, object] = ["std_prints.rs", "std_prints.o"].map(|name| job.folder.join(name));
    write_file(&source, code)?;
    let mut rustc = Toolchain::rustc(&job.project.root);
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=obj", "-O", "--target", triple]);
    output_of(rustc.arg(&source).arg("-o").arg(&object))?;
    // Optimising std together with the game would join the calls before the linker sees them.
    let mut flags = vec!["-Clto=off".to_owned(), format!("-Clink-arg={}", object.display())];
    flags.extend(symbols.iter().map(|symbol| format!("-Clink-arg=--wrap={symbol}")));
    Ok(flags)
}

/// The mangled names of [`PRINTERS`], which differ with each release of Rust.
fn printer_symbols(libraries: &Path) -> Result<Vec<String>> {
    let mut paths = libraries.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_std = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"libstd-"));
    let path = paths.find(|path| is_std(path) && extension(path) == "rlib");
    let path = path.ok_or_else(|| Diagnostic::io("find std in", libraries, "it has no such library"))?;
    let library = read(&path)?;
    let symbols = ArchiveFile::parse(&*library).and_then(|archive| archive.symbols());
    let symbols = symbols.map_err(|error| Diagnostic::io("read", &path, error))?.into_iter().flatten().flatten();
    let names = symbols.map(|symbol| String::from_utf8_lossy(symbol.name()).into_owned());
    Ok(names.filter(|name| PRINTERS.contains(&demangle(name).as_str())).collect())
}
