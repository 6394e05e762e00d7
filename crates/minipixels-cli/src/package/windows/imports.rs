//! An import table that is a third smaller than the linker's, which lists every function twice.

use std::collections::BTreeMap;
use std::ops::Range;

use object::pe::ImageImportDescriptor;
use object::read::NameOrOrdinal;
use object::read::pe::PeFile64;
use object::{LittleEndian, Object, U32, pod};

const SLOT: usize = size_of::<u64>();
const DESCRIPTOR: usize = size_of::<ImageImportDescriptor>();
/// Before each function's name, a guess at its place in the DLL. A wrong one is harmless.
const HINT: usize = 2;

/// The functions that an executable calls, by DLL.
#[derive(Default)]
pub struct Imports(BTreeMap<Vec<u8>, Vec<Vec<u8>>>);

impl Imports {
    /// What `executable` imports. `None` if it imports by number, as then the symbols' names are not known.
    pub fn of(executable: &[u8]) -> object::Result<Option<Self>> {
        let mut imports = Self::default();
        for import in PeFile64::parse(executable)?.imports()? {
            let import = import?;
            let NameOrOrdinal::Name(name) = import.name() else { return Ok(None) };
            imports.0.entry(import.library().into()).or_default().push(name.into());
        }
        Ok(Some(imports))
    }

    /// Each function with the offset of its slot, where the loader puts its address. An empty slot ends each DLL.
    pub fn slots(&self) -> impl Iterator<Item = (&[u8], usize)> {
        let slots = self.0.values().flat_map(|functions| functions.iter().map(Some).chain([None]));
        slots.enumerate().filter_map(|(index, name)| Some((name?.as_slice(), index * SLOT)))
    }

    /// The offset of the descriptors, which follow the slots, and their size with the empty one at the end.
    pub fn descriptors(&self) -> (usize, usize) {
        (self.0.values().map(|functions| (functions.len() + 1) * SLOT).sum(), (self.0.len() + 1) * DESCRIPTOR)
    }

    /// The table, for the given address in the image: slots, descriptors, then names.
    ///
    /// Names go to the addresses `spare` for as long as they fit. Those bytes are the second result.
    pub fn build(&self, address: u32, spare: &Range<u32>) -> (Vec<u8>, Vec<u8>) {
        let (slots_size, descriptors_size) = self.descriptors();
        let (mut slots, mut descriptors, mut names) = (Vec::new(), Vec::new(), Vec::new());
        let (mut spilled, names_address) = (Vec::new(), address + (slots_size + descriptors_size) as u32);
        let mut add_name = |name: &[u8]| {
            let fits = spilled.len() + name.len() < spare.len();
            let (list, start) = if fits { (&mut spilled, spare.start) } else { (&mut names, names_address) };
            let address = start + list.len() as u32;
            list.extend(name);
            list.resize((list.len() + 1).next_multiple_of(2), 0);
            address
        };
        for (library, functions) in &self.0 {
            let word = |value| U32::new(LittleEndian, value);
            descriptors.extend(pod::bytes_of(&ImageImportDescriptor {
                original_first_thunk: word(0),
                time_date_stamp: word(0),
                forwarder_chain: word(0),
                name: word(add_name(library)),
                first_thunk: word(address + slots.len() as u32),
            }));
            // The end of the name before serves as the hint.
            let entries = functions.iter().map(|function| u64::from(add_name(function)) - HINT as u64);
            slots.extend(entries.chain([0]).flat_map(u64::to_le_bytes));
        }
        descriptors.resize(descriptors_size, 0);
        ([slots, descriptors, names].concat(), spilled)
    }
}
