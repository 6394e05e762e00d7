//! What the importers of all formats gather: pictures, tiles with ids that hold across levels, and the levels.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use minipixels_core::graphics::Color;
use minipixels_core::map::Tile;
use minipixels_core::map::source::{
    Content, LayerSource, LevelSource, LevelsSource, PropertyList, TileRun, TileSource,
};
use minipixels_core::math::{IRect, IVec2};

use super::limits::{Budget, MAX_PICTURE_PIXELS, MAX_TILES};
use crate::files::identity;
use crate::manifest::SheetLayout;
use crate::{Diagnostic, Files, Picture, Result, load_picture};

/// The ids that are kept free for a sheet which the game supplies in code.
const SUPPLIED_TILES: u32 = 1 << 14;

/// Consecutive tile ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileRange {
    pub first: u32,
    pub count: u32,
}

impl TileRange {
    /// The tile at `index` within the range, if it reaches that far.
    pub fn get(self, index: u32) -> Option<Tile> {
        (index < self.count).then(|| Tile::new(self.first + index))
    }
}

/// A tileset before it has ids. Its tiles and animation frames count from 0.
#[derive(Clone, Default, PartialEq)]
pub struct Tileset {
    pub runs: Vec<TileRun>,
    pub tiles: BTreeMap<u32, TileSource>,
    pub properties: PropertyList,
}

/// A picture, and what reports call it.
pub struct NamedPicture {
    pub label: String,
    pub picture: Picture,
}

#[derive(Default)]
pub struct Catalog<'a> {
    pub source: LevelsSource,
    pub pictures: Vec<NamedPicture>,
    /// The file that each level came from.
    pub origins: Vec<PathBuf>,
    /// How the editor shows each IntGrid value, by tile id.
    pub value_colors: BTreeMap<u32, Color>,
    /// What only `doctor` says, since it may well be meant.
    pub advice: Vec<Diagnostic>,
    pub budget: Budget,
    /// The manifest's sheet for levels that bring no tileset.
    pub sheet: Option<(&'a Picture, SheetLayout)>,
    /// Whether a map may name a tileset file that is not there.
    pub allows_missing_tilesets: bool,
    supplied: Option<TileRange>,
    tilesets: Vec<(Tileset, TileRange)>,
    loaded: HashMap<(PathBuf, Option<Color>), u32>,
    /// The first id of each run.
    run_starts: Vec<u32>,
    /// Ids go from 1 to this.
    pub tile_count: u32,
    pixel_count: u64,
    floor_count: i32,
}

