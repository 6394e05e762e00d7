//! Writes layers, and works out what drawing needs to cull them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Encoder;
use super::heap::{write_record, write_table};
use crate::assets::Writer;
use crate::graphics::Color;
use crate::map::layer::{lag, lagged};
use crate::map::properties::stored_color;
use crate::map::source::{Content, Features, LayerSource, LooseTile, Solidity, TileRun};
use crate::map::stored::flag;
use crate::map::{Tile, cell_of, loose};
use crate::math::{IRect, IVec2};

/// Overlaps between loose tiles are tracked on a grid of at most this many squares a tile and axis.
const SQUARES_PER_TILE: i32 = 8;

/// How many cells a map keeps for a layer.
pub(super) fn cell_count(layer: &LayerSource) -> i32 {
    if layer.content == Content::Objects { 0 } else { layer.size.x * layer.size.y }
}

impl Encoder<'_> {
    pub(super) fn layer(&mut self, layer: &LayerSource, parallax_origin: IVec2, writer: &mut Writer) {
        let mut tiles = layer.cells.iter().chain(layer.loose.iter().map(|loose| &loose.tile));
        self.require(Features::DIAGONAL, tiles.any(|tile| tile.is_flipped_diagonally()));
        let is_drawn =
            !matches!(layer.content, Content::Values(_)) && (cell_count(layer) > 0 || !layer.loose.is_empty());
        let faded = layer.loose.iter().any(|loose| loose.alpha != u8::MAX);
        self.require(Features::TINT, is_drawn && (layer.tint != Color::WHITE || faded));
        self.require(Features::ADDITIVE, is_drawn && layer.additive);
        self.require(Features::LOOSE, !layer.loose.is_empty());
        self.require(Features::STRETCH, layer.loose.iter().any(|loose| loose.size.is_some()));
        self.require(Features::ROTATE, layer.loose.iter().any(|loose| loose.rotation != 0.0));

        let runs = self.source.runs.iter().filter(|run| layer.content == Content::Tiles && !run.is_backdrop);
        let widest_reach = runs.map(|run| reach(run, layer.tile_size)).max().unwrap_or(0);
        let (loose, loose_reach) = self.loose_tiles(layer);
        let reach = loose_reach.max(if widest_reach > 0 { self.reach_of_cells(layer) } else { 0 });
        let (name, properties) = (self.heap.text(&layer.name), self.heap.properties(&layer.properties, &[]));
        let LayerSource { size, tile_size, offset, .. } = *layer;
        let (lag, tint) = (lag(layer.parallax), stored_color(layer.tint));
        let offset = offset - lagged(parallax_origin, lag);
        let value_base = if let Content::Values(base) = layer.content { base as i32 } else { 0 };
        let has_kinds = self.source.find_tile(layer, |kind| !kind.is_empty()).is_some();

        let first = [size.x, size.y, tile_size.x, tile_size.y, value_base, has_kinds.into(), name, properties];
        let rest = [flags(layer), offset.x, offset.y, lag.x, lag.y, tint, reach, widest_reach];
        write_record(writer, first.into_iter().chain(rest));
        write_table(writer, layer.cells.iter().map(|tile| tile.0.saturating_sub(value_base as u32)));
        writer.bytes(&loose);
    }

    /// The runs of a tile and of its animation's frames.
    fn runs_of(&self, tile: Tile) -> impl Iterator<Item = &TileRun> {
        let frames = self.source.tiles.get(&tile.id()).into_iter().flat_map(|tile| &tile.frames);
        let ids = frames.map(|frame| frame.0).chain([tile.id()]).filter(|&id| id != 0);
        ids.filter_map(|id| self.source.runs.get(self.run_ends.partition_point(|&end| end <= id)))
    }

    fn reach_of_cells(&self, layer: &LayerSource) -> i32 {
        let mut seen = alloc::vec![false; self.run_ends.last().map_or(0, |&end| end as usize)];
        let is_new =
            |tile: &&Tile| seen.get_mut(tile.id() as usize).is_some_and(|seen| !core::mem::replace(seen, true));
        let runs = layer.cells.iter().filter(is_new).flat_map(|&tile| self.runs_of(tile));
        runs.map(|run| reach(run, layer.tile_size)).max().unwrap_or(0)
    }

    /// The pixels that a loose tile may cover.
    fn extent(&self, loose: &LooseTile) -> IRect {
        let side = || self.runs_of(loose.tile).map(|run| run.first.w.max(run.first.h)).max().unwrap_or(0).max(1);
        let upright = IRect::at(loose.position, loose.size.unwrap_or_else(|| IVec2::splat(side())));
        if loose.rotation == 0.0 { upright } else { upright.grown(upright.w.max(upright.h) / 2 + 1) }
    }

    /// The stored form of a layer's loose tiles, and how far they reach out of their cells.
    fn loose_tiles(&self, layer: &LayerSource) -> (Vec<u8>, i32) {
        let extents: Vec<_> = layer.loose.iter().map(|loose| self.extent(loose)).collect();
        let Some(longest) = extents.iter().map(|extent| extent.w.max(extent.h)).max() else { return (Vec::new(), 0) };
        let square = layer.tile_size.max(IVec2::splat(longest / SQUARES_PER_TILE));
        let (mut next_passes, mut records, mut reach) = (BTreeMap::<IVec2, i32>::new(), Vec::new(), 0);
        for (loose, extent) in layer.loose.iter().zip(extents) {
            let (first, last) =
                (cell_of(extent.position(), square), cell_of(extent.position() + extent.size() - 1, square));
            let squares = || (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
            let pass = squares().filter_map(|square| next_passes.get(&square).copied()).max().unwrap_or(0);
            next_passes.extend(squares().map(|square| (square, pass + 1)));

            let nearest = cell_of(loose.position + layer.tile_size / 2, layer.tile_size);
            let cell = nearest.min(layer.size - 1).max(IVec2::ZERO);
            let home = IRect::at(cell * layer.tile_size, layer.tile_size);
            let sticking_out =
                [home.x - extent.x, home.y - extent.y, extent.right() - home.right(), extent.bottom() - home.bottom()];
            reach = sticking_out.into_iter().fold(reach, i32::max);
            let IVec2 { x, y } = loose.position - home.position();
            let (size, degrees) = (loose.size.unwrap_or_default(), loose.rotation);
            let (tile, fade) = (loose.tile.0 as i32, i32::from(u8::MAX - loose.alpha));
            records.push([pass, cell.y, cell.x, x, y, tile, fade, size.x, size.y, degrees.to_bits() as i32]);
        }
        records.sort_unstable();
        let mut writer = Writer::new();
        for field in 0..loose::FIELDS {
            write_table(&mut writer, records.iter().map(|record| record[field] as u32));
        }
        (writer.finish(), reach)
    }
}

/// How far a tile of `run` may stick out of a cell, in any orientation.
fn reach(run: &TileRun, cell: IVec2) -> i32 {
    let excess = run.first.w.max(run.first.h) - cell.x.min(cell.y);
    if run.picture.is_some() { excess.max(0) + run.offset.x.abs().max(run.offset.y.abs()) } else { 0 }
}

fn flags(layer: &LayerSource) -> i32 {
    let flags = [
        (flag::HIDDEN, !layer.visible),
        (flag::SOLID, matches!(layer.solidity, Solidity::All | Solidity::OneWay)),
        (flag::ONE_WAY, layer.solidity == Solidity::OneWay),
        (flag::SHAPED, layer.solidity == Solidity::Shaped),
        (flag::REPEAT_X, layer.repeat[0]),
        (flag::REPEAT_Y, layer.repeat[1]),
        (flag::FROM_RIGHT, layer.reversed[0]),
        (flag::FROM_BOTTOM, layer.reversed[1]),
        (flag::ADDITIVE, layer.additive),
        (flag::TILES, layer.has_tiles()),
        (flag::SCENERY, layer.content == Content::Objects),
    ];
    flags.into_iter().filter(|&(_, set)| set).fold(0, |all, (flag, _)| all | flag)
}
