//! Keeps long clips between runs of a build script, where decoding and compressing one takes seconds.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use minipixels_sound_import::{Form, Imported, Options};

use crate::write_file;

/// One asset's place in the cache. It holds the key, the length in seconds and the stored bytes.
pub struct Entry {
    file: PathBuf,
    key: [u8; 8],
}

impl Entry {
    /// The key changes with the source, its options and the running importer. As in cargo, a file's time stands for
    /// its contents.
    pub fn new(cache: &Path, label: &str, source: &Path, options: &Options) -> Option<Self> {
        let stamp = |path: &Path| fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
        let key = hash((source, stamp(source)?, format!("{options:?}"), stamp(&env::current_exe().ok()?)?));
        Some(Self { file: cache.join(format!("{:016x}.clip", hash(label))), key: key.to_le_bytes() })
    }

    pub fn load(&self) -> Option<Imported> {
        let file = fs::read(&self.file).ok()?;
        let (seconds, bytes) = file.strip_prefix(&self.key)?.split_first_chunk()?;
        Some(Imported { form: Form::CompressedClip, bytes: bytes.to_vec(), seconds: f64::from_le_bytes(*seconds) })
    }

    pub fn save(&self, imported: &Imported) {
        if imported.form == Form::CompressedClip {
            // Failing only means importing it again next time.
            let _ = write_file(&self.file, [&self.key[..], &imported.seconds.to_le_bytes(), &imported.bytes].concat());
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_is_found_until_its_file_or_options_change() {
        let folder = tempfile::tempdir().unwrap();
        let source = folder.path().join("theme.ogg");
        let entry = |options: Options| Entry::new(folder.path(), "theme", &source, &options).unwrap();
        write_file(&source, "first").unwrap();
        entry(Options::default()).save(&Imported { form: Form::CompressedClip, bytes: vec![1, 2], seconds: 9.5 });
        assert_eq!(entry(Options::default()).load().map(|clip| (clip.bytes, clip.seconds)), Some((vec![1, 2], 9.5)));
        assert!(entry(Options { loop_start: Some(1.0), ..Options::default() }).load().is_none());
        write_file(&source, "the second").unwrap();
        assert!(entry(Options::default()).load().is_none());
    }
}
