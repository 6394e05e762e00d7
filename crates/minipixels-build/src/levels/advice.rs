//! What `doctor` says about levels: things that are allowed, but seldom meant.

use std::collections::BTreeMap;

use minipixels_core::map::Tile;
use minipixels_core::map::source::{EXITS, LevelSource, SPAWNS, Solidity};
use minipixels_core::math::{IRect, IVec2};
use minipixels_core::world::TileShape;

use super::LevelSet;
use crate::Diagnostic;

impl LevelSet {
    /// Warnings that each come with a fix. `needs` says whether the game misses a spawn or an exit, given its kinds.
    pub fn advice(&self, needs: impl Fn([&str; 2]) -> bool) -> Vec<Diagnostic> {
        let needed: Vec<_> = [SPAWNS, EXITS].into_iter().filter(|&kinds| needs(kinds)).collect();
        let mut advice = self.advice.clone();
        // Levels that lie side by side need one spawn and one exit between them.
        let mut floors = BTreeMap::<i32, Vec<usize>>::new();
        for (index, level) in self.source.levels.iter().enumerate() {
            floors.entry(level.floor).or_default().push(index);
            advice.extend(self.misplaced_markers(level).map(|warning| warning.in_file(&self.origins[index])));
        }
        for indices in floors.into_values() {
            let others = if indices.len() > 1 { ", nor have those beside it" } else { "" };
            for kinds @ [kind, _] in needed.iter().copied() {
                if !indices.iter().any(|&index| self.source.marker(&self.source.levels[index], kinds).is_some()) {
                    let name = &self.source.levels[indices[0]].name;
                    let warning = Diagnostic::warning(format!("the level `{name}` has no {kind}{others}"))
                        .help(format!("place an object of the class `{kind}`; until then `level.{kind}()` guesses"));
                    advice.push(warning.in_file(&self.origins[indices[0]]));
                }
            }
        }
        advice
    }

    fn misplaced_markers(&self, level: &LevelSource) -> impl Iterator<Item = Diagnostic> {
        let bounds = IRect::at(level.corner, level.size * level.tile_size);
        level.objects.iter().filter_map(move |object| {
            let (kind, center) = (&*object.kind, object.rect.center());
            let problem = if (SPAWNS.contains(&kind) || EXITS.contains(&kind)) && !bounds.grown(1).contains(center) {
                "outside it"
            } else if SPAWNS.contains(&kind) && self.is_blocked(level, center - IVec2::new(0, 1)) {
                "inside a solid tile"
            } else {
                return None;
            };
            let message =
                format!("the {kind} of the level `{}`, at {}, {}, is {problem}", level.name, center.x, center.y);
            Some(Diagnostic::warning(message).help("move it, or check which layers are solid"))
        })
    }

    fn is_blocked(&self, level: &LevelSource, pixel: IVec2) -> bool {
        let cell = (pixel - level.corner) / level.tile_size;
        let solid_layers = level.layers.iter().filter(|layer| layer.solidity == Solidity::All);
        let tiles = solid_layers.filter_map(|layer| layer.cells.get((cell.y * layer.size.x + cell.x) as usize));
        let shape = |tile: &Tile| self.source.tiles.get(&tile.id()).and_then(|tile| tile.shape);
        tiles.filter(|tile| !tile.is_empty()).any(|tile| matches!(shape(tile), None | Some(TileShape::Solid)))
    }
}
