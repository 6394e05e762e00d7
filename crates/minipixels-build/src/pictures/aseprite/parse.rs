//! The chunks of an Aseprite file, as its `ase-file-specs.md` lays them out.

use std::collections::HashMap;

use minipixels_core::math::IVec2;

use super::blend::BlendMode;
use super::cursor::Cursor;
use super::{
    Cel, ColorMode, Document, Frame, Grid, Layer, LayerKind, Slice, SliceKey, Tag, TileBits, Tileset, damaged,
    unsupported,
};
use crate::pictures::check_size;
use crate::{Diagnostic, Result};

pub const FILE_MAGIC: u16 = 0xA5E0;
const FRAME_MAGIC: u16 = 0xF1FA;
const HEADER_BYTES: usize = 128;
/// Each tag and slice may become a table with a row for every frame.
const MAX_TABLE_ROWS: usize = 1 << 20;

const OLD_PALETTE_CHUNK: u16 = 0x0004;
const SIX_BIT_PALETTE_CHUNK: u16 = 0x0011;
const LAYER_CHUNK: u16 = 0x2004;
const CEL_CHUNK: u16 = 0x2005;
const TAGS_CHUNK: u16 = 0x2018;
const PALETTE_CHUNK: u16 = 0x2019;
const SLICE_CHUNK: u16 = 0x2022;
const TILESET_CHUNK: u16 = 0x2023;

const HAS_LAYER_OPACITY: u32 = 1;
const ISOLATES_GROUPS: u32 = 2;
const LAYER_VISIBLE: u16 = 1;
const LAYER_BACKGROUND: u16 = 8;
const LAYER_REFERENCE: u16 = 64;
const COLOR_HAS_NAME: u16 = 1;
const SLICE_HAS_CENTER: u32 = 1;
const SLICE_HAS_PIVOT: u32 = 2;
const TILESET_IS_LINKED: u32 = 1;
const TILESET_HAS_TILES: u32 = 2;

impl<'a> Document<'a> {
    /// Reads the structure of a file. The error has no place.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Cursor(bytes);
        let mut header = Cursor(file.take(HEADER_BYTES)?);
        header.take(6)?;
        let (frame_count, width, height) = (header.u16()?, header.u16()?, header.u16()?);
        let (depth, flags, default_milliseconds) = (header.u16()?, header.u32()?, header.u16()?);
        header.take(8)?;
        let color_mode = match depth {
            32 => ColorMode::Rgba,
            16 => ColorMode::Grayscale,
            8 => ColorMode::Indexed { transparent: header.u8()? },
            other => return Err(unsupported("colour depth", other)),
        };
        if frame_count == 0 || width == 0 || height == 0 {
            return Err(damaged("it has no pixels"));
        }
        check_size(width.into(), height.into())?;
        let mut parser = Parser {
            document: Self {
                width: width.into(),
                height: height.into(),
                frames: Vec::new(),
                tags: Vec::new(),
                slices: Vec::new(),
                color_mode,
                isolates_groups: flags & ISOLATES_GROUPS != 0,
                layers: Vec::new(),
                tilesets: HashMap::new(),
            },
            has_layer_opacity: flags & HAS_LAYER_OPACITY != 0,
            default_milliseconds,
            open_groups: Vec::new(),
            palette: [[0; 4]; 256],
            has_new_palette: false,
        };
        for _ in 0..frame_count {
            parser.frame(file.section()?)?;
        }
        let mut document = parser.document;
        if (document.tags.len() + document.slices.len()) * usize::from(frame_count) > MAX_TABLE_ROWS {
            let help =
                format!("the limits are {MAX_TABLE_ROWS} for the frames times the tags and slices: split the file");
            return Err(Diagnostic::error("this Aseprite file's timeline is too large").help(help));
        }
        // Aseprite itself keeps a tag whose frames were deleted.
        for tag in &mut document.tags {
            tag.last = tag.last.min(frame_count - 1);
            tag.first = tag.first.min(tag.last);
        }
        Ok(document)
    }
}

struct Parser<'a> {
    document: Document<'a>,
    has_layer_opacity: bool,
    default_milliseconds: u16,
    /// The groups around the next layer, outermost first.
    open_groups: Vec<usize>,
    palette: [[u8; 4]; 256],
    has_new_palette: bool,
}

