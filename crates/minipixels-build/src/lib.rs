//! The asset importer of MiniPixels, shared by a game's build script and the command line.
//!
//! Every file format is parsed here, on the author's machine, so that no parser ships in a game.

mod diagnostic;
mod files;
mod output;
mod pictures;
pub mod rust;
mod store;

pub use diagnostic::{Diagnostic, Result, Source, nearest};
pub use files::{Files, extension};
pub use output::write_file;
pub use pictures::{Picture, decode_picture, load_picture};
pub use store::{Store, StoredEntry};
