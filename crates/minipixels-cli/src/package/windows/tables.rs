//! The resources and the import table, which open the data section rather than fill padded sections of their own.
//!
//! Both hold their own addresses, so the linker gets a placeholder, which is filled in afterwards.

use std::mem::offset_of;
use std::ops::Range;

use editpe::ResourceDirectory;
use object::pe::{IMAGE_DIRECTORY_ENTRY_IMPORT, IMAGE_DIRECTORY_ENTRY_RESOURCE};
use object::pe::{ImageDataDirectory, ImageSectionHeader};
use object::read::pe::PeFile64;
use object::write::{Object, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, LittleEndian, SectionKind};
use object::{SymbolFlags, SymbolKind, SymbolScope};

use super::imports::Imports;

const SECTION: &[u8] = b".data";
const ALIGNMENT: usize = 8;

pub struct Tables {
    pub resources: ResourceDirectory,
    /// Without these, the linker makes the import table.
    pub imports: Option<Imports>,
    /// The addresses of the padding after the code, which the names of imports may fill.
    pub spare: Range<u32>,
}

/// The bytes of [`Tables`].
pub struct Layout {
    /// What opens the data section: the resources, then the import table.
    pub data: Vec<u8>,
    pub import_offset: usize,
    /// What follows the code.
    pub spilled: Vec<u8>,
}

impl Tables {
    /// The tables for a data section at `address`.
    pub fn layout(&self, address: u32) -> Layout {
        let mut data = self.resources.build(address);
        let import_offset = data.len().next_multiple_of(ALIGNMENT);
        data.resize(import_offset, 0);
        let imports = self.imports.as_ref().map(|imports| imports.build(address + import_offset as u32, &self.spare));
        let (table, spilled) = imports.unwrap_or_default();
        Layout { data: [data, table].concat(), import_offset, spilled }
    }

    /// An object to link before all others.
    pub fn placeholder(&self) -> Vec<u8> {
        let layout = self.layout(0);
        let mut object = Object::new(BinaryFormat::Coff, Architecture::X86_64, Endianness::Little);
        let section = object.add_section(Vec::new(), SECTION.into(), SectionKind::Data);
        object.append_section_data(section, &layout.data, ALIGNMENT as u64);
        for (function, slot) in self.imports.iter().flat_map(Imports::slots) {
            object.add_symbol(Symbol {
                name: [b"__imp_", function].concat(),
                value: (layout.import_offset + slot) as u64,
                size: 0,
                kind: SymbolKind::Data,
                scope: SymbolScope::Linkage,
                weak: false,
                section: SymbolSection::Section(section),
                flags: SymbolFlags::None,
            });
        }
        object.write().expect("one section with plain symbols is a valid object")
    }

    /// Writes the tables over their placeholder, and points the executable's header at them.
    pub fn insert(&self, executable: &mut [u8]) -> object::Result<()> {
        let file = PeFile64::parse(&*executable)?;
        let (code, data) = (section(&file, b".text"), section(&file, SECTION));
        let directories = file.dos_header().nt_headers_offset() as usize + size_of_val(file.nt_headers());
        let directory = |index| directories + index * size_of::<ImageDataDirectory>();
        // The code is the first section, and their table follows the directories.
        let code_size = directory(file.data_directories().len()) + offset_of!(ImageSectionHeader, virtual_size);
        let mut write = |start: usize, bytes: &[u8]| executable[start..][..bytes.len()].copy_from_slice(bytes);

        let address = data.virtual_address.get(LittleEndian);
        let layout = self.layout(address);
        write(data.pointer_to_raw_data.get(LittleEndian) as usize, &layout.data);
        if !layout.spilled.is_empty() {
            let offset = self.spare.start - code.virtual_address.get(LittleEndian);
            write((code.pointer_to_raw_data.get(LittleEndian) + offset) as usize, &layout.spilled);
            write(code_size, &(offset + layout.spilled.len() as u32).to_le_bytes());
        }
        let imports = self.imports.iter().map(Imports::descriptors);
        let imports = imports.map(|(offset, size)| (IMAGE_DIRECTORY_ENTRY_IMPORT, layout.import_offset + offset, size));
        for (index, offset, size) in imports.chain([(IMAGE_DIRECTORY_ENTRY_RESOURCE, 0, layout.import_offset)]) {
            write(directory(index), [address + offset as u32, size as u32].map(u32::to_le_bytes).as_flattened());
        }
        Ok(())
    }
}

/// The addresses that the code section has in the file but does not use, from an even one.
pub fn padding_after_code(executable: &[u8]) -> object::Result<Range<u32>> {
    let code = section(&PeFile64::parse(executable)?, b".text");
    let [start, used, stored] =
        [code.virtual_address, code.virtual_size, code.size_of_raw_data].map(|n| n.get(LittleEndian));
    Ok(start + used.next_multiple_of(2)..start + stored)
}

fn section(file: &PeFile64, name: &[u8]) -> ImageSectionHeader {
    *file.section_table().iter().find(|section| section.raw_name() == name).expect("a game has code and a placeholder")
}
