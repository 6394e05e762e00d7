//! A project in a temporary folder.

use std::fs;
use std::path::PathBuf;

use minipixels_build::{CODE_FILE, Files, Import, MANIFEST_NAME, Picture, write_file};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

pub struct Project(TempDir);

impl Project {
    /// `assets` are the elements of the manifest's list.
    pub fn new(assets: &str) -> Self {
        Self::from_manifest(format!(
            "{{\n\"name\": \"game\",\n\"window\": {{ \"width\": 32, \"height\": 18 }},\n\"assets\": [\n{assets}\n]\n}}"
        ))
    }

    pub fn from_manifest(manifest: impl AsRef<[u8]>) -> Self {
        Self(TempDir::new().unwrap()).with(MANIFEST_NAME, manifest)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        write_file(&self.path(name), bytes).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn load(&self) -> (Option<Import>, Files) {
        let mut files = Files::default();
        (Import::load(&mut files, &self.path(MANIFEST_NAME)), files)
    }

    /// The import of a project that has no errors.
    pub fn import(&self) -> Import {
        let (import, files) = self.load();
        import.unwrap_or_else(|| panic!("{}", rendered(&files).join("\n")))
    }

    /// Every error and warning, as the user sees it.
    pub fn messages(&self) -> Vec<String> {
        rendered(&self.load().1)
    }

    /// The only message, which must be an error.
    pub fn error(&self) -> String {
        let (import, files) = self.load();
        let messages = rendered(&files);
        assert!(import.is_none() && messages.len() == 1, "{messages:#?}");
        messages.concat()
    }

    pub fn code(&self) -> String {
        self.import().write(&self.path("out")).unwrap();
        fs::read_to_string(self.path("out").join(CODE_FILE)).unwrap()
    }
}

fn rendered(files: &Files) -> Vec<String> {
    files.diagnostics().iter().map(ToString::to_string).collect()
}

pub fn picture(width: u32, pixels: &[[u8; 4]]) -> Picture {
    Picture { width, height: pixels.len() as u32 / width, rgba: pixels.concat() }
}

pub fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    picture(width, pixels).to_png().unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

/// `bytes` with some of them overwritten.
pub fn damage(mut bytes: Vec<u8>, edits: &[(usize, u8)]) -> Vec<u8> {
    let length = bytes.len();
    edits.iter().for_each(|&(place, byte)| bytes[place % length] = byte);
    bytes
}
