//! Tile, auto and IntGrid layers.

use minipixels_core::graphics::Color;
use minipixels_core::map::Tile;
use minipixels_core::map::source::{Content, LayerSource, LevelSource, LooseTile, Solidity};
use minipixels_core::math::{IRect, IVec2, Vec2};

use super::tilesets::Atlas;
use super::{Importer, UIDS};
use crate::Result;
use crate::levels::conventions::{alpha, assign_solidity, marked_solidity};
use crate::levels::document::{Field, Node};
use crate::levels::limits::{MAP_SIDES, PIXELS, TILE_SIDES};

impl Importer<'_, '_> {
    /// Fills in the layers, objects and grid of a level of so many pixels.
    pub(super) fn layers(&mut self, node: &Node, pixels: IVec2, level: &mut LevelSource) -> Result<()> {
        let mut has_shapes = false;
        for instance in node.require("layerInstances")?.items()?.into_iter().rev() {
            let instance = instance.node()?;
            let uid = instance.require("layerDefUid")?;
            let Some(definition) = self.layer_definitions.get(&uid.integer(UIDS)?).cloned() else {
                return Err(uid
                    .error("the project does not define this layer")
                    .help("save the project from LDtk again"));
            };
            let mut layer = self.blank_layer(&instance, &definition, pixels)?;
            let kind = instance.text("__type")?;
            if kind == "Entities" {
                level.objects.extend(self.entities(&instance, &layer)?);
                level.layers.push(LayerSource { content: Content::Objects, ..layer });
                continue;
            }
            if kind == "IntGrid" {
                level.layers.push(self.values_layer(&instance, &definition, &layer)?);
                layer.name += " tiles";
            }
            let atlas = instance.read("__tilesetDefUid", |uid| self.atlas(uid))?.flatten();
            has_shapes |= atlas.is_some_and(|atlas| atlas.has_shapes);
            self.place_tiles(&instance, atlas, &mut layer)?;
            if kind != "IntGrid" || atlas.is_some() {
                level.layers.push(layer);
            }
        }
        self.choose_grid(node, pixels, has_shapes, level);
        Ok(())
    }

    fn blank_layer(&self, instance: &Node, definition: &Node, pixels: IVec2) -> Result<LayerSource> {
        let side = instance.require("__gridSize")?.integer(TILE_SIDES)?;
        let size = (pixels + side - 1) / side;
        let mut layer = LayerSource::new(instance.text("__identifier")?, Content::Tiles, size, IVec2::splat(side));
        layer.visible = instance.flag("visible", true)?;
        layer.offset = instance.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?.floor();
        layer.tint = Color { a: alpha(instance.number("__opacity", 1.0)?), ..Color::WHITE };
        layer.parallax = Vec2::ONE - definition.vector(["parallaxFactorX", "parallaxFactorY"], 0.0)?;
        Ok(layer)
    }

    fn values_layer(&mut self, instance: &Node, definition: &Node, blank: &LayerSource) -> Result<LayerSource> {
        let range = self.value_tiles(instance.require("layerDefUid")?.integer(UIDS)?, definition)?;
        let count =
            self.catalog.budget.take_cells(blank.size, blank.tile_size).map_err(|error| instance.place(error))?;
        let field = instance.require("intGridCsv")?;
        let values = field.cells()?;
        if values.len() != count || instance.integer("__cWid", MAP_SIDES, blank.size.x)? != blank.size.x {
            let message = format!("the level's size calls for {count} values, and the layer has {}", values.len());
            return Err(field.error(message).help("save the project from LDtk again"));
        }
        let tile = |value: u32| {
            let unknown =
                || field.error(format!("the value {value} is out of range")).help("add it to the layer, or repaint it");
            value.checked_sub(1).map_or(Ok(Tile::EMPTY), |index| range.get(index).ok_or_else(unknown))
        };
        let cells = values.into_iter().map(tile).collect::<Result<_>>()?;
        Ok(LayerSource { content: Content::Values(range.first - 1), cells, ..blank.clone() })
    }

