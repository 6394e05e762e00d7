//! The pictures of tilesets and image layers, and how tiles are cut from them.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use minipixels_core::map::source::TileRun;
use minipixels_core::math::{IRect, IVec2, Vec2};

use super::Importer;
use crate::levels::catalog::{keyed, single_tile};
use crate::levels::conventions::rounded;
use crate::levels::document::Node;
use crate::levels::limits::{GAPS, TILE_SIDES};
use crate::{Diagnostic, Picture, Result, decode_picture};

impl Importer<'_, '_> {
    /// The index of the picture that a tileset, tile or image layer has, if it has one.
    pub(super) fn image(&mut self, owner: &Node) -> Result<Option<u32>> {
        let element = if owner.tag().is_some() { owner.child("image")? } else { None };
        let (source, key) = match &element {
            Some(image) => (image.get("source"), image.color("trans")?),
            None => (owner.get("image"), owner.color("transparentcolor")?),
        };
        if let Some(source) = source.filter(|source| source.text().is_ok_and(|text| !text.is_empty())) {
            let path = source.path(self.files)?;
            return self.catalog.load_picture(self.files, &path, key).map(Some).map_err(|error| source.place(error));
        }
        let Some(data) = element.map(|image| image.child("data")).transpose()?.flatten() else { return Ok(None) };
        let bytes = STANDARD_PAD_INDIFFERENT.decode(data.content().split_whitespace().collect::<String>());
        let bytes = bytes.map_err(|error| data.error(format!("the embedded picture is damaged: {error}")))?;
        let added =
            decode_picture(&bytes).and_then(|picture| self.catalog.add_picture("embedded", keyed(picture, key)));
        added.map(Some).map_err(|error| data.place(error))
    }

    /// The tiles of a tileset that is based on one picture; `None` for a collection.
    pub(super) fn sheet(&mut self, tileset: &Node) -> Result<Option<TileRun>> {
        let Some(picture) = self.image(tileset)? else { return Ok(None) };
        let side = |name| tileset.require(name)?.integer(TILE_SIDES);
        let tile = IVec2::new(side("tilewidth")?, side("tileheight")?);
        let (margin, spacing) = (tileset.integer("margin", GAPS, 0)?, tileset.integer("spacing", GAPS, 0)?);
        // Tiled needs no margin at the right and the bottom.
        let grid = ((self.catalog.picture_size(picture) - margin + spacing) / (tile + spacing)).max(IVec2::ZERO);
        let saved_columns = tileset.integer("columns", 0..=i32::MAX, 0)?;
        if saved_columns != 0 && saved_columns != grid.x {
            let message =
                format!("the tileset was saved with {saved_columns} columns, and its picture now has {}", grid.x);
            let help = "open the map in Tiled, let it adjust the tiles, and save the map and the tileset";
            self.files.warn(tileset.error(message).help(help));
        }
        let first = single_tile(picture, IRect::at(IVec2::splat(margin), tile));
        let run = TileRun { count: (grid.x * grid.y) as u32, columns: grid.x as u32, spacing, ..first };
        self.as_rendered(tileset, run).map(Some)
    }

    /// The tiles of a collection of pictures, with runs of nothing for the indices that it skips.
    pub(super) fn collection(
        &mut self,
        tileset: &Node,
        tiles: &BTreeMap<u32, Node>,
        faults: &mut BTreeMap<u32, Diagnostic>,
    ) -> Result<Vec<TileRun>> {
        let (mut runs, mut next) = (Vec::new(), 0);
        for (&index, tile) in tiles {
            let picture = self.image(tile).unwrap_or_else(|fault| {
                // Collections often outlive some of their files. That matters only if such a tile is used.
                self.files.warn(fault.clone());
                faults.insert(index, fault);
                None
            });
            runs.push(TileRun { count: index - next, ..TileRun::default() });
            runs.push(match picture {
                Some(picture) => self.as_rendered(tileset, single_tile(picture, self.part(tile, picture)?))?,
                None => TileRun { count: 1, ..TileRun::default() },
            });
            next = index + 1;
        }
        Ok(runs)
    }

    /// The part of its picture that a collection's tile shows.
    fn part(&self, tile: &Node, picture: u32) -> Result<IRect> {
        let whole = IRect::at(IVec2::ZERO, self.catalog.picture_size(picture));
        let [x, y, w, h] = [("x", 0), ("y", 0), ("width", whole.w), ("height", whole.h)]
            .map(|(name, default)| tile.integer(name, GAPS, default));
        Ok(IRect::new(x?, y?, w?, h?).intersection(whole))
    }

    /// `run` with the tileset's offset, and scaled to the map's cells if the tileset asks for that.
    fn as_rendered(&mut self, tileset: &Node, run: TileRun) -> Result<TileRun> {
        let (offset, size) = (tile_offset(tileset)?, run.first.size());
        let scales = tileset.text("tilerendersize")? == "grid" && size != self.tile_size && !run.first.is_empty();
        let Some(index) = run.picture.filter(|_| scales && run.count > 0) else { return Ok(TileRun { offset, ..run }) };
        let mut scale = self.tile_size.to_vec2() / size.to_vec2();
        if tileset.text("fillmode")? == "preserve-aspect-fit" {
            scale = Vec2::splat(scale.x.min(scale.y));
        }
        let original = &self.catalog.pictures[index as usize];
        let label = original.label.clone();
        let scaled = scaled_tiles(&original.picture, &run, self.tile_size, scale);
        let picture =
            scaled.and_then(|scaled| self.catalog.add_picture(&label, scaled)).map_err(|error| tileset.place(error))?;
        let (first, offset) = (IRect::at(IVec2::ZERO, self.tile_size), rounded(offset.to_vec2() * scale));
        Ok(TileRun { picture: Some(picture), first, spacing: 0, offset, ..run })
    }
}

/// Where a tileset's tiles are drawn, from where they would be.
fn tile_offset(tileset: &Node) -> Result<IVec2> {
    let offset = tileset.child("tileoffset")?.map(|offset| offset.vector(["x", "y"], 0.0)).transpose()?;
    Ok(offset.unwrap_or_default().floor())
}

/// The tiles of `run`, each scaled and centred in a cell of its own.
fn scaled_tiles(original: &Picture, run: &TileRun, cell: IVec2, scale: Vec2) -> Result<Picture> {
    let size = IVec2::new(run.columns as i32, (run.count / run.columns) as i32) * cell;
    let mut scaled = Picture::blank(size.x as u32, size.y as u32)?;
    let tile = run.first.size();
    for (index, pixel) in (0..).zip(scaled.pixels_mut()) {
        let at = IVec2::new(index % size.x, index / size.x);
        let from_center = (at - at / cell * cell).to_vec2() + 0.5 - cell.to_vec2() / 2.0;
        let within = (from_center / scale + tile.to_vec2() / 2.0).floor();
        if IRect::at(IVec2::ZERO, tile).contains(within) {
            let source = run.first.position() + at / cell * (tile + run.spacing) + within;
            *pixel = original.pixels()[(source.y * original.width as i32 + source.x) as usize];
        }
    }
    Ok(scaled)
}
