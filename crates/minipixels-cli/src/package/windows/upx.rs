//! `--upx`: packing the executable itself.

use std::path::Path;
use std::process::Command;

use minipixels_build::{Result, write_file};

use crate::disk::read;
use crate::package::Built;
use crate::package::report::grouped;
use crate::package::toolchain::output_of;

/// LZMA packs better, but its unpacker is 2 KB larger.
const METHODS: [&[&str]; 5] = [&["--nrv2b"], &["--nrv2d"], &["--nrv2e"], &["--lzma"], LZMA_FOR_CODE];
/// x64 code is not aligned, so a byte's position says nothing about it.
const LZMA_FOR_CODE: &[&str] = &["--lzma", "--crp-lzma-pb=0"];

/// Tries each of UPX's methods and keeps the smallest file, which may be the plain one.
pub fn pack(built: &mut Built, folder: &Path) -> Result<()> {
    output_of(Command::new("upx").arg("--version"))
        .map_err(|error| error.help("install UPX from https://upx.github.io, or leave out --upx"))?;
    let (plain, file) = (built.bytes.clone(), folder.join("upx.exe"));
    for method in METHODS {
        write_file(&file, &plain)?;
        match output_of(Command::new("upx").args(["--best", "--all-filters"]).args(method).arg(&file)) {
            Err(error) if !error.message().contains("NotCompressible") => return Err(error),
            _ => built.bytes = std::cmp::min_by_key(std::mem::take(&mut built.bytes), read(&file)?, Vec::len),
        }
    }
    let (before, after) = (grouped(plain.len()), grouped(built.bytes.len()));
    built.notes.push(format!("UPX took {before} bytes to {after}; some antivirus programs distrust packed files"));
    Ok(())
}
