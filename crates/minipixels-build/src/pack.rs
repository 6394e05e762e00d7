//! Writing MPX1 packs, byte for byte as MiniPixels 0.7 does.

use minipixels_core::pack::{EntryKind, encode_pack, encode_stored_png};

use crate::manifest::{AssetEntry, Content};
use crate::{Artwork, Diagnostic, Files, Manifest, Result};

/// Offsets in a pack have 32 bits, but the whole of it is held in memory, here and in the game.
const MAX_PACK_BYTES: usize = 400 << 20;

/// The pack of every asset that has a file and is not procedural. `None` if `files` holds an error.
pub fn pack(files: &mut Files, manifest: &Manifest) -> Option<Vec<u8>> {
    let (mut entries, mut size) = (Vec::new(), 0);
    for entry in manifest.assets.iter().filter(|entry| entry.type_name != "procedural") {
        let payload = payload(files, entry).map_err(|error| entry.place(error));
        let Some((kind, bytes)) = files.check(payload).flatten() else { continue };
        size += bytes.len();
        if size > MAX_PACK_BYTES {
            let error = Diagnostic::error(format!("the pack would be over {} MB", MAX_PACK_BYTES >> 20));
            files.report(entry.place(error.help("split the assets between several manifests")));
            return None;
        }
        entries.push((entry.id.as_str(), kind, bytes));
    }
    (!files.has_errors()).then(|| encode_pack(entries))
}

fn payload(files: &mut Files, entry: &AssetEntry) -> Result<Option<(EntryKind, Vec<u8>)>> {
    let Some(path) = &entry.path else { return Ok(None) };
    Ok(Some(match &entry.content {
        Content::Picture(options) => {
            let picture = Artwork::load(files, Some(path), options)?.picture;
            (EntryKind::Image, encode_stored_png(picture.width, picture.height, &picture.rgba))
        }
        Content::Font(_) | Content::File => (EntryKind::File, files.read(path)?),
        _ => (EntryKind::Audio, files.read(path)?),
    }))
}
