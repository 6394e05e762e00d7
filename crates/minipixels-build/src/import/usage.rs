//! Which assets and markers a game's sources name.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use minipixels_core::map::source::SPAWNS;

use super::ImportedAsset;
use super::code::Kind;
use crate::{Manifest, extension};

/// The game's sources. Comments count too, which errs on the side of keeping an asset.
#[derive(Default)]
pub struct Usage {
    words: HashSet<String>,
    /// In lower case.
    text: String,
}

impl Usage {
    /// Reads the Rust files in and below the folder of `main`.
    pub fn scan(manifest: &Manifest) -> Self {
        let mut usage = Self::default();
        usage.scan_folder(manifest.main().parent().unwrap_or(manifest.root()));
        usage
    }

    fn scan_folder(&mut self, folder: &Path) {
        for path in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten().map(|it| it.path()) {
            if extension(&path) == "rs" {
                let text = fs::read_to_string(&path).unwrap_or_default();
                self.words
                    .extend(text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(str::to_owned));
                self.text += &text.to_lowercase();
            } else if !path.is_symlink() && !path.ends_with("target") {
                self.scan_folder(&path);
            }
        }
    }

    /// Whether they look for a marker of these kinds, or do not use the levels yet, so that nothing can be told.
    pub fn may_need_marker(&self, kinds: [&str; 2]) -> bool {
        let by_name = kinds.iter().flat_map(|kind| [format!("\"{kind}\""), format!("kind::{kind}")]);
        let mut signs = by_name.chain([format!(".{}()", kinds[0])]);
        // A level of screens starts on the one with the spawn.
        let has_screens = kinds == SPAWNS && self.text.contains("rooms::screens");
        !self.text.contains("levels::") || has_screens || signs.any(|sign| self.text.contains(&sign))
    }

    /// Whether they name the asset, one of its slices, or a lookup that can find it.
    pub fn uses(&self, asset: &ImportedAsset) -> bool {
        asset.definitions.iter().any(|definition| {
            let finds =
                |&(kind, function): &(Kind, &str)| self.words.contains(function) && definition.found_as(kind).is_some();
            self.words.contains(&definition.name) || Kind::LOOKUPS.iter().any(finds)
        })
    }
}