impl Catalog<'_> {
    /// The index of the picture in a file, with `key` made transparent. Each is loaded once.
    pub fn load_picture(&mut self, files: &mut Files, path: &Path, key: Option<Color>) -> Result<u32> {
        let identity = (identity(path), key);
        if let Some(&index) = self.loaded.get(&identity) {
            return Ok(index);
        }
        let label = path.file_name().unwrap_or_default().to_string_lossy();
        let index = self.add_picture(&label, keyed(load_picture(files, path)?, key))?;
        self.loaded.insert(identity, index);
        Ok(index)
    }

    /// The index of a picture, which is added unless an equal one is there. The error has no place.
    pub fn add_picture(&mut self, label: &str, picture: Picture) -> Result<u32> {
        if let Some(index) = self.pictures.iter().position(|known| known.label == label && known.picture == picture) {
            return Ok(index as u32);
        }
        self.pixel_count += picture.pixels().len() as u64;
        if self.pixel_count > MAX_PICTURE_PIXELS {
            return Err(Diagnostic::error(format!("the levels' pictures have more than {MAX_PICTURE_PIXELS} pixels"))
                .help("remove the tilesets and image layers that are not used"));
        }
        self.pictures.push(NamedPicture { label: label.to_owned(), picture });
        Ok(self.pictures.len() as u32 - 1)
    }

    pub fn picture_files(&self) -> HashSet<PathBuf> {
        self.loaded.keys().map(|(path, _)| path.clone()).collect()
    }

    pub fn picture_size(&self, index: u32) -> IVec2 {
        let picture = &self.pictures[index as usize].picture;
        IVec2::new(picture.width as i32, picture.height as i32)
    }

    /// Gives ids to a tileset, or finds those of an equal one. The error has no place.
    pub fn add_tileset(&mut self, tileset: Tileset) -> Result<TileRange> {
        if let Some((_, range)) = self.tilesets.iter().find(|(known, _)| *known == tileset) {
            return Ok(*range);
        }
        let first = self.tile_count + 1;
        for run in tileset.runs.iter().filter(|run| run.count > 0) {
            if u64::from(self.tile_count) + u64::from(run.count) > MAX_TILES {
                return Err(Diagnostic::error(format!("the tilesets have more than {MAX_TILES} tiles"))
                    .help("check the tile size, and remove the tilesets that are not used"));
            }
            self.run_starts.push(self.tile_count + 1);
            self.source.runs.push(*run);
            self.tile_count += run.count;
        }
        for (index, tile) in tileset.tiles.iter().filter(|(_, tile)| **tile != TileSource::default()) {
            let frames = tile.frames.iter().map(|&(frame, time)| (first + frame, time)).collect();
            self.source.tiles.insert(first + index, TileSource { frames, ..tile.clone() });
        }
        let range = TileRange { first, count: self.tile_count + 1 - first };
        if !tileset.properties.is_empty() {
            self.source.tileset_properties.push((first..first + range.count, tileset.properties.clone()));
        }
        self.tilesets.push((tileset, range));
        Ok(range)
    }

    /// A tile for one part of a picture, which is no part of a tileset.
    pub fn add_cutout(&mut self, picture: u32, part: IRect) -> Result<Tile> {
        let run = TileRun { is_backdrop: true, ..single_tile(picture, part) };
        Ok(Tile::new(self.add_tileset(Tileset { runs: vec![run], ..Tileset::default() })?.first))
    }

    /// A layer whose one cell shows a part of a picture.
    pub fn picture_layer(&mut self, name: &str, picture: u32, part: IRect) -> Result<LayerSource> {
        let cells = vec![self.add_cutout(picture, part)?];
        Ok(LayerSource { cells, ..LayerSource::new(name, Content::Picture, IVec2::ONE, part.size()) })
    }

    /// The tiles of levels that bring none: the manifest's sheet, else ids that wait for the game's.
    pub fn supplied_tiles(&mut self) -> Result<TileRange> {
        if let Some(range) = self.supplied {
            return Ok(range);
        }
        let run = match self.sheet {
            Some((picture, layout)) => {
                let (columns, rows) = layout.grid(picture.width, picture.height);
                let [margin, spacing, w, h] =
                    [layout.margin, layout.spacing, layout.frame_width, layout.frame_height].map(|side| side as i32);
                let first =
                    single_tile(self.add_picture("tileset", picture.clone())?, IRect::new(margin, margin, w, h));
                TileRun { count: columns * rows, columns, spacing, ..first }
            }
            None => TileRun { count: SUPPLIED_TILES, ..TileRun::default() },
        };
        let range = self.add_tileset(Tileset { runs: vec![run], ..Tileset::default() })?;
        (self.supplied, self.source.sheet_base) = (Some(range), range.first - 1);
        Ok(range)
    }

    /// The run that a tile is cut from.
    pub fn run_of(&self, tile: Tile) -> TileRun {
        let index = self.run_starts.partition_point(|&start| start <= tile.id()).checked_sub(1);
        index.map(|index| self.source.runs[index]).unwrap_or_default()
    }

    /// A number that no level has yet, for levels that lie side by side.
    pub fn new_floor(&mut self) -> i32 {
        self.floor_count += 1;
        self.floor_count - 1
    }

    pub fn add_level(&mut self, origin: &Path, level: LevelSource) {
        self.origins.push(origin.to_owned());
        self.source.levels.push(level);
    }

    /// Drops the ids that only wait for the game's sheet, where no others follow them.
    pub fn finish(&mut self) {
        if self.sheet.is_none() && self.supplied.is_some_and(|range| Some(&range.first) == self.run_starts.last()) {
            self.source.runs.pop();
        }
    }
}

pub fn single_tile(picture: u32, part: IRect) -> TileRun {
    TileRun { count: 1, picture: Some(picture), columns: 1, first: part, ..TileRun::default() }
}

/// `picture` with the pixels of the colour `key` made transparent.
pub fn keyed(mut picture: Picture, key: Option<Color>) -> Picture {
    if let Some(Color { r, g, b, .. }) = key {
        picture.pixels_mut().iter_mut().filter(|pixel| **pixel == [r, g, b, u8::MAX]).for_each(|pixel| *pixel = [0; 4]);
    }
    picture
}
