//! Layers of every type, with their groups flattened.

use minipixels_core::graphics::Color;
use minipixels_core::map::Tile;
use minipixels_core::map::source::{Content, LayerSource, LevelSource, ObjectSource, PropertyList};
use minipixels_core::math::{IRect, IVec2, Vec2};

use super::gids::Tilesets;
use super::{Importer, cells, type_of};
use crate::Result;
use crate::levels::conventions::{alpha, merged, rounded};
use crate::levels::document::Node;
use crate::levels::limits::{Budget, MAP_SIDES, PIXELS, check_extent};

/// What a layer has together with the groups around it.
#[derive(Clone)]
struct Look {
    visible: bool,
    additive: bool,
    offset: Vec2,
    parallax: Vec2,
    tint: [f32; 4],
    properties: PropertyList,
}

/// A rectangle of cells that has a tile somewhere.
struct Chunk {
    area: IRect,
    tiles: Vec<Tile>,
}

/// What is gathered before the bounds of an infinite map are known.
struct Gathered<'a> {
    tilesets: &'a Tilesets,
    map_size: IVec2,
    layers: Vec<(LayerSource, Vec<Chunk>)>,
    objects: Vec<ObjectSource>,
    /// For the chunks, which are all in memory before any layer is.
    budget: Budget,
}

impl Importer<'_, '_> {
    /// Fills in the level's layers and objects, and the bounds of an infinite map.
    pub(super) fn layers(&mut self, map: &Node, tilesets: &Tilesets, level: &mut LevelSource) -> Result<()> {
        let (layers, objects, budget) = Default::default();
        let mut gathered = Gathered { tilesets, map_size: level.size, layers, objects, budget };
        let (offset, parallax, properties) = (Vec2::ZERO, Vec2::ONE, Vec::new());
        self.group(
            map,
            &Look { visible: true, additive: false, offset, parallax, tint: [1.0; 4], properties },
            &mut gathered,
        )?;

        let mut area = IRect::at(IVec2::ZERO, level.size);
        if map.flag("infinite", false)? {
            let chunks = gathered.layers.iter().flat_map(|(_, chunks)| chunks);
            area = chunks.filter_map(Chunk::used_area).reduce(IRect::union).unwrap_or(area);
        }
        (level.corner, level.size, level.objects) = (area.position() * self.tile_size, area.size(), gathered.objects);
        let order = map.text("renderorder")?;
        for (mut layer, chunks) in gathered.layers {
            match layer.content {
                Content::Tiles => {
                    let count =
                        self.catalog.budget.take_cells(level.size, self.tile_size).map_err(|error| map.place(error))?;
                    (layer.size, layer.cells) = (level.size, joined(chunks, area, count));
                    layer.reversed = [order.starts_with("left"), order.ends_with("up")];
                }
                Content::Objects => {
                    layer.size = level.size.max(IVec2::ONE);
                    layer.loose.iter_mut().for_each(|loose| loose.position -= level.corner);
                }
                _ => layer.offset -= level.corner,
            }
            level.layers.push(layer);
        }
        Ok(())
    }

    fn group(&mut self, group: &Node, around: &Look, gathered: &mut Gathered) -> Result<()> {
        for node in group.children(&["layer", "objectgroup", "imagelayer", "group"], "layers")? {
            let (name, look) = (node.text("name")?, self.look(&node, around)?);
            let empty = |content| LayerSource::new(&name, content, IVec2::ZERO, self.tile_size);
            let (mut layer, mut chunks) = (empty(Content::Objects), Vec::new());
            match type_of(&node)?.as_str() {
                "group" => {
                    self.group(&node, &look, gathered)?;
                    continue;
                }
                "layer" | "tilelayer" => (layer, chunks) = (empty(Content::Tiles), self.chunks(&node, gathered)?),
                "objectgroup" => self.object_layer(&node, &look, &mut layer, gathered)?,
                "imagelayer" => self.image_layer(&node, &mut layer)?,
                other => {
                    let warning =
                        node.error(format!("the layer `{name}` has the unknown type `{other}`, and is left out"));
                    self.files.warn(warning.help("use tile, object, image and group layers"));
                    continue;
                }
            }
            layer.offset += rounded(look.offset);
            (layer.visible, layer.additive, layer.parallax) = (look.visible, look.additive, look.parallax);
            (layer.tint, layer.properties) = (tint(look.tint), look.properties);
            gathered.layers.push((layer, chunks));
        }
        Ok(())
    }

    fn look(&mut self, node: &Node, around: &Look) -> Result<Look> {
        let color = node.color("tintcolor")?.map_or([u8::MAX; 4], |color| [color.r, color.g, color.b, color.a]);
        let mut tint: [f32; 4] =
            std::array::from_fn(|channel| around.tint[channel] * f32::from(color[channel]) / 255.0);
        tint[3] *= node.number("opacity", 1.0)?.clamp(0.0, 1.0);
        let mode = node.text("mode")?;
        if let Some(field) = node.get("mode").filter(|_| !["normal", "add"].contains(&mode.as_str())) {
            let message =
                format!("the layer `{}` has the blend mode `{mode}`, and is drawn as normal", node.text("name")?);
            self.files.warn(field.error(message).help("choose Normal or Add"));
        }
        Ok(Look {
            visible: around.visible && node.flag("visible", true)?,
            additive: around.additive || mode == "add",
            offset: around.offset + node.vector(["offsetx", "offsety"], 0.0)?,
            parallax: around.parallax * node.vector(["parallaxx", "parallaxy"], 1.0)?,
            tint,
            properties: merged(&around.properties, self.classes.with_class(node, "layer")?),
        })
    }

