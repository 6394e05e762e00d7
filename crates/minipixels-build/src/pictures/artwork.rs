//! A picture asset with all that describes it: frames, pivot, tags and slices.

use std::path::Path;

use minipixels_core::math::IVec2;

use super::aseprite::{Document, Slice, Tag, is_aseprite};
use super::decode_picture;
use crate::manifest::PictureOptions;
use crate::{Files, Picture, Result, SheetLayout};

/// A picture asset, loaded.
pub struct Artwork {
    /// All frames together.
    pub picture: Picture,
    /// From the manifest, else from an Aseprite file's frames.
    pub sheet: Option<SheetLayout>,
    pub(crate) pivot: Option<IVec2>,
    /// `None` unless it is an Aseprite file.
    pub(crate) timeline: Option<Timeline>,
}

/// What an Aseprite file says about its frames.
pub struct Timeline {
    pub frames: SheetLayout,
    pub milliseconds: Vec<u16>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

impl Artwork {
    /// Reads the file at `path`, or draws the procedural picture if there is none.
    pub fn load(files: &mut Files, path: Option<&Path>, options: &PictureOptions) -> Result<Self> {
        let (picture, timeline) = match path {
            Some(path) => decode(&files.read(path)?).map_err(|error| error.in_file(path))?,
            None => (options.procedural.render()?, None),
        };
        let animation = timeline.as_ref().filter(|timeline| timeline.is_animated());
        let sheet = options.sheet.or(animation.map(|timeline| timeline.frames));
        let pivot = options.pivot.or_else(|| timeline.as_ref().filter(|_| options.sheet.is_none())?.pivot());
        Ok(Self { picture, sheet, pivot, timeline })
    }
}

fn decode(bytes: &[u8]) -> Result<(Picture, Option<Timeline>)> {
    if !is_aseprite(bytes) {
        return Ok((decode_picture(bytes)?, None));
    }
    let document = Document::parse(bytes)?;
    let picture = document.sheet()?;
    let timeline = Timeline {
        frames: SheetLayout { frame_width: document.width, frame_height: document.height, spacing: 0, margin: 0 },
        milliseconds: document.frames.iter().map(|frame| frame.milliseconds).collect(),
        tags: document.tags,
        slices: document.slices,
    };
    Ok((picture, Some(timeline)))
}

impl Timeline {
    pub fn is_animated(&self) -> bool {
        self.milliseconds.len() > 1 || !self.tags.is_empty()
    }

    /// The slice that gives whole frames their pivot: the one called `pivot`, else the only one that has a pivot.
    pub fn pivot_slice(&self) -> Option<&Slice> {
        let with_pivots: Vec<_> =
            self.slices.iter().filter(|it| it.keys.iter().any(|key| key.pivot.is_some())).collect();
        let named = self.slices.iter().find(|slice| slice.name.eq_ignore_ascii_case("pivot"));
        named.or(with_pivots.first().copied().filter(|_| with_pivots.len() == 1))
    }

    fn pivot(&self) -> Option<IVec2> {
        self.pivot_slice()?.keys.first().map(|key| key.anchor())
    }
}
