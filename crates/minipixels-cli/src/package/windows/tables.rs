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

use super::data;
use super::imports::Imports;

const SECTION: &[u8] = b".data";
const ALIGNMENT: usize = 8;
const FILE_ALIGNMENT: usize = 512;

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
        let header = object.append_section_data(section, &[0; data::HEADER_SIZE], ALIGNMENT as u64);
        let slots = self.imports.iter().flat_map(Imports::slots);
        let slots =
            slots.map(|(function, slot)| ([b"__imp_", function].concat(), (layout.import_offset + slot) as u64));
        for (name, value) in slots.chain([(data::HEADER_SYMBOL.into(), header)]) {
            object.add_symbol(Symbol {
                name,
                value,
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
        let code_size = section_header(&file, 0) + offset_of!(ImageSectionHeader, virtual_size);
        let [imports_entry, resources_entry] =
            [IMAGE_DIRECTORY_ENTRY_IMPORT, IMAGE_DIRECTORY_ENTRY_RESOURCE].map(|index| directory(&file, index));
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
        let imports = imports.map(|(offset, size)| (imports_entry, layout.import_offset + offset, size));
        for (entry, offset, size) in imports.chain([(resources_entry, 0, layout.import_offset)]) {
            write(entry, [address + offset as u32, size as u32].map(u32::to_le_bytes).as_flattened());
        }
        Ok(())
    }
}

/// Packs what follows the tables in the data section, which is the last, and shortens the file.
pub fn pack_data(tables: &Tables, executable: &mut Vec<u8>, modelled: bool) -> object::Result<()> {
    let file = PeFile64::parse(&**executable)?;
    let start = section(&file, SECTION).pointer_to_raw_data.get(LittleEndian) as usize;
    let stored_size =
        section_header(&file, file.section_table().len() - 1) + offset_of!(ImageSectionHeader, size_of_raw_data);
    let header = start + tables.layout(0).data.len().next_multiple_of(ALIGNMENT);
    let packed = data::pack(&executable.split_off(header)[data::HEADER_SIZE..], modelled);
    executable.extend(packed);
    executable.resize(executable.len().next_multiple_of(FILE_ALIGNMENT), 0);
    let size = (executable.len() - start) as u32;
    executable[stored_size..][..size_of::<u32>()].copy_from_slice(&size.to_le_bytes());
    Ok(())
}

/// Where a data directory is in the file.
fn directory(file: &PeFile64, index: usize) -> usize {
    file.dos_header().nt_headers_offset() as usize
        + size_of_val(file.nt_headers())
        + index * size_of::<ImageDataDirectory>()
}

/// Where a section's header is in the file.
fn section_header(file: &PeFile64, index: usize) -> usize {
    directory(file, file.data_directories().len()) + index * size_of::<ImageSectionHeader>()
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
