//! The resources and the import table, which open the data section rather than fill padded sections of their own.
//!
//! Both hold their own addresses, so the linker gets a placeholder, which is filled in afterwards.

use editpe::ResourceDirectory;
use object::pe::{IMAGE_DIRECTORY_ENTRY_IMPORT, IMAGE_DIRECTORY_ENTRY_RESOURCE, ImageDataDirectory};
use object::read::pe::PeFile64;
use object::write::{Object, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, LittleEndian, SectionKind, U32, pod};
use object::{SymbolFlags, SymbolKind, SymbolScope};

use super::imports::Imports;

const SECTION: &[u8] = b".data";
const ALIGNMENT: usize = 8;

pub struct Tables {
    pub resources: ResourceDirectory,
    /// Without these, the linker makes the import table.
    pub imports: Option<Imports>,
}

impl Tables {
    /// The bytes of both tables for an address in the image, and the offset of the import table.
    pub fn build(&self, address: u32) -> (Vec<u8>, usize) {
        let mut bytes = self.resources.build(address);
        let import_offset = bytes.len().next_multiple_of(ALIGNMENT);
        bytes.resize(import_offset, 0);
        bytes.extend(self.imports.iter().flat_map(|imports| imports.build(address + import_offset as u32)));
        (bytes, import_offset)
    }

    /// An object to link before all others.
    pub fn placeholder(&self) -> Vec<u8> {
        let (bytes, import_offset) = self.build(0);
        let mut object = Object::new(BinaryFormat::Coff, Architecture::X86_64, Endianness::Little);
        let section = object.add_section(Vec::new(), SECTION.into(), SectionKind::Data);
        object.append_section_data(section, &bytes, ALIGNMENT as u64);
        for (function, slot) in self.imports.iter().flat_map(Imports::slots) {
            object.add_symbol(Symbol {
                name: [b"__imp_", function].concat(),
                value: (import_offset + slot) as u64,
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
        let section = file.section_table().iter().find(|section| section.raw_name() == SECTION);
        let section = *section.expect("the placeholder makes this section");
        let directories = file.dos_header().nt_headers_offset() as usize + size_of_val(file.nt_headers());
        let mut write = |start: usize, bytes: &[u8]| executable[start..][..bytes.len()].copy_from_slice(bytes);

        let address = section.virtual_address.get(LittleEndian);
        let (bytes, import_offset) = self.build(address);
        write(section.pointer_to_raw_data.get(LittleEndian) as usize, &bytes);
        let imports = self.imports.iter().map(Imports::descriptors);
        let imports = imports.map(|(offset, size)| (IMAGE_DIRECTORY_ENTRY_IMPORT, import_offset + offset, size));
        for (index, offset, size) in imports.chain([(IMAGE_DIRECTORY_ENTRY_RESOURCE, 0, import_offset)]) {
            let [virtual_address, size] = [address + offset as u32, size as u32].map(|n| U32::new(LittleEndian, n));
            let entry = ImageDataDirectory { virtual_address, size };
            write(directories + index * size_of_val(&entry), pod::bytes_of(&entry));
        }
        Ok(())
    }
}
