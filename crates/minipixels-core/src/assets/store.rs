//! Where embedded assets live.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Deref;

use once_cell::race::OnceRef;

use super::{unpack, unpack_modelled};

/// Bytes in the executable that one or more assets share.
pub struct Block {
    stored: &'static [u8],
    size: u32,
    // A pointer, so that a game without packed blocks links no unpacker.
    unpack: Option<Unpack>,
    unpacked: OnceRef<'static, &'static [u8]>,
}

type Unpack = fn(&'static Block) -> &'static [u8];

impl Block {
    /// Bytes that are used as they are.
    pub const fn raw(bytes: &'static [u8]) -> Self {
        Self { stored: bytes, size: 0, unpack: None, unpacked: OnceRef::new() }
    }

    /// Bytes in upkr's default format, which unpack to `size` bytes on first use.
    pub const fn packed(packed: &'static [u8], size: u32) -> Self {
        Self { stored: packed, size, unpack: Some(|block| block.unpacked(unpack)), unpacked: OnceRef::new() }
    }

    /// Like [`Block::packed`], for what [`pack_modelled`](super::pack_modelled) gave.
    pub const fn modelled(packed: &'static [u8], size: u32) -> Self {
        Self { stored: packed, size, unpack: Some(|block| block.unpacked(unpack_modelled)), unpacked: OnceRef::new() }
    }

    fn unpacked(&'static self, unpack: impl Fn(&[u8], usize) -> Box<[u8]>) -> &'static [u8] {
        self.unpacked.get_or_init(|| Box::leak(Box::new(&*Box::leak(unpack(self.stored, self.size as usize)))))
    }

    /// The contents, unpacked.
    pub fn bytes(&'static self) -> &'static [u8] {
        self.unpack.map_or(self.stored, |unpack| unpack(self))
    }
}

/// One asset's part of a [`Block`].
#[derive(Clone, Copy)]
pub struct Blob {
    block: &'static Block,
    offset: u32,
    length: u32,
}

impl Blob {
    /// `length` bytes from `offset` in the unpacked block.
    pub const fn new(block: &'static Block, offset: u32, length: u32) -> Self {
        Self { block, offset, length }
    }

    /// Bytes that were made while the program runs. They are never freed.
    pub(crate) fn leak(bytes: Vec<u8>) -> Self {
        let length = bytes.len() as u32;
        Self::new(Box::leak(Box::new(Block::raw(bytes.leak()))), 0, length)
    }

    /// The bytes; none if they lie outside the block.
    pub fn bytes(&self) -> &'static [u8] {
        let start = self.offset as usize;
        self.block.bytes().get(start..start + self.length as usize).unwrap_or_default()
    }
}

/// A type that the importer stores as bytes.
pub trait Decode {
    /// Builds the value from what its encoder wrote. Other bytes may give nonsense, but are memory-safe.
    fn decode(bytes: &'static [u8]) -> Self;
}

/// A `static` that dereferences to a value which is decoded on first use.
pub struct Asset<T: 'static> {
    // Leaked, as a static is never dropped and the code for dropping would still be linked.
    value: OnceRef<'static, T>,
    blob: Blob,
    // A pointer, so that code which only might meet an asset links no decoder.
    decode: fn(&'static [u8]) -> T,
}

impl<T: Decode> Asset<T> {
    /// An asset that is not decoded yet.
    pub const fn new(blob: Blob) -> Self {
        Self::decoded_by(blob, T::decode)
    }

    pub(crate) const fn decoded_by(blob: Blob, decode: fn(&'static [u8]) -> T) -> Self {
        Self { value: OnceRef::new(), blob, decode }
    }

    #[inline(always)]
    pub(crate) fn loaded(&self) -> Option<&T> {
        self.value.get()
    }

    /// Decodes the asset now, so that its first use allocates nothing.
    #[cold]
    #[inline(never)]
    pub fn load(&self) -> &T {
        self.value.get_or_init(|| Box::leak(Box::new((self.decode)(self.blob.bytes()))))
    }
}

impl<T: Decode> Deref for Asset<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self.loaded() {
            Some(value) => value,
            None => self.load(),
        }
    }
}
