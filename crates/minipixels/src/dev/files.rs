//! Where and how screenshots, recordings and the like are written.

use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{env, format, fs, io, process};

use minipixels_core::graphics::Image;
use png::{ColorType, Encoder};

/// A folder for files that are not worth keeping: the executable's own, which is inside cargo's target folder.
pub(crate) fn output_folder() -> PathBuf {
    let executable = env::current_exe().unwrap_or_default();
    let folder = executable.ancestors().skip(1).find(|folder| !folder.ends_with("deps"));
    folder.map(Path::to_path_buf).unwrap_or_default()
}

/// The project's folder, if cargo or the command line started the game.
pub(crate) fn project_folder() -> Option<PathBuf> {
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

/// Writes a whole file or leaves the old one, making its folder if need be.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || -> io::Result<()> {
        // A device such as /dev/stdout has to be written to, not replaced.
        if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes);
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let partial = path.with_added_extension(format!("{}.partial", process::id()));
        let result = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
        result.inspect_err(|_| drop(fs::remove_file(&partial)))
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// Repeats each item of rows that are `width` long, `scale` times each way.
pub(super) fn enlarge<T: Copy>(items: &[T], width: usize, scale: u16) -> Vec<T> {
    let scale = usize::from(scale);
    if scale == 1 {
        return items.into();
    }
    let mut large = Vec::with_capacity(items.len() * scale * scale);
    for row in items.chunks(width) {
        row.iter().for_each(|&item| large.resize(large.len() + scale, item));
        (1..scale).for_each(|_| large.extend_from_within(large.len() - width * scale..));
    }
    large
}

pub(crate) fn encode_png(image: &Image, scale: u16) -> Vec<u8> {
    let rgba = enlarge(image.to_rgba().as_chunks::<4>().0, image.width() as usize, scale);
    let size = image.size() * i32::from(scale);
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, size.x as u32, size.y as u32);
    encoder.set_color(ColorType::Rgba);
    // Pixel art repeats exact colours, which filters would only scramble.
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba.as_flattened()));
    written.expect("a canvas is never empty, and writing to memory cannot fail");
    file
}
