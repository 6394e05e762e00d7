//! Savings for which neither the compiler nor the linker has an option.

use std::collections::HashSet;

use object::coff::CoffHeader;
use object::pe::{self, ImageFileHeader, ImageSectionHeader};
use object::read::archive::ArchiveFile;
use object::{LittleEndian, pod};

use super::data;

/// Marks, in each object of a static library, what the linker may leave out.
///
/// That is the unwind tables, 7% of a small game, which nothing reads since a panic ends the process; and the padding
/// that aligns functions. Small constants become data, to be packed with it.
pub fn slim(archive: &mut [u8]) -> object::Result<()> {
    let members = ArchiveFile::parse(&*archive)?.members().map(|member| Ok(member?.file_range()));
    for (start, length) in members.collect::<object::Result<Vec<_>>>()? {
        let object = &mut archive[start as usize..][..length as usize];
        let constants = if sections(object).is_some() { data::packable_constants(object)? } else { HashSet::new() };
        for (place, section) in sections(object).unwrap_or_default().iter_mut().enumerate() {
            let flags = section.characteristics.get(LittleEndian);
            if matches!(section.raw_name(), b".pdata" | b".xdata") {
                section.characteristics.set(LittleEndian, flags | pe::IMAGE_SCN_LNK_REMOVE);
            } else if flags.contains(pe::IMAGE_SCN_CNT_CODE) {
                section.characteristics.set(LittleEndian, flags.with_align(pe::IMAGE_SCN_ALIGN_1BYTES));
            } else if constants.contains(&place) {
                section.name = *b".data\0\0\0";
                section.characteristics.set(LittleEndian, flags | pe::IMAGE_SCN_MEM_WRITE);
            }
        }
    }
    Ok(())
}

/// The section table of an x64 object. Other members, such as imports, have none.
fn sections(object: &mut [u8]) -> Option<&mut [ImageSectionHeader]> {
    let (header, rest) = pod::from_bytes_mut::<ImageFileHeader>(object).ok()?;
    let count = (header.machine() == pe::IMAGE_FILE_MACHINE_AMD64).then(|| header.number_of_sections())?;
    Some(pod::slice_from_bytes_mut(rest, count as usize).ok()?.0)
}
