//! Flattening the layers of Aseprite frames.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::Read;
use std::ops::Range;

use flate2::bufread::ZlibDecoder;

use super::{Cel, ColorMode, Document, Frame, Grid, Layer, LayerKind, TileBits, damaged};
use crate::pictures::{MAX_PIXELS, MAX_SIDE, check_size};
use crate::{Diagnostic, Picture, Result};

/// The most pixels to unpack and blend for one file, over all its frames and layers.
const MAX_WORK: u64 = 1 << 30;
/// The deepest nesting of groups that are flattened on their own.
const MAX_GROUP_DEPTH: usize = 64;
/// What looking at a layer in a frame costs, counted in pixels.
const LAYER_WORK: u64 = 16;

impl Document<'_> {
    /// One frame, counted from 0.
    pub fn frame(&self, index: usize) -> Result<Picture> {
        let count = self.frames.len();
        let frame = self.frames.get(index).ok_or_else(|| {
            Diagnostic::error(format!("there is no frame {index}")).help(format!("the frames are 0 to {}", count - 1))
        })?;
        Renderer::new(self, index..index + 1)?.flatten(frame, None)
    }

    /// All frames from left to right, in as few full rows as the widest picture allows.
    pub fn sheet(&self) -> Result<Picture> {
        let (count, width, height) = (self.frames.len() as u64, u64::from(self.width), u64::from(self.height));
        let most = count.min(MAX_SIDE / width);
        let fills_rows = |columns: &u64| count.is_multiple_of(*columns) && count / columns * height <= MAX_SIDE;
        let columns = (1..=most).rev().find(fills_rows).unwrap_or(most);
        let rows = count.div_ceil(columns);
        check_size(columns * width, rows * height)?;
        let mut renderer = Renderer::new(self, 0..self.frames.len())?;
        let mut sheet = Picture::blank((columns * width) as u32, (rows * height) as u32)?;
        for (index, frame) in (0..).zip(&self.frames) {
            let (column, row) = (index % columns as u32, index / columns as u32);
            sheet.paste(&renderer.flatten(frame, None)?, column * self.width, row * self.height);
        }
        Ok(sheet)
    }
}

struct Renderer<'a> {
    document: &'a Document<'a>,
    /// The visible layers that are blended straight onto each isolated group, or onto the frame.
    stacks: HashMap<Option<usize>, Vec<usize>>,
    /// Unpacked on first use.
    tilesets: HashMap<u32, Vec<u8>>,
}

impl<'a> Renderer<'a> {
    /// Fails at once if rendering `frames` would take unreasonable time or memory.
    fn new(document: &'a Document<'a>, frames: Range<usize>) -> Result<Self> {
        let area = u64::from(document.width) * u64::from(document.height);
        let mut stacks = HashMap::<_, Vec<_>>::new();
        let (mut work_per_frame, mut depth) = (0, 0);
        for (index, layer) in document.layers.iter().enumerate().filter(|(_, layer)| layer.visible) {
            if layer.kind != LayerKind::Group || document.isolates_groups {
                stacks.entry(layer.parent.filter(|_| document.isolates_groups)).or_default().push(index);
                work_per_frame += LAYER_WORK + if layer.kind == LayerKind::Image { 0 } else { area };
                depth = depth.max(if layer.kind == LayerKind::Group { layer.depth + 1 } else { 0 });
            }
        }
        let frames = &document.frames[frames];
        let is_visible = |layer: usize| document.layers.get(layer).is_some_and(|layer| layer.visible);
        let cels = || frames.iter().flat_map(|frame| &frame.cels).filter(|(layer, _)| is_visible(**layer));
        let areas = || cels().map(|(_, cel)| cel.grid.area());
        let strips = document.tilesets.values().filter_map(|tileset| tileset.strip);
        let tileset_area = strips.fold(0u64, |sum, strip| sum.saturating_add(strip.area()));
        let work = areas().sum::<u64>().saturating_add(work_per_frame.saturating_mul(frames.len() as u64));
        let largest = areas().chain([tileset_area, area * depth as u64]).max().unwrap_or(0);
        if work > MAX_WORK || largest > MAX_PIXELS || depth > MAX_GROUP_DEPTH {
            return Err(Diagnostic::error("this Aseprite file is too large to flatten").help(format!(
                "the limits are {MAX_PIXELS} pixels in a cel, {MAX_WORK} in all, and groups {MAX_GROUP_DEPTH} deep: \
                 merge layers, or split the file"
            )));
        }
        Ok(Self { document, stacks, tilesets: HashMap::new() })
    }

