//! Writes Aseprite files, chunk by chunk.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub const HIDDEN: u16 = 0;
pub const VISIBLE: u16 = 1;
pub const GROUP: u16 = 1;
pub const TILEMAP: u16 = 2;
pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

pub type Chunk = Vec<u8>;

pub struct File {
    pub size: [u16; 2],
    pub depth: u16,
    pub isolates_groups: bool,
    /// Each frame's milliseconds and chunks.
    pub frames: Vec<(u16, Vec<Chunk>)>,
}

impl File {
    /// One RGBA frame.
    pub fn new(size: [u16; 2], chunks: Vec<Chunk>) -> Self {
        Self { size, depth: 32, isolates_groups: false, frames: vec![(100, chunks)] }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let flags = if self.isolates_groups { 3 } else { 1 };
        let mut file = words(&[0, 0, 0xA5E0, self.frames.len() as u16, self.size[0], self.size[1], self.depth, flags]);
        file.resize(128, 0);
        for (milliseconds, chunks) in &self.frames {
            file.extend(sized(&[words(&[0xF1FA, chunks.len() as u16, *milliseconds, 0, 0, 0]), chunks.concat()]));
        }
        file
    }
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[parts.concat().len() as u32 + 4]), parts.concat()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub blend: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, depth: 0, blend: 0, opacity: 255 };

impl Layer {
    pub fn chunk(self) -> Chunk {
        let fields = [0x2004, self.flags, self.kind, self.depth, 0, 0, self.blend, self.opacity.into(), 0];
        sized(&[words(&fields), string("layer"), longs(&[0])])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub x: i16,
    pub opacity: u8,
    pub z_index: i16,
}

pub fn cel(layer: u16) -> Cel {
    Cel { layer, x: 0, opacity: 255, z_index: 0 }
}

impl Cel {
    fn chunk(self, kind: u16, content: &[Vec<u8>]) -> Chunk {
        let place = words(&[0x2005, self.layer, self.x as u16, 0]);
        sized(&[place, vec![self.opacity], words(&[kind, self.z_index as u16]), vec![0; 5], content.concat()])
    }

    pub fn image(self, size: [u16; 2], bytes: &[u8]) -> Chunk {
        self.chunk(2, &[words(&size), zlib(bytes)])
    }

    pub fn row(self, pixels: &[[u8; 4]]) -> Chunk {
        self.image([pixels.len() as u16, 1], pixels.as_flattened())
    }

    pub fn linked(self, frame: u16) -> Chunk {
        self.chunk(1, &[words(&[frame])])
    }

    pub fn tiles(self, row: &[u32]) -> Chunk {
        let masks = longs(&[FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
        self.chunk(3, &[words(&[row.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&longs(row))])
    }
}

/// Tiles of 2 x 2.
pub fn tileset(tiles: &[[[u8; 4]; 4]]) -> Chunk {
    let pixels = zlib(tiles.as_flattened().as_flattened());
    let header = [words(&[0x2023]), longs(&[0, 6, tiles.len() as u32]), words(&[2, 2]), vec![0; 16], string("")];
    sized(&[header.concat(), longs(&[pixels.len() as u32]), pixels])
}

pub fn palette(colors: &[[u8; 4]]) -> Chunk {
    let entries = colors.iter().flat_map(|color| [0, 0].iter().chain(color)).copied().collect();
    sized(&[words(&[0x2019]), longs(&[colors.len() as u32, 0, colors.len() as u32 - 1, 0, 0]), entries])
}

/// Each tag is a name, its first and last frames, its direction and its repeats.
pub fn tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Chunk {
    let tag = |&(name, frames, direction, repeat): &(&str, [u16; 2], u8, u16)| {
        [words(&frames), vec![direction], words(&[repeat]), vec![0; 10], string(name)].concat()
    };
    sized(&[words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()])
}

/// Each key is a frame and a rectangle, then the centre if `flags` has 1, then the pivot if it has 2.
pub fn slice(name: &str, flags: u32, keys: &[&[u32]]) -> Chunk {
    sized(&[words(&[0x2022]), longs(&[keys.len() as u32, flags, 0]), string(name), longs(&keys.concat())])
}
