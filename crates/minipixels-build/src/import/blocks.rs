//! Grouping stored bytes into the blocks that a game embeds, and writing them with the generated code.

use std::collections::HashSet;
use std::path::Path;

use super::usage::Usage;
use super::{Import, ImportedAsset};
use crate::{Result, write_file};

/// The file that `minipixels::assets!()` includes.
pub const CODE_FILE: &str = "minipixels.rs";
/// An entry of this size is unpacked and decoded on first use, not before the game starts.
const LARGE_BYTES: usize = 256 << 10;
/// Small entries share a block until it holds this much.
const SOLID_BYTES: usize = 2 << 20;

/// Compresses blocks, giving `None` for each one that should stay as it is.
pub type Compress<'a> = &'a dyn Fn(&[&[u8]]) -> Vec<Option<Packed>>;

/// A compressed block.
#[derive(Clone, Debug, PartialEq)]
pub struct Packed {
    /// What the game embeds.
    pub bytes: Vec<u8>,
    /// Whether they are from `pack_modelled`, and not in upkr's default format.
    pub is_modelled: bool,
}

/// One block of a packaged game.
pub struct Block {
    /// The label and the uncompressed length of each thing in it, in order.
    pub parts: Vec<(String, usize)>,
    /// The compressed bytes, or `None` if it is embedded as it is.
    pub packed: Option<Packed>,
}

/// The store's entries in one block, and their compressed form.
type Group = (Vec<usize>, Option<Packed>);

impl Import {
    /// Writes `minipixels.rs` and the bytes that it includes, uncompressed. Nothing is written outside `folder`.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let groups: Vec<_> = (0..self.store.entries().len()).map(|index| (vec![index], None)).collect();
        self.write_groups(folder, &groups, |_| true)
    }

    /// Like [`Import::write`], with the assets that the game's sources name compressed together.
    ///
    /// The others each keep a block of their own, which the linker drops, and are not in the result.
    pub fn write_packed(&self, folder: &Path, compress: Compress) -> Result<Vec<Block>> {
        let (usage, entries) = (Usage::scan(&self.manifest), self.store.entries());
        let unused = self.unused_entries(&usage);
        let (mut solid, mut solid_bytes) = (Vec::<Vec<usize>>::new(), SOLID_BYTES);
        let (mut large, mut raw) = (Vec::new(), Vec::new());
        for (index, entry) in entries.iter().enumerate() {
            if entry.streamed || unused.contains(&index) {
                raw.push((vec![index], None));
            } else if entry.bytes.len() >= LARGE_BYTES {
                large.push(vec![index]);
            } else if let Some(block) = solid.last_mut().filter(|_| solid_bytes < SOLID_BYTES) {
                block.push(index);
                solid_bytes += entry.bytes.len();
            } else {
                solid.push(vec![index]);
                solid_bytes = entry.bytes.len();
            }
        }
        let joined: Vec<_> = solid.iter().map(|block| self.joined(block)).collect();
        let plain = joined.iter().map(Vec::as_slice).chain(large.iter().map(|block| &entries[block[0]].bytes[..]));
        let packed = compress(&plain.collect::<Vec<_>>());
        let groups: Vec<Group> = solid.into_iter().chain(large).zip(packed).chain(raw).collect();
        self.write_groups(folder, &groups, |asset| usage.uses(asset))?;
        let part = |&index: &usize| (entries[index].label.clone(), entries[index].bytes.len());
        let linked = groups.into_iter().filter(|(indices, _)| !unused.contains(&indices[0]));
        Ok(linked.map(|(indices, packed)| Block { parts: indices.iter().map(part).collect(), packed }).collect())
    }

    fn unused_entries(&self, usage: &Usage) -> HashSet<usize> {
        let (used, unused): (Vec<_>, Vec<_>) = self.assets.iter().partition(|asset| usage.uses(asset));
        let mut entries: HashSet<_> = unused.iter().flat_map(|asset| asset.entries.iter().copied()).collect();
        for index in used.iter().flat_map(|asset| &asset.entries).chain(&self.level_entries) {
            entries.remove(index);
        }
        entries
    }

    fn joined(&self, indices: &[usize]) -> Vec<u8> {
        indices.iter().map(|&index| &self.store.entries()[index].bytes[..]).collect::<Vec<_>>().concat()
    }

    fn write_groups(&self, folder: &Path, groups: &[Group], is_used: impl Fn(&ImportedAsset) -> bool) -> Result<()> {
        let entries = self.store.entries();
        let file = |number: usize| format!("minipixels-{number}.bin");
        let mut store = "#[allow(dead_code, unused_imports)]\nmod minipixels_store {\n".to_owned();
        store += "    use ::minipixels::assets::{Blob, Block};\n";
        for (number, (indices, packed)) in groups.iter().enumerate() {
            let (mut blobs, mut size) = (String::new(), 0);
            for &index in indices {
                let length = entries[index].bytes.len();
                blobs += &format!("    pub const BLOB_{index}: Blob = Blob::new(&BLOCK_{number}, {size}, {length});\n");
                size += length;
            }
            let (path, bytes) = (folder.join(file(number)), format!("include_bytes!(\"{}\")", file(number)));
            let block = match packed {
                Some(packed) => {
                    let format = if packed.is_modelled { "modelled" } else { "packed" };
                    write_file(&path, &packed.bytes).map(|()| format!("{format}({bytes}, {size})"))?
                }
                None => write_file(&path, self.joined(indices)).map(|()| format!("raw({bytes})"))?,
            };
            store += &format!("\n    static BLOCK_{number}: Block = Block::{block};\n{blobs}");
        }
        let is_small = |asset: &ImportedAsset| asset.entries.iter().all(|&at| entries[at].bytes.len() < LARGE_BYTES);
        let assets = self.assets_module(|asset| is_used(asset) && is_small(asset));
        let code = format!("// Generated from minipixels.json.\n\n{assets}\n{}\n{store}}}\n", self.levels_code);
        write_file(&folder.join(CODE_FILE), code)?;
        // An earlier import may have had more blocks.
        let mut stale = groups.len();
        while std::fs::remove_file(folder.join(file(stale))).is_ok() {
            stale += 1;
        }
        Ok(())
    }
}
