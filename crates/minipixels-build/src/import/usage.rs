//! Which assets a game's sources name.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::ImportedAsset;
use super::code::Kind;
use crate::{Manifest, extension};

/// Every word in the game's sources. A word in a comment counts too, which errs on the side of keeping an asset.
pub struct Usage(HashSet<String>);

impl Usage {
    /// Reads the Rust files in and below the folder of `main`.
    pub fn scan(manifest: &Manifest) -> Self {
        let mut usage = Self(HashSet::new());
        usage.scan_folder(manifest.main().parent().unwrap_or(manifest.root()));
        usage
    }

    fn scan_folder(&mut self, folder: &Path) {
        for path in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten().map(|it| it.path()) {
            if extension(&path) == "rs" {
                let text = fs::read_to_string(&path).unwrap_or_default();
                self.0.extend(text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(str::to_owned));
            } else if !path.is_symlink() && !path.ends_with("target") {
                self.scan_folder(&path);
            }
        }
    }

    /// Whether they name the asset, one of its slices, or a lookup that can find it.
    pub fn uses(&self, asset: &ImportedAsset) -> bool {
        asset.definitions.iter().any(|definition| {
            let finds =
                |&(kind, function): &(Kind, &str)| self.0.contains(function) && definition.found_as(kind).is_some();
            self.0.contains(&definition.name) || Kind::LOOKUPS.iter().any(finds)
        })
    }
}
