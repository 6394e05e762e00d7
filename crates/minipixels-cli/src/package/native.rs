//! What Linux and macOS share: an ordinary executable, measured and then stripped.

use minipixels_build::{Diagnostic, Result};
use object::{Object, ObjectSymbol, SymbolKind};

use super::compile::{Recipe, compile};
use super::report::Symbol;
use super::toolchain::output_of;
use super::{Built, Job};
use crate::disk::read;

pub fn executable(job: &Job, triple: &str, final_flags: &[&str]) -> Result<Built> {
    let compiled = compile(job, &Recipe { triple, crate_type: "bin", final_flags, ..Recipe::default() })?;
    let symbols = functions(&read(&compiled.file)?).map_err(|error| Diagnostic::io("read", &compiled.file, error))?;
    let stripped = job.folder.join("stripped");
    output_of(job.toolchain.tool("rust-objcopy").arg("--strip-all").args([&compiled.file, &stripped]))?;
    Ok(Built::new(read(&stripped)?, symbols))
}

/// Each function reaches to the next one, since Mach-O keeps no sizes.
fn functions(executable: &[u8]) -> object::Result<Vec<Symbol>> {
    let file = object::File::parse(executable)?;
    let mut code: Vec<_> = file.symbols().filter(|s| s.kind() == SymbolKind::Text && s.is_definition()).collect();
    code.sort_by_key(ObjectSymbol::address);
    let measure = |[symbol, next]: &[object::Symbol; 2]| {
        Ok(Symbol { name: symbol.name()?.into(), size: (next.address() - symbol.address()) as usize })
    };
    code.array_windows().map(measure).collect()
}