    fn flatten(&mut self, frame: &Frame, group: Option<usize>) -> Result<Picture> {
        let document = self.document;
        let mut picture = Picture::blank(document.width, document.height)?;
        let mut stack = self.stacks.get(&group).cloned().unwrap_or_default();
        // A z-index moves one cel up or down by that many layers, past a cel that is already there.
        stack.sort_by_key(|&index| {
            let z_index = frame.cels.get(&index).map_or(0, |cel| isize::from(cel.z_index));
            (index as isize + z_index, z_index)
        });
        for index in stack {
            let layer = &document.layers[index];
            if layer.kind == LayerKind::Group {
                let children = self.flatten(frame, Some(index))?;
                for (backdrop, &source) in picture.pixels_mut().iter_mut().zip(children.pixels()) {
                    *backdrop = layer.blend.apply(*backdrop, source, layer.opacity);
                }
            } else if let Some(cel) = frame.cels.get(&index) {
                self.draw_cel(&mut picture, frame, layer, cel)?;
            }
        }
        Ok(picture)
    }

    fn draw_cel(&mut self, picture: &mut Picture, frame: &Frame, layer: &Layer, cel: &Cel) -> Result<()> {
        let mode = self.document.color_mode;
        let color = |bytes: &[u8], index| mode.color(bytes, index, frame, layer);
        let Grid { width, height, .. } = cel.grid;
        let (LayerKind::Tilemap { tileset: id }, Some(bits)) = (layer.kind, cel.tile_bits) else {
            let bytes = cel.grid.unpack(mode.bytes_per_pixel())?;
            blend_cel(picture, layer, cel, (width, height), |x, y| color(&bytes, y * width + x));
            return Ok(());
        };
        let tileset = self.document.tilesets.get(&id).ok_or_else(|| damaged("a tilemap has no tileset"))?;
        let strip = tileset.strip.ok_or_else(|| {
            Diagnostic::error("a tilemap's tiles are in another file").help("embed the tileset, or flatten the layer")
        })?;
        let tiles = match self.tilesets.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(strip.unpack(mode.bytes_per_pixel())?),
        };
        let cells = cel.grid.unpack(bits.bytes_per_cell)?;
        let (tile_width, tile_height) = (strip.width, tileset.tile_height);
        blend_cel(picture, layer, cel, (width * tile_width, height * tile_height), |x, y| {
            let cell = bits.cell(&cells, y / tile_height * width + x / tile_width);
            let (mut x, mut y) = (x % tile_width, y % tile_height);
            x = if cell & bits.flip_x != 0 { tile_width - 1 - x } else { x };
            y = if cell & bits.flip_y != 0 { tile_height - 1 - y } else { y };
            (x, y) = if cell & bits.flip_diagonal != 0 { (y, x) } else { (x, y) };
            let row = (cell & bits.id) as usize * tile_height + y;
            let exists = x < tile_width && y < tile_height && row < strip.height;
            if exists { color(tiles, row * tile_width + x) } else { [0; 4] }
        });
        Ok(())
    }
}

/// Blends the part of a cel that lies on the picture. `color_at` takes a position inside the cel.
fn blend_cel(
    picture: &mut Picture,
    layer: &Layer,
    cel: &Cel,
    (width, height): (usize, usize),
    color_at: impl Fn(usize, usize) -> [u8; 4],
) {
    let opacity = super::blend::scale(layer.opacity.into(), cel.opacity.into()) as u8;
    let (left, top, stride) = (i64::from(cel.position.x), i64::from(cel.position.y), i64::from(picture.width));
    for y in top.max(0)..(top + height as i64).min(picture.height.into()) {
        for x in left.max(0)..(left + width as i64).min(stride) {
            let backdrop = &mut picture.pixels_mut()[(y * stride + x) as usize];
            *backdrop = layer.blend.apply(*backdrop, color_at((x - left) as usize, (y - top) as usize), opacity);
        }
    }
}

impl Grid<'_> {
    fn area(&self) -> u64 {
        (self.width as u64).saturating_mul(self.height as u64)
    }

    /// Exactly the bytes that the size calls for, however many more the stream holds.
    fn unpack(&self, bytes_per_item: usize) -> Result<Vec<u8>> {
        let mut unpacked = vec![0; self.width * self.height * bytes_per_item];
        let read = if self.compressed {
            ZlibDecoder::new(self.bytes).read_exact(&mut unpacked)
        } else {
            { self.bytes }.read_exact(&mut unpacked)
        };
        read.map(|()| unpacked).map_err(|_| damaged("a cel has fewer pixels than it says"))
    }
}

impl ColorMode {
    fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grayscale => 2,
            Self::Indexed { .. } => 1,
        }
    }

    fn color(self, bytes: &[u8], index: usize, frame: &Frame, layer: &Layer) -> [u8; 4] {
        let pixel = &bytes[index * self.bytes_per_pixel()..];
        match self {
            Self::Rgba => [pixel[0], pixel[1], pixel[2], pixel[3]],
            Self::Grayscale => [pixel[0], pixel[0], pixel[0], pixel[1]],
            Self::Indexed { transparent } if pixel[0] == transparent && !layer.background => [0; 4],
            Self::Indexed { .. } => frame.palette[usize::from(pixel[0])],
        }
    }
}

impl TileBits {
    fn cell(&self, cells: &[u8], index: usize) -> u32 {
        let bytes = &cells[index * self.bytes_per_cell..][..self.bytes_per_cell];
        bytes.iter().rev().fold(0, |cell, &byte| cell << 8 | u32::from(byte))
    }
}
