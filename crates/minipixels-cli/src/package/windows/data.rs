//! Compressing a game's constants and variables, which are mostly pointers and zeroes, to less than half.
//!
//! The game unpacks them in place before anything else. Its code stays as it is, so this is no executable packer.

use std::collections::HashSet;

use object::read::coff::CoffFile;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};

use crate::package::compress;

/// The engine's function that unpacks the data.
const UNPACKER: &str = "minipixels_unpack_data";
/// The symbol of the header that it reads: the packed and the full size. The data follows.
pub const HEADER_SYMBOL: &[u8] = b"minipixels_data";
pub const HEADER_SIZE: usize = 2 * size_of::<u32>();
/// Larger constants are assets, which are compressed already or are read in place.
const LARGEST_CONSTANT: u64 = 2048;

/// The places in an object's section table of the constants that may be packed. None, unless it has the unpacker.
pub fn packable_constants(object: &[u8]) -> object::Result<HashSet<usize>> {
    let file = CoffFile::<&[u8]>::parse(object)?;
    let Some(unpacker) = file.symbol_by_name(UNPACKER).and_then(|symbol| symbol.section_index()) else {
        return Ok(HashSet::new());
    };
    // Whatever the unpacker can reach must be usable before it has run.
    let (mut needed, mut unvisited) = (HashSet::from([unpacker]), vec![unpacker]);
    while let Some(section) = unvisited.pop() {
        for (_, relocation) in file.section_by_index(section)?.relocations() {
            if let RelocationTarget::Symbol(symbol) = relocation.target() {
                unvisited.extend(file.symbol_by_index(symbol)?.section_index().filter(|&next| needed.insert(next)));
            }
        }
    }
    let constants =
        file.sections().filter(|section| section.name() == Ok(".rdata") && section.size() <= LARGEST_CONSTANT);
    Ok(constants.filter(|section| !needed.contains(&section.index())).map(|section| section.index().0 - 1).collect())
}

/// The header and what follows it. If packing gains nothing, that is `data` itself, and nothing is to be unpacked.
pub fn pack(data: &[u8]) -> Vec<u8> {
    let packed = compress::pack(data);
    if packed.len() >= data.len() {
        return [&[0; HEADER_SIZE], data].concat();
    }
    [[packed.len() as u32, data.len() as u32].map(u32::to_le_bytes).as_flattened(), &packed].concat()
}
