//! Writing a pack.

use alloc::vec::Vec;

use super::{ENTRY_BYTES, EntryKind, MAGIC};

/// An MPX1 file of entries, each an id, a kind and a payload. Ids must be unique and under 64 KB, the whole under 4 GB.
pub fn encode_pack(mut entries: Vec<(&str, EntryKind, Vec<u8>)>) -> Vec<u8> {
    entries.sort_unstable_by_key(|entry| entry.0);
    let mut file = [*MAGIC, (entries.len() as u32).to_le_bytes()].concat();
    let mut offset = file.len() + entries.iter().map(|entry| ENTRY_BYTES + entry.0.len()).sum::<usize>();
    for (id, kind, payload) in &entries {
        file.extend((id.len() as u16).to_le_bytes());
        file.extend(id.as_bytes());
        file.extend([*kind as u8, 0]);
        file.extend((offset as u32).to_le_bytes());
        file.extend((payload.len() as u32).to_le_bytes());
        offset += payload.len();
    }
    file.reserve_exact(offset - file.len());
    entries.into_iter().for_each(|(_, _, payload)| file.extend(payload));
    file
}
