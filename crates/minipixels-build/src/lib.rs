//! The asset importer of MiniPixels, shared by a game's build script and the command line.
//!
//! Every file format is parsed here, on the author's machine, so that no parser ships in a game.

mod audio;
mod diagnostic;
mod files;
mod fonts;
mod import;
mod levels;
mod manifest;
mod output;
mod pack;
mod pictures;
pub mod rust;
mod script;
mod store;

pub use audio::{SoundOptions, preset};
pub use diagnostic::{Diagnostic, Result, Source, suggest};
pub use files::{Files, extension};
pub use fonts::{FontOptions, import_font};
pub use import::{Block, CODE_FILE, Compress, Import, ImportedAsset, Packed};
pub use levels::{LevelPreview, LevelSet};
pub use manifest::{
    AssetEntry, Content, MANIFEST_NAME, MANIFEST_SCHEMA, Manifest, PictureOptions, SheetLayout, Window, parse_budget,
};
pub use output::write_file;
pub use pack::pack;
pub use pictures::{Artwork, Picture, decode_frame, decode_picture, load_picture};
pub use script::build;
pub use store::Store;
