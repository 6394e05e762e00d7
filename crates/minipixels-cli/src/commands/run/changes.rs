//! Noticing that a file of the game has changed.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use minipixels_build::{Diagnostic, Result};
use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::source_tree::OUTPUT_FOLDERS;

/// An editor saves in several steps. A build starts once they have stopped for this long, or have gone on for ten times it.
const QUIET: Duration = Duration::from_millis(25);

pub struct Changes {
    root: PathBuf,
    /// The name of the file that the game records to.
    recording: Option<String>,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// What the last good build read. It may lie outside the project, as shared art and path dependencies do.
    inputs: BTreeSet<PathBuf>,
}

impl Changes {
    pub fn watch(root: &Path, recording: Option<&Path>) -> Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).map_err(|error| cannot_watch(root, &error))?;
        let root = root.canonicalize().map_err(|error| Diagnostic::io("open", root, error))?;
        let recording = recording.and_then(Path::file_name).map(|name| name.to_string_lossy().into());
        let mut changes = Self { root, recording, watcher, events, inputs: BTreeSet::new() };
        changes.refresh()?;
        Ok(changes)
    }

    /// Also watches the files that cargo lists beside `executable` as its inputs.
    pub fn add_inputs_of(&mut self, executable: &Path) {
        let listing = fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
        let inputs = parse_inputs(&listing).into_iter().filter_map(|input| input.canonicalize().ok());
        // What the build script generates is an input too, but only a build changes it.
        let output = executable.parent().and_then(|folder| folder.canonicalize().ok());
        self.inputs = inputs.filter(|input| output.as_ref().is_none_or(|output| !input.starts_with(output))).collect();
    }

    /// Starts to watch the folders that have come up since the last call.
    pub fn refresh(&mut self) -> Result<()> {
        // Folder by folder, since a recursive watch would take in the thousands under `target`.
        let mut folders = vec![self.root.clone()];
        let mut searched = 0;
        while let Some(folder) = folders.get(searched) {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            let inner: Vec<PathBuf> = inner.map(|entry| entry.path()).filter(|path| self.is_source(path)).collect();
            folders.extend(inner);
            searched += 1;
        }
        let outer = self.inputs.iter().filter_map(|input| input.parent().map(Path::to_owned));
        for folder in folders.into_iter().chain(outer).collect::<BTreeSet<_>>() {
            match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Err(error) if folder.exists() && matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    return Err(cannot_watch(&folder, &error));
                }
                // A folder that has just gone or may not be read holds nothing that a build could use.
                _ => {}
            }
        }
        Ok(())
    }

    /// Waits up to `timeout` for a change, and returns whether there was one.
    pub fn wait(&self, timeout: Duration) -> bool {
        let changed = self.events.recv_timeout(timeout).is_ok_and(|event| self.matters(&event));
        let start = Instant::now();
        while changed && start.elapsed() < 10 * QUIET && self.events.recv_timeout(QUIET).is_ok() {}
        changed
    }

    fn matters(&self, event: &notify::Result<Event>) -> bool {
        let Ok(event) = event else { return false };
        let only_read = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
        let is_ours = |path: &PathBuf| self.inputs.contains(path) || self.is_source(path);
        event.need_rescan() || (!only_read && event.paths.iter().any(is_ours))
    }

    /// Whether `path` is in the project and is neither output nor an editor's own file.
    fn is_source(&self, path: &Path) -> bool {
        let name = path.file_name().and_then(OsStr::to_str).unwrap_or_default();
        let is_output = path.join("CACHEDIR.TAG").exists()
            || OUTPUT_FOLDERS.iter().any(|output| *path == self.root.join(output))
            || self.recording.as_deref() == Some(name)
            || name.ends_with(".partial");
        path.starts_with(&self.root) && !is_output && !name.starts_with(['.', '#']) && !name.ends_with('~')
    }
}

fn cannot_watch(folder: &Path, error: &notify::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot watch {}: {error}", folder.display()))
        .help("close other programs that watch files, or raise the system's limit on watches")
}

/// The paths after the colon in a makefile rule, where `\ ` is a space.
fn parse_inputs(rule: &str) -> Vec<PathBuf> {
    let inputs = rule.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, inputs)| inputs);
    inputs.replace("\\ ", "\0").split(' ').map(|input| input.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_commands_write_is_no_source() {
        let folder = tempfile::tempdir().unwrap();
        let changes = Changes::watch(folder.path(), None).unwrap();
        let names = ["build", "captures", "target", "src", "src/build"];
        assert_eq!(names.map(|name| changes.is_source(&changes.root.join(name))), [false, false, false, true, true]);
    }

    #[test]
    fn inputs_may_hold_spaces_and_drive_letters() {
        let inputs = parse_inputs("C:\\my\\ game\\game.exe: C:\\my\\ game\\main.rs /art/héros.png\r\n");
        assert_eq!(inputs, ["C:\\my game\\main.rs", "/art/héros.png"].map(PathBuf::from));
    }
}
