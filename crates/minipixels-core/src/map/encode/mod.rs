//! Writes the stored form of levels. It is private, and may change freely.
//!
//! Everything is a record in one heap. Text, property lists and tile details are stored once and named by their
//! offset. Each level, and last the directory, is a row of records, which `stored` lists. Fields that seldom differ
//! come last in a record, so that the compressor finds them as one match.

mod heap;
mod layers;
mod markers;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use self::heap::{HeapWriter, write_numbers, write_record, write_table};
use super::source::{Encoded, Features, LevelSource, LevelsSource, ObjectSource, Property, Solidity, TileSource};
use super::stored::key;
use super::{Levels, ObjectShape};
use crate::assets::{Asset, Blob, Writer};

struct Encoder<'a> {
    source: &'a LevelsSource,
    heap: HeapWriter,
    features: u8,
    /// The id after the last of each run.
    run_ends: Vec<u32>,
}

impl LevelsSource {
    /// The stored form.
    pub fn encode(&self) -> Encoded {
        let run_ends = self.runs.iter().scan(1, |end, run| {
            *end += run.count;
            Some(*end)
        });
        let mut encoder = Encoder { source: self, heap: HeapWriter::new(), features: 0, run_ends: run_ends.collect() };
        // Kinds come first, where an offset takes one byte.
        for object in self.levels.iter().flat_map(|level| &level.objects) {
            encoder.heap.text(&object.kind);
        }
        let details = encoder.tile_details();
        let bodies: Vec<_> = self.levels.iter().map(|level| encoder.level(level).into_boxed_slice()).collect();
        let levels: Vec<_> = bodies.into_iter().map(|body| encoder.heap.append(&body)).collect();

        let mut directory = Writer::new();
        write_table(&mut directory, details.iter().copied());
        write_table(&mut directory, levels.iter().map(|&offset| offset as u32));
        write_record(&mut directory, [encoder.run_ends.last().map_or(1, |&end| end as i32), self.sheet_base as i32]);
        encoder.tile_runs(&mut directory);
        encoder.layer_capacities(&mut directory);
        encoder.animations(&mut directory);
        encoder.tilesets(&mut directory);
        let directory = encoder.heap.append(&directory.finish());
        Encoded { bytes: encoder.heap.finish(), directory, levels, features: Features(encoder.features) }
    }

    /// The levels as a game gets them, with these encoded pictures. For tools: the memory is never freed.
    pub fn leak(self, pictures: Vec<Vec<u8>>) -> &'static Levels {
        let Encoded { bytes, directory, features, .. } = self.encode();
        let pictures: Vec<_> = pictures.into_iter().map(|picture| Asset::new(Blob::leak(picture))).collect();
        Box::leak(Box::new(Levels::new(Blob::leak(bytes), directory, pictures.leak(), features)))
    }
}

