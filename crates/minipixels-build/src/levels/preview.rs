//! A picture of a level, drawn by the engine's own map.

use std::collections::BTreeMap;

use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::map::source::{Content, EXITS, LevelSource, SPAWNS};
use minipixels_core::map::{Layer, Map, Object, ObjectShape};
use minipixels_core::math::{Angle, IRect, IVec2, Vec2};

use super::LevelSet;
use super::conventions::{box_outline, rounded};
use crate::{Diagnostic, Picture, Result};

/// The side of the mark for an object without a size.
const MARK: i32 = 5;
/// For the squares that stand in for tiles, whose layer may lie over others.
const STAND_IN_ALPHA: u8 = 200;

/// What to draw of a level.
#[derive(Clone, Copy, Debug, Default)]
pub struct LevelPreview {
    /// Which level, from 0.
    pub level: usize,
    /// In the level's pixels; by default all of it.
    pub region: Option<IRect>,
    /// Tile and image layers alone: no objects, background colour, level background or parallax.
    pub tiles_only: bool,
}

impl LevelSet {
    /// Draws one level on a transparent canvas. Fails if there is no such level, or the picture would be too large.
    pub fn preview(mut self, preview: LevelPreview) -> Result<Picture> {
        let count = self.source.levels.len();
        if preview.level >= count {
            return Err(Diagnostic::error(format!("there is no level {}", preview.level))
                .help(format!("levels count from 0, and the file has {count}")));
        }
        let mut level = self.source.levels.swap_remove(preview.level);
        if preview.tiles_only {
            keep_tiles_only(&mut level);
        }
        let bare_layers = bare_layers(&level);
        self.source.levels = vec![level];
        let colors = std::mem::take(&mut self.value_colors);
        let level = self.into_runtime().iter().next().expect("one level was kept");
        let region = preview.region.unwrap_or(level.bounds());
        let help = "pick a part of it with --region=X,Y,W,H";
        if region.is_empty() {
            return Err(Diagnostic::error("the picture would have no pixels").help(help));
        }
        let mut picture = Picture::blank(region.w as u32, region.h as u32).map_err(|error| error.help(help))?;

        let (map, mut canvas) = (level.load(), Canvas::new(region.w, region.h));
        canvas.clear(level.background().unwrap_or(Color::TRANSPARENT));
        let mut view = canvas.view(region.position());
        map.draw(&mut view);
        if !preview.tiles_only {
            bare_layers.into_iter().for_each(|index| draw_stand_ins(&map, &map.layers()[index], &colors, &mut view));
            level.objects().filter(Object::is_visible).for_each(|object| draw_object(&map, &object, &mut view));
        }
        drop(view);
        picture.rgba = canvas.image().to_rgba();
        Ok(picture)
    }
}

fn keep_tiles_only(level: &mut LevelSource) {
    level.background = None;
    level.layers.retain(|layer| !matches!(layer.content, Content::Objects | Content::Background));
    level.layers.iter_mut().for_each(|layer| layer.parallax = Vec2::ONE);
}

/// The visible layers that may have cells without a picture: all but IntGrid layers whose rules draw them.
fn bare_layers(level: &LevelSource) -> Vec<usize> {
    let has_rules = |name: &str| level.layers.iter().any(|layer| layer.name.strip_suffix(" tiles") == Some(name));
    let layers = level.layers.iter().enumerate();
    layers
        .filter(|(_, layer)| layer.visible && layer.has_tiles() && !has_rules(&layer.name))
        .map(|(index, _)| index)
        .collect()
}

/// Draws a square for each IntGrid value, and for each tile that waits for the game's sheet.
fn draw_stand_ins(map: &Map, layer: &Layer, colors: &BTreeMap<u32, Color>, canvas: &mut Canvas) {
    let (size, corner) = (layer.size(), map.bounds().position() + layer.offset());
    for cell in (0..size.y).flat_map(|row| (0..size.x).map(move |column| IVec2::new(column, row))) {
        let tile = layer.tile(cell);
        if !tile.is_empty() && map.sprite(tile).is_none() {
            let color = Color { a: STAND_IN_ALPHA, ..colors.get(&tile.id()).copied().unwrap_or(Color::GRAY) };
            canvas.fill_rect(IRect::at(corner + cell * layer.tile_size(), layer.tile_size()), color);
        }
    }
}

/// Draws the tile or outline of an object, and its kind. The map has drawn the scenery.
fn draw_object(map: &Map, object: &Object, canvas: &mut Canvas) {
    let (rect, kind, angle) = (object.rect, object.kind(), Angle::from_degrees(object.rotation()));
    let color = match kind {
        _ if SPAWNS.contains(&kind) => Color::GREEN,
        _ if EXITS.contains(&kind) => Color::CYAN,
        "coin" => Color::YELLOW,
        "enemy" => Color::RED,
        _ => Color::MAGENTA,
    };
    let points: Vec<_> = match (map.sprite(object.tile), object.shape()) {
        (Some(_), _) if kind.is_empty() => return,
        (Some(sprite), _) => {
            let (half, scale) = (rect.size().to_vec2() / 2.0, rect.size().to_vec2() / sprite.size().to_vec2());
            let sprite = sprite.scale_xy(scale.x, scale.y).rotate(angle).opacity(object.opacity());
            return canvas.sprite(sprite, rect.position() + rounded(half.rotated(angle) - half));
        }
        (_, ObjectShape::Polygon | ObjectShape::Polyline) => object.points().collect(),
        _ if rect.size() == IVec2::ZERO => {
            canvas.fill_rect(IRect::around(rect.position(), IVec2::splat(MARK)), color);
            Vec::new()
        }
        (_, shape) => {
            box_outline(shape, rect.size()).into_iter().map(|at| rect.position() + rounded(at.rotated(angle))).collect()
        }
    };
    let closing = points.first().filter(|_| object.shape() != ObjectShape::Polyline);
    for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(closing)) {
        canvas.line(from, to, color);
    }
    canvas.text(if object.text().is_empty() { kind } else { object.text() }, rect.position() + MARK / 2 + 1, color);
}
