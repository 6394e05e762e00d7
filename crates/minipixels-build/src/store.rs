//! The bytes that a game embeds, gathered from every importer.

use std::collections::HashMap;
use std::rc::Rc;

/// Collects encoded assets. Generated code reaches each one through a `Blob` constant of its own.
#[derive(Debug, Default)]
pub struct Store {
    entries: Vec<StoredEntry>,
    by_content: HashMap<Rc<Vec<u8>>, usize>,
    added: Vec<usize>,
    size: usize,
}

/// One run of bytes in a [`Store`].
#[derive(Debug)]
pub struct StoredEntry {
    /// What reports call it: the asset's id, or the level's name.
    pub label: String,
    /// The bytes, before any compression.
    pub bytes: Rc<Vec<u8>>,
    /// Whether the game reads them in place, so that they are never compressed.
    pub streamed: bool,
}

impl Store {
    /// Adds bytes that packaging may compress, and returns a constant expression of type `Blob` for them.
    ///
    /// The expression is valid inside any generated module. Equal bytes are stored once.
    pub fn add(&mut self, label: &str, bytes: Vec<u8>) -> String {
        self.insert(label, bytes, false)
    }

    /// Like [`Store::add`], for bytes that are read in place and must stay as they are, such as long sounds.
    pub fn add_streamed(&mut self, label: &str, bytes: Vec<u8>) -> String {
        self.insert(label, bytes, true)
    }

    fn insert(&mut self, label: &str, mut bytes: Vec<u8>, streamed: bool) -> String {
        // An `Rc<[u8]>` would be a copy, of up to 256 MB.
        bytes.shrink_to_fit();
        let bytes = Rc::new(bytes);
        let index = *self.by_content.entry(bytes.clone()).or_insert_with(|| {
            self.size += bytes.len();
            self.entries.push(StoredEntry { label: label.to_owned(), bytes, streamed });
            self.entries.len() - 1
        });
        self.added.push(index);
        format!("super::minipixels_store::BLOB_{index}")
    }

    /// The entries that were added, or found to be there already, since the last call.
    pub(crate) fn take_added(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.added)
    }

    /// The bytes in all entries.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Everything stored, in the order of adding.
    pub(crate) fn entries(&self) -> &[StoredEntry] {
        &self.entries
    }
}
