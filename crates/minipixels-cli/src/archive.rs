//! ZIP files that depend on nothing but their contents.

use std::io::{Cursor, Write};

use minipixels_build::{Diagnostic, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

/// A file in an archive.
pub struct Entry {
    /// With `/` between folders.
    pub path: String,
    pub bytes: Vec<u8>,
    pub executable: bool,
}

/// Deflates the entries, in their order and without dates.
pub fn zip(entries: &[Entry]) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix);
    let write = || -> zip::result::ZipResult<_> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for entry in entries {
            archive.start_file(&entry.path, options.unix_permissions(if entry.executable { 0o755 } else { 0o644 }))?;
            archive.write_all(&entry.bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(|error| Diagnostic::error(format!("cannot make the ZIP file: {error}")))
}