    /// Puts into the grid the tiles that fill a cell and have none below them. The others stay loose.
    fn place_tiles(&mut self, instance: &Node, atlas: Option<Atlas>, layer: &mut LayerSource) -> Result<()> {
        let list = |name| Ok(instance.read(name, Field::items)?.unwrap_or_default());
        let tiles: Vec<Field> = [list("gridTiles")?, list("autoLayerTiles")?].concat();
        let Some(atlas) = atlas else {
            if !tiles.is_empty() {
                let message = format!("the layer `{}` is not drawn: its tileset has no picture file", layer.name);
                self.files.warn(instance.error(message).help("LDtk's built-in icons are not exported: pick a picture"));
            }
            return Ok(());
        };
        let count =
            self.catalog.budget.take_cells(layer.size, layer.tile_size).map_err(|error| instance.place(error))?;
        let (grid, side) = (IRect::at(IVec2::ZERO, layer.size), layer.tile_size.x);
        let index = |cell: IVec2| (cell.y * grid.w + cell.x) as usize;
        let mut covered = vec![false; count];
        layer.cells = vec![Tile::EMPTY; count];
        for node in tiles {
            let loose = self.tile(&node.node()?, &atlas)?;
            let cell_of = |pixel: IVec2| IVec2::new(pixel.x.div_euclid(side), pixel.y.div_euclid(side));
            let (first, last) = (cell_of(loose.position), cell_of(loose.position + atlas.run.first.size() - 1));
            let fills_cell = first * side == loose.position && atlas.run.first.w == side && grid.contains(first);
            if fills_cell && loose.alpha == u8::MAX && !covered[index(first)] {
                layer.cells[index(first)] = loose.tile;
            } else {
                layer.loose.push(loose);
            }
            let touched = IRect::at(first, last - first + 1).intersection(grid);
            for row in (touched.y..touched.bottom()).filter(|_| !touched.is_empty()) {
                covered[index(IVec2::new(touched.x, row))..][..touched.w as usize].fill(true);
            }
        }
        Ok(())
    }

    fn tile(&mut self, node: &Node, atlas: &Atlas) -> Result<LooseTile> {
        let point = |field: Field| field.numbers(PIXELS).map(|[x, y]| Vec2::new(x, y).floor());
        let source = node.require("src")?;
        let part = IRect::at(point(source)?, atlas.run.first.size());
        let tile = match (atlas.tile_at(part.position()), atlas.run.picture) {
            (Some(tile), _) => tile,
            (_, Some(picture))
                if IRect::at(IVec2::ZERO, self.catalog.picture_size(picture)).intersection(part) == part =>
            {
                self.catalog.add_cutout(picture, part).map_err(|error| source.place(error))?
            }
            _ => {
                let error = source.error("this tile is out of range: it lies outside its tileset's picture");
                return Err(error.help("erase or repaint it in LDtk, or restore the picture"));
            }
        };
        let flips = node.integer("f", 0..=3, 0)?;
        Ok(LooseTile {
            tile: tile.flip_x(flips & 1 != 0).flip_y(flips & 2 != 0),
            position: point(node.require("px")?)?,
            alpha: alpha(node.number("a", 1.0)?),
            size: None,
            rotation: 0.0,
        })
    }

    /// Decides what is solid, and gives the level the grid of that.
    fn choose_grid(&mut self, node: &Node, pixels: IVec2, has_shapes: bool, level: &mut LevelSource) {
        let is_values = |layer: &LayerSource| matches!(layer.content, Content::Values(_));
        let has_values = level.layers.iter().any(is_values);
        let candidates = level.layers.iter_mut().filter(|layer| layer.has_tiles() && is_values(layer) == has_values);
        assign_solidity(candidates.collect(), has_shapes && !has_values);

        let with = |solidity| level.layers.iter().find(|layer| layer.has_tiles() && layer.solidity == solidity);
        let main = [Solidity::All, Solidity::OneWay, Solidity::Shaped, Solidity::None].into_iter().find_map(with);
        level.tile_size = main.map_or(IVec2::splat(self.default_grid), |layer| layer.tile_size);
        level.size = (pixels + level.tile_size - 1) / level.tile_size;
        level.trim = level.size * level.tile_size - pixels;
        for layer in level.layers.iter_mut().filter(|layer| layer.tile_size != level.tile_size) {
            if layer.solidity == Solidity::All && (has_values || marked_solidity(layer).is_some()) {
                let message =
                    format!("the layer `{}` is not solid: its grid differs from the lowest solid one", layer.name);
                self.catalog
                    .advice
                    .push(node.error(message).help("give the solid layers one grid size").into_warning());
            }
            layer.solidity = Solidity::None;
        }
    }
}
