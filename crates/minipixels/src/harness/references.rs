//! Compares what a game shows with files that are kept beside its tests.

use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{env, format, fs};

use minipixels_core::graphics::{Color, Image};

use super::Harness;
use crate::Game;
use crate::audio::{Frame, SAMPLE_RATE, encode_wav};
use crate::dev::{encode_png, output_folder, write_file};
use crate::png_file::decode_png;

const UPDATE_VARIABLE: &str = "MINIPIXELS_UPDATE";
const CHANGED: Color = Color::rgb(255, 0, 255);

impl<G: Game> Harness<G> {
    /// Panics unless the screen is the picture in the PNG file `reference`, a path from the project's folder.
    ///
    /// On a mismatch it writes the actual picture and a diff, and names them. A missing reference fails too. With
    /// `MINIPIXELS_UPDATE=1` in the environment it writes the reference instead.
    #[track_caller]
    pub fn assert_screen(&mut self, reference: impl AsRef<Path>) -> &mut Self {
        let (reference, actual) = (reference.as_ref(), self.screen());
        let differences = |expected: &[u8]| compare_pictures(reference, expected, actual);
        if let Err(message) = check(reference, &encode_png(actual, 1), differences) {
            panic!("at tick {}, {message}", self.ticks());
        }
        self
    }

    /// Like [`assert_screen`](Self::assert_screen), for the [sound](Self::sound) so far and a WAV file.
    #[track_caller]
    pub fn assert_sound(&mut self, reference: impl AsRef<Path>) -> &mut Self {
        let actual = encode_wav(self.sound());
        if let Err(message) = check(reference.as_ref(), &actual, |expected| Some(compare_sounds(expected, &actual))) {
            panic!("at tick {}, {message}", self.ticks());
        }
        self
    }
}

/// `differences` gets the reference's bytes, and says what differs, if anything.
fn check(reference: &Path, actual: &[u8], differences: impl FnOnce(&[u8]) -> Option<String>) -> Result<(), String> {
    let problem = match fs::read(reference) {
        Ok(expected) if expected == actual => None,
        Ok(expected) => differences(&expected),
        Err(error) => Some(format!("the reference cannot be read: {error}")),
    };
    let Some(problem) = problem else { return Ok(()) };
    if env::var_os(UPDATE_VARIABLE).is_some_and(|value| !value.is_empty() && value != "0") {
        return write_file(reference, actual);
    }
    let actual_path = mismatch_path(reference, "actual");
    write_file(&actual_path, actual)?;
    Err(format!(
        "{problem}\n  actual: {}\n  reference: {}\nto accept the actual one, run the test with {UPDATE_VARIABLE}=1",
        actual_path.display(),
        reference.display()
    ))
}

/// Under cargo's target folder, and different for each project and reference.
fn mismatch_path(reference: &Path, kind: &str) -> PathBuf {
    let stem = reference.with_extension("").to_string_lossy().replace(['/', '\\', ':'], "-");
    let extension = reference.extension().unwrap_or_default().to_string_lossy();
    let project = env::var("CARGO_PKG_NAME").unwrap_or_default();
    output_folder().join("mismatches").join(project).join(format!("{stem}.{kind}.{extension}"))
}

fn compare_sounds(expected: &[u8], actual: &[u8]) -> String {
    let header = encode_wav(&[]).len();
    let [expected, actual] = [expected, actual].map(|file| file.get(header..).unwrap_or_default());
    let same = expected.iter().zip(actual).take_while(|(expected, actual)| expected == actual).count();
    let [same, expected, actual] =
        [same, expected.len(), actual.len()].map(|bytes| (bytes / size_of::<Frame>()) as f64 / f64::from(SAMPLE_RATE));
    format!("the sound ({actual:.3} s) differs from the reference ({expected:.3} s), first after {same:.3} s")
}

fn compare_pictures(reference: &Path, expected: &[u8], actual: &Image) -> Option<String> {
    let expected = match decode_png(expected) {
        Ok(expected) => expected,
        Err(error) => return Some(format!("the reference is not a PNG file: {error}")),
    };
    if expected.size() != actual.size() {
        return Some(format!("the screen is an {actual:?}, but the reference is an {expected:?}"));
    }
    let mut changed = Vec::new();
    let diff = Image::from_fn(actual.width(), actual.height(), |x, y| {
        let color = actual.pixel((x, y));
        if color == expected.pixel((x, y)) {
            return color.with_alpha(255).lerp(Color::BLACK, 0.7);
        }
        changed.push((x, y));
        CHANGED
    });
    let (x, y) = changed.first()?;
    let path = mismatch_path(reference, "diff");
    let written = write_file(&path, &encode_png(&diff, 1)).map(|()| format!("{}", path.display()));
    let diff = written.unwrap_or_else(|error| error);
    Some(format!("{} pixels differ from the reference, the first at {x},{y}\n  diff: {diff}", changed.len()))
}
