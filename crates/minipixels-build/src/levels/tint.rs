//! Tiled tints a translucent pixel as if white paper lay under it, where the engine only multiplies.
//!
//! Putting that white into the picture gives the editor's colours at no cost in the game.

use std::collections::BTreeSet;

use minipixels_core::graphics::Color;
use minipixels_core::map::Tile;
use minipixels_core::map::source::LayerSource;

use super::catalog::Catalog;
use crate::Diagnostic;

impl Catalog<'_> {
    /// Whitens the translucent pixels of each picture that only tinted layers show.
    pub fn match_tints(&mut self) {
        let mut tinted = self.pictures_of(self.layer_tiles(true));
        tinted.retain(|&index| self.pictures[index].picture.pixels().iter().any(|pixel| (1..255).contains(&pixel[3])));
        if tinted.is_empty() {
            return;
        }
        let objects = self.source.levels.iter().flat_map(|level| &level.objects);
        let drawn_by_game = objects.filter(|object| !object.kind.is_empty()).map(|object| object.tile);
        let plain = self.pictures_of(self.layer_tiles(false).chain(drawn_by_game));
        for index in tinted {
            let named = &mut self.pictures[index];
            if plain.contains(&index) {
                let message =
                    format!("where `{}` is tinted, its translucent pixels are darker than in Tiled", named.label);
                self.advice.push(Diagnostic::warning(message).help("give the tinted layers a copy of the picture"));
            } else {
                named.picture.pixels_mut().iter_mut().filter(|pixel| pixel[3] > 0).for_each(whiten);
            }
        }
    }

    fn layer_tiles(&self, tinted: bool) -> impl Iterator<Item = Tile> {
        let is_tinted = |layer: &LayerSource| Color { a: u8::MAX, ..layer.tint } != Color::WHITE;
        let layers = self.source.levels.iter().flat_map(|level| &level.layers);
        let layers = layers.filter(move |layer| is_tinted(layer) == tinted);
        layers.flat_map(|layer| layer.cells.iter().copied().chain(layer.loose.iter().map(|loose| loose.tile)))
    }

    /// The indices of the pictures that these tiles and their animations show.
    fn pictures_of(&self, tiles: impl Iterator<Item = Tile>) -> BTreeSet<usize> {
        // Layers may have millions of cells.
        let mut is_used = vec![false; self.tile_count as usize + 1];
        tiles.for_each(|tile| is_used[tile.id() as usize] = true);
        let ids: Vec<u32> = (1..=self.tile_count).filter(|&id| is_used[id as usize]).collect();
        let frames = ids.iter().filter_map(|id| self.source.tiles.get(id)).flat_map(|tile| &tile.frames);
        let shown = ids.iter().chain(frames.map(|(id, _)| id));
        shown.filter_map(|&id| Some(self.run_of(Tile::new(id)).picture? as usize)).collect()
    }
}

fn whiten([red, green, blue, alpha]: &mut [u8; 4]) {
    for channel in [red, green, blue] {
        *channel = u8::MAX - (u16::from(u8::MAX - *channel) * u16::from(*alpha) / 255) as u8;
    }
}