impl<'a> Parser<'a> {
    fn frame(&mut self, mut frame: Cursor<'a>) -> Result<()> {
        if frame.u16()? != FRAME_MAGIC {
            return Err(damaged("a frame has no header"));
        }
        let (old_count, milliseconds) = (frame.u16()?, frame.u16()?);
        frame.take(2)?;
        let count = Some(frame.u32()?).filter(|&count| count > 0).unwrap_or(old_count.into());
        let mut cels = HashMap::new();
        for _ in 0..count {
            let mut chunk = frame.section()?;
            match chunk.u16()? {
                OLD_PALETTE_CHUNK if !self.has_new_palette => self.old_palette(chunk, |value| value)?,
                SIX_BIT_PALETTE_CHUNK if !self.has_new_palette => self.old_palette(chunk, |six| six << 2 | six >> 4)?,
                PALETTE_CHUNK => self.palette(chunk)?,
                LAYER_CHUNK => self.layer(chunk)?,
                CEL_CHUNK => cels.extend(self.cel(chunk)?),
                TAGS_CHUNK => self.document.tags = tags(chunk)?,
                SLICE_CHUNK => self.document.slices.push(slice(chunk)?),
                TILESET_CHUNK => self.document.tilesets.extend([tileset(chunk)?]),
                _ => {}
            }
        }
        let milliseconds = if milliseconds > 0 { milliseconds } else { self.default_milliseconds };
        self.document.frames.push(Frame { milliseconds, palette: self.palette, cels });
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Cursor, widen: fn(u8) -> u8) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(widen);
                self.set_color(index, [red, green, blue, 255]);
                index += 1;
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Cursor) -> Result<()> {
        self.has_new_palette = true;
        let (_size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.take(8)?;
        for index in first..=last {
            let flags = chunk.u16()?;
            self.set_color(index as usize, chunk.array()?);
            if flags & COLOR_HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        Ok(())
    }

    /// A palette may be longer than a pixel's index can reach.
    fn set_color(&mut self, index: usize, color: [u8; 4]) {
        if let Some(entry) = self.palette.get_mut(index) {
            *entry = color;
        }
    }

    fn layer(&mut self, mut chunk: Cursor) -> Result<()> {
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, chunk.u16()?);
        chunk.take(4)?;
        let (blend, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.take(3)?;
        chunk.string()?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.u32()? },
            other => return Err(unsupported("kind of layer", other)),
        };
        let layers = &mut self.document.layers;
        self.open_groups.truncate(depth.into());
        let (parent, depth) = (self.open_groups.last().copied(), self.open_groups.len());
        if kind == LayerKind::Group {
            self.open_groups.push(layers.len());
        }
        let background = flags & LAYER_BACKGROUND != 0;
        layers.push(Layer {
            kind,
            parent,
            depth,
            visible: flags & (LAYER_VISIBLE | LAYER_REFERENCE) == LAYER_VISIBLE
                && parent.is_none_or(|parent| layers[parent].visible),
            background,
            blend: BlendMode::numbered(if background { 0 } else { blend })
                .ok_or_else(|| unsupported("blend mode", blend))?,
            opacity: if self.has_layer_opacity && !background { opacity } else { u8::MAX },
        });
        Ok(())
    }

    /// The cel and its layer; `None` for a link to nothing, which Aseprite also drops.
    fn cel(&self, mut chunk: Cursor<'a>) -> Result<Option<(usize, Cel<'a>)>> {
        const RAW: u16 = 0;
        const LINKED: u16 = 1;
        const COMPRESSED: u16 = 2;
        const TILEMAP: u16 = 3;
        let layer = usize::from(chunk.u16()?);
        let position = IVec2::new(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        match kind {
            RAW | COMPRESSED | TILEMAP => {
                let (width, height) = (chunk.u16()?.into(), chunk.u16()?.into());
                let tile_bits = (kind == TILEMAP).then(|| tile_bits(&mut chunk)).transpose()?;
                let grid = Grid { width, height, bytes: chunk.0, compressed: kind != RAW };
                Ok(Some((layer, Cel { position, opacity, z_index, grid, tile_bits })))
            }
            LINKED => {
                let frame = self.document.frames.get(usize::from(chunk.u16()?));
                let original = frame.and_then(|frame| frame.cels.get(&layer));
                Ok(original.map(|&original| (layer, Cel { position, opacity, z_index, ..original })))
            }
            other => Err(unsupported("kind of cel", other)),
        }
    }
}

fn tile_bits(chunk: &mut Cursor) -> Result<TileBits> {
    let bytes_per_cell = match chunk.u16()? {
        bits @ (8 | 16 | 32) => usize::from(bits / 8),
        other => return Err(unsupported("tile width in bits", other)),
    };
    let (id, flip_x, flip_y, flip_diagonal) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?);
    chunk.take(10)?;
    Ok(TileBits { bytes_per_cell, id, flip_x, flip_y, flip_diagonal })
}

fn tileset(mut chunk: Cursor<'_>) -> Result<(u32, Tileset<'_>)> {
    let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    let (width, tile_height) = (usize::from(chunk.u16()?), usize::from(chunk.u16()?));
    if width == 0 || tile_height == 0 {
        return Err(damaged("a tileset has tiles of no size"));
    }
    chunk.take(16)?;
    chunk.string()?;
    if flags & TILESET_IS_LINKED != 0 {
        chunk.take(8)?;
    }
    let mut strip = None;
    if flags & TILESET_HAS_TILES != 0 {
        chunk.take(4)?;
        let height = tile_height.saturating_mul(count as usize);
        strip = Some(Grid { width, height, bytes: chunk.0, compressed: true });
    }
    Ok((id, Tileset { tile_height, strip }))
}

fn tags(mut chunk: Cursor) -> Result<Vec<Tag>> {
    const REVERSE: u8 = 1;
    const PING_PONG: u8 = 2;
    const PING_PONG_REVERSE: u8 = 3;
    let count = chunk.u16()?;
    chunk.take(8)?;
    let tag = |_| {
        let (first, last, direction, repeat) = (chunk.u16()?, chunk.u16()?, chunk.u8()?, chunk.u16()?);
        chunk.take(10)?;
        let reversed = matches!(direction, REVERSE | PING_PONG_REVERSE);
        let ping_pong = matches!(direction, PING_PONG | PING_PONG_REVERSE);
        Ok(Tag { name: chunk.string()?, first, last, reversed, ping_pong, repeat })
    };
    (0..count).map(tag).collect()
}

fn slice(mut chunk: Cursor) -> Result<Slice> {
    let (count, flags) = (chunk.u32()?, chunk.u32()?);
    chunk.take(4)?;
    let name = chunk.string()?;
    let key = |_| {
        Ok(SliceKey {
            frame: chunk.u32()? as usize,
            bounds: chunk.rect()?,
            center: (flags & SLICE_HAS_CENTER != 0).then(|| chunk.rect()).transpose()?,
            pivot: (flags & SLICE_HAS_PIVOT != 0).then(|| chunk.point()).transpose()?,
        })
    };
    Ok(Slice { name, keys: (0..count).map(key).collect::<Result<_>>()? })
}