    fn chunks(&self, layer: &Node, gathered: &mut Gathered) -> Result<Vec<Chunk>> {
        let format = if layer.tag().is_some() { layer.child("data")? } else { Some(layer.clone()) };
        let Some(format) = format else { return Ok(Vec::new()) };
        let holders = format.children(&["chunk"], "chunks")?;
        let is_blank = format.content().trim().is_empty() && format.get("data").is_none();
        if holders.is_empty() && is_blank && format.elements(&["tile"]).next().is_none() {
            return Ok(Vec::new());
        }
        let whole = holders.is_empty().then_some((layer, &format));
        let mut chunks = Vec::new();
        for (place, holder) in holders.iter().map(|chunk| (chunk, chunk)).chain(whole) {
            let IVec2 { x: columns, y: rows } = gathered.map_size;
            let size =
                IVec2::new(place.integer("width", MAP_SIDES, columns)?, place.integer("height", MAP_SIDES, rows)?);
            let area = IRect::at((place.integer("x", PIXELS, 0)?, place.integer("y", PIXELS, 0)?), size);
            let count = check_extent(area.position(), self.tile_size)
                .and_then(|()| gathered.budget.take_cells(size, self.tile_size));
            let gids = cells::read(holder, &format, count.map_err(|error| place.place(error))?)?;
            let name = layer.text("name")?;
            let tile = |(index, gid): (usize, u32)| match gathered.tilesets.find(gid) {
                Ok(found) => Ok(found.map_or(Tile::EMPTY, |(tile, _)| tile)),
                Err(error) => {
                    let (x, y) = (area.x + index as i32 % area.w, area.y + index as i32 / area.w);
                    Err(holder.place(error.within(&format!("at cell {x}, {y} of the layer `{name}`"))))
                }
            };
            chunks.push(Chunk { area, tiles: gids.into_iter().enumerate().map(tile).collect::<Result<_>>()? });
        }
        Ok(chunks)
    }

    fn object_layer(
        &mut self,
        node: &Node,
        look: &Look,
        layer: &mut LayerSource,
        gathered: &mut Gathered,
    ) -> Result<()> {
        let placed = self.objects(node, gathered.tilesets, look.offset)?;
        let mut scenery: Vec<_> = placed.iter().filter_map(|placed| Some((placed.depth, placed.scenery?))).collect();
        if node.text("draworder")? != "index" {
            scenery.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        layer.loose = scenery.into_iter().map(|(_, tile)| tile).collect();
        gathered.objects.extend(placed.into_iter().map(|placed| ObjectSource {
            layer: layer.name.clone(),
            hidden: placed.object.hidden || !look.visible,
            ..placed.object
        }));
        Ok(())
    }

    fn image_layer(&mut self, node: &Node, layer: &mut LayerSource) -> Result<()> {
        if let Some(picture) = self.image(node)? {
            let whole = IRect::at(IVec2::ZERO, self.catalog.picture_size(picture));
            *layer = self.catalog.picture_layer(&layer.name, picture, whole).map_err(|error| node.place(error))?;
            layer.repeat = [node.flag("repeatx", false)?, node.flag("repeaty", false)?];
            // Before 0.15, this was how an image layer was moved.
            layer.offset = rounded(node.vector(["x", "y"], 0.0)?);
        }
        Ok(())
    }
}

impl Chunk {
    fn cells(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let IRect { x, y, w, .. } = self.area;
        let cells = (0..).zip(&self.tiles).filter(|(_, tile)| !tile.is_empty());
        cells.map(move |(index, &tile)| (IVec2::new(x + index % w, y + index / w), tile))
    }

    fn used_area(&self) -> Option<IRect> {
        self.cells().map(|(cell, _)| IRect::at(cell, IVec2::ONE)).reduce(IRect::union)
    }
}

/// Tiled rounds opacity down, twice. Where translucent tiles overlap, that adds up to a difference that shows.
fn tint([red, green, blue, opacity]: [f32; 4]) -> Color {
    Color::rgba(alpha(red), alpha(green), alpha(blue), ((opacity * 256.0) as u32 * 255 / 256) as u8)
}

/// The `count` cells of `area`.
fn joined(mut chunks: Vec<Chunk>, area: IRect, count: usize) -> Vec<Tile> {
    match &mut chunks[..] {
        [] => Vec::new(),
        [only] if only.area == area => std::mem::take(&mut only.tiles),
        _ => {
            let mut cells = vec![Tile::EMPTY; count];
            for (cell, tile) in chunks.iter().flat_map(Chunk::cells).filter(|&(cell, _)| area.contains(cell)) {
                cells[((cell.y - area.y) * area.w + cell.x - area.x) as usize] = tile;
            }
            cells
        }
    }
}
