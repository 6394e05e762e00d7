//! The building blocks of the private asset formats: LEB128 integers and counted bytes.

use alloc::vec::Vec;

/// Reads what a [`Writer`] wrote. Past the end it gives zeroes and empty slices, so decoders need no error paths.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    /// A reader at the start of `bytes`.
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    /// The bytes not read yet.
    pub const fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// One byte.
    pub fn byte(&mut self) -> u8 {
        self.rest.split_off_first().map_or(0, |&byte| byte)
    }

    /// An unsigned integer, stored in one byte below 128.
    pub fn unsigned(&mut self) -> u32 {
        let (mut value, mut shift) = (0, 0u32);
        loop {
            let byte = self.byte();
            value |= u32::from(byte & 0x7F).wrapping_shl(shift);
            if byte < 0x80 {
                return value;
            }
            shift = shift.wrapping_add(7);
        }
    }

    /// A signed integer, stored in one byte from -64 to 63.
    pub fn signed(&mut self) -> i32 {
        let zigzag = self.unsigned();
        (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)
    }

    /// The next `count` bytes, or as many as are left.
    pub fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Bytes that were written with their count.
    pub fn bytes(&mut self) -> &'a [u8] {
        let count = self.unsigned();
        self.take(count as usize)
    }
}

/// Writes what a [`Reader`] reads.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    written: Vec<u8>,
}

impl Writer {
    /// An empty writer.
    pub const fn new() -> Self {
        Self { written: Vec::new() }
    }

    /// Everything written.
    pub fn finish(self) -> Vec<u8> {
        self.written
    }

    /// For [`Reader::byte`].
    pub fn byte(&mut self, byte: u8) {
        self.written.push(byte);
    }

    /// For [`Reader::unsigned`].
    pub fn unsigned(&mut self, mut value: u32) {
        while value >= 0x80 {
            self.byte(value as u8 | 0x80);
            value >>= 7;
        }
        self.byte(value as u8);
    }

    /// For [`Reader::signed`].
    pub fn signed(&mut self, value: i32) {
        self.unsigned((value << 1 ^ value >> 31) as u32);
    }

    /// For [`Reader::take`].
    pub fn raw(&mut self, bytes: &[u8]) {
        self.written.extend_from_slice(bytes);
    }

    /// For [`Reader::bytes`].
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.unsigned(bytes.len() as u32);
        self.raw(bytes);
    }
}
