//! Reading and naming whole files.

use std::fs;
use std::path::Path;

use minipixels_build::{Diagnostic, Result};
use sha2::{Digest, Sha256};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| Diagnostic::io("read", path, error))
}

pub fn read_toml(path: &Path) -> Result<toml::Table> {
    toml::from_slice(&read(path)?).map_err(|error| Diagnostic::io("read", path, error))
}

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
