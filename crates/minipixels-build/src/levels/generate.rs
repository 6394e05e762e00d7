//! The typed `levels` module.

use std::collections::BTreeSet;
use std::fmt::Write;

use minipixels_core::map::source::Encoded;

use super::LevelSet;
use crate::Store;
use crate::rust::{Names, doc_code, image_constructor, string_literal};

impl LevelSet {
    /// The `levels` module. The bytes that it names are added to `store`.
    pub fn generate(&self, store: &mut Store) -> String {
        let mut items = String::new();
        if self.source.levels.is_empty() {
            items += "/// How many levels there are.\npub const COUNT: usize = 0;\n";
        } else {
            self.write_items(&mut items, store).expect("a string accepts all text");
        }
        let indented = items.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") });
        format!("/// The game's levels.\n#[allow(dead_code)]\npub mod levels {{\n{}}}\n", String::from_iter(indented))
    }

    fn write_items(&self, code: &mut String, store: &mut Store) -> std::fmt::Result {
        let Encoded { bytes, directory, levels, features } = self.source.encode();
        let mut names = Names::reserving(&["ALL", "COUNT", "FIRST", "PICTURES"]);
        writeln!(code, "use ::minipixels::assets::Asset;")?;
        writeln!(code, "use ::minipixels::graphics::Image;")?;
        writeln!(code, "use ::minipixels::map::{{Level, Levels, source::Features}};\n")?;
        writeln!(code, "static PICTURES: [Asset<Image>; {}] = [", self.pictures.len())?;
        let mut drawn = vec![Vec::new(); self.pictures.len()];
        for run in &self.source.runs {
            if let Some(picture) = run.picture {
                drawn[picture as usize].push(run.first.size());
            }
        }
        for (named, drawn) in self.pictures.iter().zip(drawn) {
            let constructor = image_constructor(drawn);
            writeln!(code, "    Asset::{constructor}({}),", store.add(&named.label, named.encoded()))?;
        }
        writeln!(code, "];\n\n/// Every level, to count, step through or find by name.")?;
        let blob = store.add("levels", bytes);
        writeln!(code, "pub static ALL: Levels = Levels::new({blob}, {directory}, &PICTURES, {features:?});")?;
        writeln!(code, "/// How many levels there are.\npub const COUNT: usize = {};", levels.len())?;
        writeln!(code, "/// The first level.\npub const FIRST: Level = ALL.level(0, {});", levels[0])?;
        for (index, ((level, origin), offset)) in self.source.levels.iter().zip(&self.origins).zip(levels).enumerate() {
            let file = doc_code(&origin.file_name().unwrap_or_default().to_string_lossy());
            let (size, tile) = (level.size, level.tile_size);
            write!(code, "/// {} from {file}: {} x {} cells ", doc_code(&level.name), size.x, size.y)?;
            writeln!(code, "of {} x {} pixels. Objects: {}.", tile.x, tile.y, level.objects.len())?;
            writeln!(code, "pub const {}: Level = ALL.level({index}, {offset});", names.claim(&level.name))?;
        }

        let levels = || self.source.levels.iter();
        let layers = levels().flat_map(|level| &level.layers).map(|layer| &*layer.name);
        write_names(code, "layer", "The name of each layer.", layers.collect())?;
        let kinds = levels().flat_map(|level| &level.objects).map(|object| &*object.kind);
        let kinds = kinds.chain(self.source.tiles.values().map(|tile| &*tile.kind));
        write_names(code, "kind", "Each kind of object and tile.", kinds.collect())?;
        self.write_tiles(code)
    }

    fn write_tiles(&self, code: &mut String) -> std::fmt::Result {
        writeln!(code, "\n/// The first tile or IntGrid value of each kind.\npub mod tile {{")?;
        let (mut names, mut seen) = (Names::default(), BTreeSet::from([""]));
        for (id, tile) in self.source.tiles.iter().filter(|(_, tile)| seen.insert(&tile.kind)) {
            const TILE: &str = "::minipixels::map::Tile";
            writeln!(code, "    /// {}", doc_code(&tile.kind))?;
            writeln!(code, "    pub const {}: {TILE} = {TILE}::new({id});", names.claim(&tile.kind))?;
        }
        writeln!(code, "}}")
    }
}

fn write_names(code: &mut String, module: &str, summary: &str, texts: BTreeSet<&str>) -> std::fmt::Result {
    writeln!(code, "\n/// {summary}\npub mod {module} {{")?;
    let mut names = Names::default();
    for text in texts.into_iter().filter(|text| !text.is_empty()) {
        writeln!(
            code,
            "    /// {}\n    pub const {}: &str = {};",
            doc_code(text),
            names.claim(text),
            string_literal(text)
        )?;
    }
    writeln!(code, "}}")
}
