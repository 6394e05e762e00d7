//! The input of this run, kept where a panic and the reload thread can reach it.

use std::boxed::Box;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::vec::Vec;
use std::{env, eprintln, format, panic, thread};

use minipixels_core::input::Event;

use super::files::{output_folder, project_folder};
use super::write_file;
use crate::Replay;

/// Room for about an hour of keyboard play, so that recording does not allocate while the game runs.
const RESERVED_STEPS: usize = 32 * 1024;

const LEAST_SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// A long journal is saved less often, so that saving takes at most one part in this many of a core.
const SAVE_TIME_SHARE: u32 = 50;

#[derive(Clone)]
struct Journal {
    replay: Replay,
    /// The hash after each tick from the first, if they were asked for.
    hashes: Vec<u64>,
    files: Vec<PathBuf>,
}

static JOURNAL: Mutex<Option<Journal>> = Mutex::new(None);

/// Held while the files are written. True once they are final.
static IS_CLOSED: Mutex<bool> = Mutex::new(false);

fn lock() -> MutexGuard<'static, Option<Journal>> {
    JOURNAL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts from `replay`. [`save`], [`close`] and a panic write the journal to each of `files`.
pub(super) fn begin(mut replay: Replay, files: Vec<PathBuf>) {
    replay.reserve(RESERVED_STEPS);
    *lock() = Some(Journal { replay, hashes: Vec::new(), files });
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        previous_hook(info);
        if let Err(message) = save().and_then(|()| leave_panic_replay()) {
            eprintln!("error: {message}");
        }
    }));
}

/// Saves every now and then, so that Ctrl+C or a crash loses only the last second or so.
pub(super) fn keep_saving() {
    thread::spawn(|| {
        let mut took = Duration::ZERO;
        loop {
            thread::sleep(LEAST_SAVE_INTERVAL.max(took * SAVE_TIME_SHARE));
            let start = Instant::now();
            // The last save reports a lasting failure.
            let _ = save();
            took = start.elapsed();
        }
    });
}

pub(super) fn add_file(file: PathBuf) {
    lock().iter_mut().for_each(|journal| journal.files.push(file.clone()));
}

pub(super) fn push_event(tick: u32, event: Event) {
    lock().iter_mut().for_each(|journal| journal.replay.push_event(tick, event));
}

/// Notes that `tick` is about to run, so that the journal includes it even if it never returns.
pub(super) fn begin_tick(tick: u32) {
    lock().iter_mut().for_each(|journal| journal.replay.extend_to(tick + 1));
}

pub(super) fn push_hash(hash: u64) {
    lock().iter_mut().for_each(|journal| journal.hashes.push(hash));
}

pub(super) fn save() -> Result<(), String> {
    write_files(false)
}

/// Saves for the last time.
pub(super) fn close() -> Result<(), String> {
    write_files(true)
}

fn write_files(closes: bool) -> Result<(), String> {
    let mut is_closed = IS_CLOSED.lock().unwrap_or_else(PoisonError::into_inner);
    let copy = lock().as_ref().filter(|journal| !*is_closed && !journal.files.is_empty()).cloned();
    *is_closed |= closes;
    let Some(Journal { replay, hashes, files }) = copy else { return Ok(()) };
    let text = replay.with_hashes(&hashes).to_string();
    files.iter().try_for_each(|file| write_file(file, text.as_bytes()))
}

fn leave_panic_replay() -> Result<(), String> {
    let text = lock().as_ref().map(|journal| journal.replay.to_string());
    let (true, Some(text)) = (cfg!(debug_assertions), text) else { return Ok(()) };
    let executable = env::current_exe().unwrap_or_default();
    let file = output_folder().join(executable.file_stem().unwrap_or_default()).with_added_extension("panic.replay");
    write_file(&file, text.as_bytes())?;
    let project = project_folder().map(|folder| format!(" \"{}\"", folder.display())).unwrap_or_default();
    eprintln!(
        "\nTo play up to this panic again:\n    minipixels run{project} --headless --replay \"{}\"",
        file.display()
    );
    eprintln!("Leave out --headless to watch it.");
    Ok(())
}
