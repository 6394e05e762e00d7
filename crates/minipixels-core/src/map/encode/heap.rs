//! The writing side of `stored`.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::assets::Writer;
use crate::map::properties::stored_color;
use crate::map::source::Property;
use crate::map::stored::tag;

pub(super) struct HeapWriter {
    bytes: Vec<u8>,
    records: BTreeMap<Vec<u8>, i32>,
}

impl HeapWriter {
    pub fn new() -> Self {
        Self { bytes: vec![0], records: BTreeMap::from([(Vec::new(), 0)]) }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.shrink_to_fit();
        self.bytes
    }

    /// Adds bytes without a count, and returns their offset.
    pub fn append(&mut self, bytes: &[u8]) -> i32 {
        self.bytes.extend_from_slice(bytes);
        (self.bytes.len() - bytes.len()) as i32
    }

    /// The offset of counted bytes, which are added if they are new.
    pub fn record(&mut self, bytes: Vec<u8>) -> i32 {
        if let Some(&offset) = self.records.get(&bytes) {
            return offset;
        }
        let mut counted = Writer::new();
        counted.bytes(&bytes);
        let offset = self.append(&counted.finish());
        self.records.insert(bytes, offset);
        offset
    }

    pub fn text(&mut self, text: &str) -> i32 {
        self.record(text.into())
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = i32>) -> i32 {
        let mut writer = Writer::new();
        write_numbers(&mut writer, numbers);
        self.record(writer.finish())
    }

    /// The editor's properties, and those of the `reserved` ones that are set.
    pub fn properties(&mut self, own: &[(String, Property)], reserved: &[(&str, Option<Property>)]) -> i32 {
        let own = own.iter().map(|(name, value)| (name.as_str(), value));
        self.entries(&mut own.chain(reserved.iter().filter_map(|(name, value)| Some((*name, value.as_ref()?)))))
    }

    fn entries(&mut self, entries: &mut dyn Iterator<Item = (&str, &Property)>) -> i32 {
        let mut numbers = Vec::new();
        for (name, value) in entries {
            let (name, (tag, number)) = (self.text(name), self.value(value));
            numbers.extend([name, tag, number]);
        }
        self.numbers(numbers)
    }

    fn value(&mut self, value: &Property) -> (i32, i32) {
        match value {
            Property::Bool(flag) => (tag::BOOL, i32::from(*flag)),
            Property::Int(number) => (tag::INT, *number),
            Property::Float(number) => (tag::FLOAT, number.to_bits().swap_bytes() as i32),
            Property::Text(text) => (tag::TEXT, self.text(text)),
            Property::Color(color) => (tag::COLOR, stored_color(*color)),
            Property::Point(point) => (tag::POINT, self.numbers([point.x, point.y])),
            Property::Object(id) => (tag::OBJECT, *id as i32),
            Property::List(items) => (tag::LIST, self.entries(&mut items.iter().map(|item| ("", item)))),
            Property::Class(members) => (tag::CLASS, self.properties(members, &[])),
        }
    }
}

pub(super) fn write_numbers(writer: &mut Writer, numbers: impl IntoIterator<Item = i32>) {
    numbers.into_iter().for_each(|number| writer.unsigned(number as u32));
}

/// A record of integers.
pub(super) fn write_record(writer: &mut Writer, numbers: impl IntoIterator<Item = i32>) {
    let mut record = Writer::new();
    write_numbers(&mut record, numbers);
    writer.bytes(&record.finish());
}

/// The record of a `Table`.
pub(super) fn write_table(writer: &mut Writer, values: impl ExactSizeIterator<Item = u32> + Clone) {
    let used_bits = values.clone().fold(0, |bits, value| bits | value);
    let planes = (0..4).filter(|&plane| used_bits.to_le_bytes()[plane] != 0);
    let mut head = Writer::new();
    write_numbers(&mut head, [values.len() as i32, planes.clone().map(|plane| 1 << plane).sum()]);
    let head = head.finish();
    // Written in place, since a layer's table may take a hundred megabytes.
    writer.unsigned((head.len() + planes.clone().count() * values.len()) as u32);
    writer.raw(&head);
    planes.for_each(|plane| values.clone().for_each(|value| writer.byte((value >> (8 * plane)) as u8)));
}
