//! `.world` files, which lay maps out side by side.

use std::path::{Path, PathBuf};

use minipixels_core::math::IVec2;
use regex_lite::Regex;

use super::Importer;
use crate::Result;
use crate::files::identity;
use crate::levels::document::{Document, Node};
use crate::levels::limits::{PIXELS, check_extent};

impl Importer<'_, '_> {
    /// The maps of a world and their positions: those that it lists, then those that its patterns match.
    pub fn world_maps(&mut self, path: &Path) -> Result<Vec<(PathBuf, IVec2)>> {
        let source = self.files.read_text(path)?;
        let document = Document::parse(&source)?;
        let (world, mut maps) = (document.root()?, Vec::new());
        for map in world.list("maps")? {
            let position = IVec2::new(map.integer("x", PIXELS, 0)?, map.integer("y", PIXELS, 0)?);
            let path = map.require("fileName")?.path(self.files);
            maps.extend(self.files.check(path).map(|path| (path, position)));
        }
        for pattern in world.list("patterns")? {
            maps.extend(self.matching_maps(&pattern)?);
        }
        let mut seen = std::collections::HashSet::new();
        maps.retain(|(path, position)| seen.insert((identity(path), *position)));
        if maps.is_empty() {
            return Err(world.error("the world has no maps").help("add some with World > Add Current Map in Tiled"));
        }
        Ok(maps)
    }

    /// Adds the map in a file as a level at `position` of `floor`.
    pub fn map_file(&mut self, path: &Path, position: IVec2, floor: i32) -> Result<()> {
        let source = self.files.read_text(path)?;
        self.map(&Document::parse(&source)?.root()?, position, floor)
    }

    fn matching_maps(&mut self, pattern: &Node) -> Result<Vec<(PathBuf, IVec2)>> {
        let field = pattern.require("regexp")?;
        let regex = Regex::new(&field.text()?).ok().filter(|regex| regex.captures_len() == 3);
        let regex = regex.ok_or_else(|| field.must_be("a regular expression with one group for x and one for y"))?;
        let pair = |x, y, default| -> Result<IVec2> {
            Ok(IVec2::new(pattern.integer(x, PIXELS, default)?, pattern.integer(y, PIXELS, default)?))
        };
        let (step, offset) = (pair("multiplierX", "multiplierY", 1)?, pair("offsetX", "offsetY", 0)?);
        let folder =
            pattern.source().path().parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut maps = Vec::new();
        for name in self.files.list(folder)? {
            let Some(groups) = regex.captures(&name) else { continue };
            let [x, y] = [1, 2].map(|group| groups.get(group).and_then(|text| text.as_str().parse().ok()).unwrap_or(0));
            check_extent(IVec2::new(x, y), step).map_err(|error| field.place(error))?;
            maps.push((folder.join(&name), IVec2::new(x, y) * step + offset));
        }
        maps.sort_by_key(|(_, position)| (position.y, position.x));
        Ok(maps)
    }
}