impl Encoder<'_> {
    fn require(&mut self, feature: u8, needed: bool) {
        self.features |= if needed { feature } else { 0 };
    }

    fn tile_runs(&self, directory: &mut Writer) {
        write_record(
            directory,
            self.source.runs.iter().flat_map(|run| {
                let (picture, first) = (run.picture.map_or(-1, |index| index as i32), run.first);
                let [count, columns] = [run.count, run.columns].map(|number| number as i32);
                [count, picture, columns, first.x, first.y, first.w, first.h, run.spacing, run.offset.x, run.offset.y]
            }),
        );
    }

    fn tilesets(&mut self, directory: &mut Writer) {
        let mut numbers = Vec::new();
        for (ids, properties) in &self.source.tileset_properties {
            numbers.extend([ids.start as i32, ids.end as i32, self.heap.properties(properties, &[])]);
        }
        write_record(directory, numbers);
    }

    fn tile_details(&mut self) -> Vec<u32> {
        let mut offsets = vec![0; self.source.tiles.keys().last().map_or(0, |&id| id as usize + 1)];
        for (&id, TileSource { kind, properties, shape, outlines, .. }) in &self.source.tiles {
            let (kind, properties) = (self.heap.text(kind), self.heap.properties(properties, &[]));
            let shape = shape.map_or(0, |shape| i32::from(shape.to_bits()) + 1);
            let outlines = self.objects(outlines);
            let numbers = [kind, properties, shape, self.heap.record(outlines)];
            let needed = numbers.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1);
            offsets[id as usize] = self.heap.numbers(numbers.into_iter().take(needed)) as u32;
        }
        offsets
    }

    fn animations(&mut self, directory: &mut Writer) {
        let mut writer = Writer::new();
        for (&id, tile) in self.source.tiles.iter().filter(|(_, tile)| !tile.frames.is_empty()) {
            self.features |= Features::ANIMATION;
            let period = tile.frames.iter().fold(0i32, |sum, frame| sum.saturating_add(frame.1 as i32));
            write_numbers(&mut writer, [id as i32, period]);
            write_record(&mut writer, tile.frames.iter().flat_map(|&(id, time)| [id as i32, time as i32]));
        }
        directory.bytes(&writer.finish());
    }

    /// How many layers a map needs at most, and how many cells each.
    fn layer_capacities(&self, directory: &mut Writer) {
        let mut capacities = Vec::new();
        for level in &self.source.levels {
            capacities.resize(capacities.len().max(level.layers.len()), 0);
            for (capacity, layer) in capacities.iter_mut().zip(&level.layers) {
                *capacity = layers::cell_count(layer).max(*capacity);
            }
        }
        write_record(directory, [capacities.len() as i32].into_iter().chain(capacities));
    }

    fn level(&mut self, level: &LevelSource) -> Vec<u8> {
        let reserved = [
            (key::BACKGROUND, level.background.map(Property::Color)),
            (key::SIZED_BY_SHEET, level.sized_by_sheet.then_some(Property::Bool(true))),
        ];
        let (name, properties) = (self.heap.text(&level.name), self.heap.properties(&level.properties, &reserved));
        let layers = || level.layers.iter();
        let main_layer = layers().position(|layer| layer.solidity == Solidity::All);
        let main_layer = main_layer.or_else(|| layers().position(|layer| layer.has_tiles())).unwrap_or(layers().len());
        let LevelSource { position, corner, size, tile_size, trim, .. } = *level;
        let (world, spawn, exit) = (position + corner, self.source.spawn(level), self.source.exit(level));
        let pairs = [spawn, exit.position(), exit.size(), corner, size * tile_size - trim, size, tile_size];
        let numbers =
            [name, world.x, world.y, properties].into_iter().chain(pairs.into_iter().flat_map(|it| [it.x, it.y]));

        let mut writer = Writer::new();
        write_record(&mut writer, numbers.chain([main_layer as i32, level.floor]));
        writer.bytes(&self.objects(&level.objects));
        level.layers.iter().for_each(|layer| self.layer(layer, level.parallax_origin, &mut writer));
        // An empty layer ends the list.
        writer.raw(&[0; 3]);
        writer.finish()
    }

    fn objects(&mut self, objects: &[ObjectSource]) -> Vec<u8> {
        if objects.is_empty() {
            return Vec::new();
        }
        self.features |= Features::OBJECTS;
        let measures = |object: &ObjectSource| [object.rect.x, object.rect.y, object.rect.w, object.rect.h];
        let unit = objects.iter().flat_map(measures).map(i32::saturating_abs).fold(0, common_divisor).max(1);
        let mut writer = Writer::new();
        writer.unsigned(unit as u32);
        let mut previous_id = 0;
        for object in objects {
            let [x, y, w, h] = measures(object).map(|measure| measure / unit);
            let (kind, name) = (self.heap.text(&object.kind), self.heap.text(&object.name));
            let properties = self.heap.properties(&object.properties, &reserved_properties(object));
            let id_step = object.id.wrapping_sub(previous_id) as i32;
            write_numbers(&mut writer, [x, y, kind, w, h, name, object.tile.0 as i32, properties, id_step]);
            previous_id = object.id;
        }
        writer.finish()
    }
}

fn reserved_properties(object: &ObjectSource) -> [(&'static str, Option<Property>); 7] {
    let text = |text: &str| (!text.is_empty()).then(|| Property::Text(text.into()));
    let points = || Property::List(object.points.iter().copied().map(Property::Point).collect());
    [
        (key::LAYER, text(&object.layer)),
        (key::SHAPE, (object.shape != ObjectShape::Rectangle).then_some(Property::Int(object.shape as i32))),
        (key::POINTS, (!object.points.is_empty()).then(points)),
        (key::ROTATION, (object.rotation != 0.0).then_some(Property::Float(object.rotation))),
        (key::TEXT, text(&object.text)),
        (key::OPACITY, object.opacity.map(Property::Float)),
        (key::HIDDEN, object.hidden.then_some(Property::Bool(true))),
    ]
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
