//! The one way that importers reach the disk. It remembers what they read, and collects their warnings.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use deunicode::deunicode;

use crate::diagnostic::nearest;
use crate::{Diagnostic, Result, Source};

/// The largest file that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// The most errors, and the most warnings, that are kept.
const MAX_DIAGNOSTICS: usize = 500;
const SAVE_AS_UTF_8: &str = "save the file with the UTF-8 encoding";

/// File access for one import.
#[derive(Debug, Default)]
pub struct Files {
    inputs: BTreeSet<PathBuf>,
    listings: BTreeMap<PathBuf, BTreeSet<String>>,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    on_read: Option<fn(&Path)>,
    /// Where slow imports may keep their results for the next run.
    pub(crate) cache: Option<PathBuf>,
}

impl Files {
    /// File access that calls `on_read` before each file is read, to show progress.
    pub fn observed(on_read: fn(&Path)) -> Self {
        Self { on_read: Some(on_read), ..Self::default() }
    }

    /// Finds the file or folder that the file `referrer` names as `written`, with `/` or `\` between its parts.
    ///
    /// Fails if it is missing or differs in letter case, on every system alike. The error has no place: add one.
    pub(crate) fn resolve(&mut self, referrer: &Path, written: &str) -> Result<PathBuf> {
        let mut path = referrer.parent().unwrap_or(Path::new("")).to_owned();
        for part in Path::new(&written.replace('\\', "/")).components() {
            match part {
                Component::CurDir => {}
                Component::Normal(name) => {
                    self.check_name(&path, &name.to_string_lossy(), written)?;
                    path.push(name);
                }
                _ => path.push(part),
            }
        }
        Ok(path)
    }

    fn check_name(&mut self, folder: &Path, name: &str, written: &str) -> Result<()> {
        let names = self.names_in(folder);
        if names.contains(name) {
            return Ok(());
        }
        if let Some(actual) = names.iter().find(|actual| actual.to_lowercase() == name.to_lowercase()) {
            return Err(Diagnostic::error(format!("`{name}` differs in letter case from `{actual}` on the disk"))
                .help(format!("write `{actual}`, or rename the file: letter case matters on Linux")));
        }
        // Some systems also accept short names and other spellings of accents.
        if folder.join(name).exists() {
            return Ok(());
        }
        let help = match nearest(name, names.iter().map(String::as_str)) {
            // macOS may write an accent as a character of its own, which looks the same.
            Some(near) if !near.is_ascii() && !name.is_ascii() && deunicode(near) == deunicode(name) => {
                format!("the accents of `{near}` on the disk differ, or are encoded otherwise: rename it without them")
            }
            Some(near) => format!("did you mean `{near}`?"),
            None => "paths are relative to the file that names them".to_owned(),
        };
        // Creating the file must start another import.
        self.inputs.insert(folder.join(name));
        Err(Diagnostic::error(format!("cannot find `{written}`")).help(help))
    }

    /// The names in a folder, or none if it cannot be listed. The folder does not become an input.
    pub(crate) fn names_in(&mut self, folder: &Path) -> &BTreeSet<String> {
        self.listings.entry(folder.to_owned()).or_insert_with(|| list(folder).unwrap_or_default())
    }

    /// The names in a folder, sorted. The folder becomes an input.
    pub(crate) fn list(&mut self, folder: &Path) -> Result<BTreeSet<String>> {
        self.inputs.insert(folder.to_owned());
        list(folder).map_err(|error| Diagnostic::io("list", folder, error))
    }

    /// Reads a whole file. Fails if it is unreadable or over 256 MB.
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.inputs.insert(path.to_owned());
        self.on_read.inspect(|on_read| on_read(path));
        let failed = |error| Diagnostic::io("read", path, error);
        let metadata = fs::metadata(path).map_err(failed)?;
        if !metadata.is_file() {
            return Err(Diagnostic::io("read", path, "it is not a file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            let (size, limit) = (metadata.len() >> 20, MAX_FILE_BYTES >> 20);
            return Err(Diagnostic::error(format!("the file is {size} MB, over the limit of {limit} MB"))
                .in_file(path)
                .help("split it, or save it in a compressed format"));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)).map_err(failed)?;
        Ok(bytes)
    }

    /// Reads UTF-8 text, or UTF-16 with a byte order mark. Fails at the first character that is neither.
    pub(crate) fn read_text(&mut self, path: &Path) -> Result<Source> {
        let bytes = self.read(path)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Source::new(path, text);
        // UTF-16 without its mark is often valid UTF-8, with a zero for every other byte.
        if let Some(at) = source.text().find('\0') {
            let error = source.error(at..at, "this is not UTF-8 text: it may be UTF-16 without a byte order mark");
            return Err(error.help(SAVE_AS_UTF_8));
        }
        if malformed {
            let at = source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(source.error(at..at, "this is not UTF-8 text").help(SAVE_AS_UTF_8));
        }
        Ok(source)
    }

    /// Records a warning.
    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        self.report(warning.into_warning());
    }

    /// Records an error or a warning, so that the import can go on and find the others.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        let count = if diagnostic.is_warning() { &mut self.warnings } else { &mut self.errors };
        *count += 1;
        if *count <= MAX_DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        } else if *count == MAX_DIAGNOSTICS + 1 {
            self.diagnostics.push(Diagnostic::warning("there are more messages, which are not shown"));
        }
    }

    /// How many errors were recorded.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether any error was recorded.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The value of `result`, or `None` after recording its error.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    /// Every recorded error and warning, in order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Every file and folder whose change calls for another import, sorted. Some may not exist.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(PathBuf::as_path)
    }
}

fn list(folder: &Path) -> std::io::Result<BTreeSet<String>> {
    let entries = fs::read_dir(Path::new(".").join(folder))?;
    entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}

/// The same for every way of naming one file.
pub fn identity(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A path's extension in lower case, empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
