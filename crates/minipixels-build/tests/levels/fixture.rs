//! A folder of level files with one small tileset.

use std::path::PathBuf;

use minipixels_build::{Diagnostic, Files, LevelPreview, LevelSet, Picture};
use minipixels_core::map::{Level, Levels};
use minipixels_core::math::IRect;
use tempfile::TempDir;

/// Tiles of 4 x 4 pixels from `tiles.png`, in 4 columns and 2 rows.
pub const TILESET: &str =
    r#"<tileset firstgid="1" name="tiles" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>"#;

pub struct Fixture(TempDir);

impl Fixture {
    /// In `tiles.png`, a pixel's red is its x and its green is its y.
    pub fn new() -> Self {
        let fixture = Self(TempDir::new().unwrap());
        fixture.write("tiles.png", gradient(16, 8).to_png().unwrap());
        fixture
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let fixture = Self::new();
        fixture.write(name, contents);
        fixture
    }

    /// A fixture with `map.tmx`, whose cells are 4 x 4 pixels.
    pub fn tmx(attributes: &str, body: &str) -> Self {
        Self::with("map.tmx", tmx(attributes, body))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Imports files as a manifest's `levels.path`.
    pub fn import(&self, names: &[&str]) -> (LevelSet, Vec<Diagnostic>) {
        let mut files = Files::default();
        let set = LevelSet::import(&mut files, &names.iter().map(|name| self.path(name)).collect::<Vec<_>>(), None);
        (set, files.diagnostics().to_vec())
    }

    /// The levels of a file that has no errors or warnings.
    pub fn set(&self, name: &str) -> LevelSet {
        let (set, diagnostics) = self.import(&[name]);
        assert_eq!(shown(&diagnostics), "");
        set
    }

    pub fn levels(&self, name: &str) -> &'static Levels {
        self.set(name).into_runtime()
    }

    pub fn level(&self, name: &str) -> Level {
        self.levels(name).get(0).unwrap()
    }

    pub fn draw(&self, name: &str, region: Option<IRect>) -> Picture {
        self.set(name).preview(LevelPreview { level: 0, region, tiles_only: true }).unwrap()
    }

    /// The errors and warnings of a file that stands alone, as the user sees them.
    pub fn messages(&self, name: &str) -> String {
        let mut files = Files::default();
        LevelSet::import_alone(&mut files, &self.path(name));
        shown(files.diagnostics())
    }

    #[track_caller]
    pub fn assert_says(&self, name: &str, parts: &[&str]) {
        assert_contains(&self.messages(name), parts);
    }
}

#[track_caller]
pub fn assert_contains(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

pub fn shown(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
}

pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" tilewidth="4" tileheight="4" {attributes}>{body}</map>"#
    )
}

pub fn csv_layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

pub fn gradient(width: u32, height: u32) -> Picture {
    let rgba = (0..height).flat_map(|y| (0..width).flat_map(move |x| [x as u8, y as u8, 200, 255])).collect();
    Picture { width, height, rgba }
}

pub fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 4] {
    picture.pixels()[(y * picture.width + x) as usize]
}

/// Which pixel of a gradient is drawn at a place.
pub fn source_at(picture: &Picture, x: u32, y: u32) -> Option<(u8, u8)> {
    let [red, green, _, alpha] = pixel(picture, x, y);
    (alpha > 0).then_some((red, green))
}
