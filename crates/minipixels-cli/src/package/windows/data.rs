//! Compressing a game's constants and variables, which are mostly pointers and zeroes, to less than half.
//!
//! The game unpacks them in place before anything else. Its code stays as it is, so this is no executable packer.

use std::collections::HashSet;

use object::read::coff::CoffFile;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};

use crate::package::compress;

/// The engine's function that unpacks the data, and the two decoders of which it gets one.
const UNPACKERS: [&str; 3] = ["minipixels_unpack_data", "minipixels_decode_upkr", "minipixels_decode_modelled"];
/// The symbol of the header that it reads: the packed and the full size. The data follows.
pub const HEADER_SYMBOL: &[u8] = b"minipixels_data";
pub const HEADER_SIZE: usize = 2 * size_of::<u32>();
const SMALL_CONSTANT: usize = 2048;
const LARGEST_CONSTANT: usize = 16_384;

/// The places in an object's section table of the constants that may be packed. None, unless it has the unpacker.
pub fn packable_constants(object: &[u8]) -> object::Result<HashSet<usize>> {
    let file = CoffFile::<&[u8]>::parse(object)?;
    let mut unvisited: Vec<_> =
        UNPACKERS.iter().filter_map(|name| file.symbol_by_name(name)?.section_index()).collect();
    if unvisited.is_empty() {
        return Ok(HashSet::new());
    }
    // Whatever the unpacker can reach must be usable before it has run.
    let mut needed: HashSet<_> = unvisited.iter().copied().collect();
    while let Some(section) = unvisited.pop() {
        for (_, relocation) in file.section_by_index(section)?.relocations() {
            if let RelocationTarget::Symbol(symbol) = relocation.target() {
                unvisited.extend(file.symbol_by_index(symbol)?.section_index().filter(|&next| needed.insert(next)));
            }
        }
    }
    let constants = file
        .sections()
        .filter(|section| section.name() == Ok(".rdata") && is_worth_packing(section.data().unwrap_or_default()));
    Ok(constants.filter(|section| !needed.contains(&section.index())).map(|section| section.index().0 - 1).collect())
}

/// Larger constants are assets, which are compressed already or are read in place, unless they are mostly zeroes.
fn is_worth_packing(constant: &[u8]) -> bool {
    constant.len() <= LARGEST_CONSTANT && constant.iter().filter(|&&byte| byte != 0).count() <= SMALL_CONSTANT
}

/// The header and what follows it. If packing gains nothing, that is `data` itself, and nothing is to be unpacked.
pub fn pack(data: &[u8], modelled: bool) -> Vec<u8> {
    let Some(packed) = compress::pack(data, modelled).filter(|packed| packed.len() < data.len()) else {
        return [&[0; HEADER_SIZE], data].concat();
    };
    [[packed.len() as u32, data.len() as u32].map(u32::to_le_bytes).as_flattened(), &packed].concat()
}

/// The linker's flag that picks the decoder. It is the one that the assets need anyway.
pub fn decoder_flag(modelled: bool) -> String {
    let [_, upkr, mixing] = UNPACKERS;
    format!("/alternatename:minipixels_decode={}", if modelled { mixing } else { upkr })
}
