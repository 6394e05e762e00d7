//! One .exe, linked by Rust's own linker, with no SDK and no C runtime.

mod data;
mod imports;
mod objects;
mod resources;
mod tables;
mod upx;

use std::path::{Path, PathBuf};

use minipixels_build::{Diagnostic, Result, write_file};

use self::imports::Imports;
use self::tables::{Layout, Tables};
use super::compile::{Compiled, Recipe, compile};
use super::report::{Part, Symbol};
use super::toolchain::output_of;
use super::{Built, Job};
use crate::disk::read;

const SIZE_FLAGS: &[&str] = &[
    "-Crelocation-model=static",
    // Constants that are moved out of loops take registers that Windows makes every function save and restore.
    "-Cllvm-args=-disable-machine-licm",
    // The first copies work into several branches, and the second computes conditions that a short jump can skip.
    "-Cllvm-args=-enable-pre=0",
    "-Cllvm-args=-x86-br-merging-base-cost=-1",
    // A call costs more bytes on Windows than the optimiser reckons with.
    "-Cllvm-args=-inline-threshold=15",
];

const LINKER_FLAGS: &[&str] = &[
    "/machine:x64",
    "/subsystem:windows",
    "/entry:minipixels_start",
    "/nodefaultlib",
    "/manifest:no",
    "/timestamp:0",
    "/demangle:no",
    "/opt:ref,icf",
    // As large as a main thread's on Linux and macOS. Only what is used takes memory.
    "/stack:8388608",
    // Every section is padded to 512 bytes, so there are just two: what never changes, and what does.
    "/fixed",
    // Below 2 GB, an address takes fewer bytes.
    "/base:0x400000",
    "/merge:.rdata=.text",
];

pub fn build(job: &Job, triple: &str) -> Result<Built> {
    let final_flags = if job.arguments.fast { &[] } else { SIZE_FLAGS };
    let compiled = compile(job, &Recipe { triple, crate_type: "staticlib", final_flags, ..Recipe::default() })?;
    let broken = |error: object::Error| Diagnostic::io("link", &compiled.file, error);
    let (mut archive, library) = (read(&compiled.file)?, job.folder.join("game.lib"));
    objects::slim(&mut archive).map_err(broken)?;
    write_file(&library, archive)?;
    let libraries = [vec![library], native_libraries(&compiled)].concat();

    let mut tables = Tables { resources: resources::directory(&job.details)?, imports: None, spare: 0..0 };
    let mut built = link(job, &tables, &libraries)?;
    // Only linking tells which functions are imported, and then where the code ends. With std the saving would not be noticed.
    if compiled.std_reason.is_none() {
        tables.imports = Imports::of(&built.bytes).map_err(broken)?;
        tables.spare = tables::padding_after_code(&link(job, &tables, &libraries)?.bytes).map_err(broken)?;
        built = link(job, &tables, &libraries)?;
    }
    tables.insert(&mut built.bytes).map_err(broken)?;
    if compiled.std_reason.is_none() {
        tables::pack_data(&tables, &mut built.bytes, job.assets.are_modelled).map_err(broken)?;
        built.program_size = built.bytes.len();
    }

    let Layout { data, import_offset, spilled } = tables.layout(0);
    built.parts.push(Part { name: "icon, version and manifest".into(), size: import_offset });
    built.parts.push(Part { name: "imports".into(), size: data.len() - import_offset + spilled.len() });
    built.std_reason = compiled.std_reason;
    if job.arguments.upx {
        upx::pack(&mut built, &job.folder)?;
    }
    Ok(built)
}

fn link(job: &Job, tables: &Tables, libraries: &[PathBuf]) -> Result<Built> {
    let [placeholder, map, executable] = ["tables.obj", "game.map", "game.exe"].map(|name| job.folder.join(name));
    write_file(&placeholder, tables.placeholder())?;
    let mut linker = job.toolchain.tool("rust-lld");
    linker.args(["-flavor", "link"]).args(LINKER_FLAGS).arg(placeholder).args(libraries);
    linker.arg(data::decoder_flag(job.assets.are_modelled));
    linker.arg(format!("/lldmap:{}", map.display())).arg(format!("/out:{}", executable.display()));
    output_of(&mut linker).map_err(explain_link_failure)?;
    Ok(Built::new(read(&executable)?, functions(&String::from_utf8_lossy(&read(&map)?))))
}

fn native_libraries(compiled: &Compiled) -> Vec<PathBuf> {
    let files = compiled.library_folders.iter().flat_map(|folder| Path::read_dir(folder)).flatten().flatten();
    let mut libraries: Vec<_> = files.map(|file| file.path()).collect();
    libraries.retain(|path| minipixels_build::extension(path) == "lib");
    libraries.sort();
    libraries
}

fn explain_link_failure(error: Diagnostic) -> Diagnostic {
    if error.message().contains("undefined symbol: minipixels_main") {
        Diagnostic::error("the game has no entry point").help("replace `fn main` with `minipixels::main!(game)`")
    } else {
        error.help("a packaged game has no C runtime; replace a crate that contains C code with one in pure Rust")
    }
}

/// Reads the linker's map: lines of address, size and alignment, where each piece is followed by its symbol.
fn functions(map: &str) -> Vec<Symbol> {
    let rows: Vec<Vec<&str>> = map.lines().map(|line| line.split_whitespace().collect()).collect();
    let function = |[piece, symbol]: &[Vec<&str>; 2]| match (&piece[..], &symbol[..]) {
        ([_, size, .., section], [_, _, "0", name]) if section.contains(":(.text") => {
            Some(Symbol { name: (*name).into(), size: usize::from_str_radix(size, 16).ok()? })
        }
        _ => None,
    };
    rows.array_windows().filter_map(function).collect()
}
