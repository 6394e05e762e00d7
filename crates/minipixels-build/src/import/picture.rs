//! The constants that a picture gives: its sprite or sheet, and Aseprite's tags and slices.

use minipixels_core::graphics::encode_image;
use minipixels_core::math::{IRect, IVec2};

use super::ImportedAsset;
use super::code::{Definition, Kind};
use crate::manifest::AssetEntry;
use crate::pictures::{Slice, SliceKey, Tag, Timeline};
use crate::rust::{Names, doc_code, image_constructor};
use crate::{Artwork, Diagnostic, Files, Picture, SheetLayout, Store};

impl ImportedAsset {
    pub(super) fn add_picture(
        &mut self,
        files: &mut Files,
        entry: &AssetEntry,
        artwork: &Artwork,
        store: &mut Store,
        names: &mut Names,
    ) {
        let &Picture { width, height, ref rgba } = &artwork.picture;
        (self.size, self.sheet) = (Some((width, height)), artwork.sheet);
        let drawn = artwork.sheet.map_or((width, height), |sheet| (sheet.frame_width, sheet.frame_height));
        let constructor = image_constructor([IVec2::new(drawn.0 as i32, drawn.1 as i32)]);
        self.decoder = Some(("Image", constructor, store.add(&entry.id, encode_image(width, height, rgba))));
        let (name, pivot) = (self.constant.clone(), pivot_call(artwork.pivot));
        let whole = format!("Sprite::from_asset(&decoded::{name}, {width}, {height})");
        if let Some(sheet) = artwork.sheet {
            let SheetLayout { frame_width, frame_height, spacing, margin } = sheet;
            let gaps =
                if spacing + margin > 0 { format!(".spacing({spacing}).margin({margin})") } else { String::new() };
            let about = format!("{} frames of {frame_width} x {frame_height}.", sheet.frames(width, height).len());
            self.define(
                Kind::Sheet,
                name,
                format!("{whole}.sheet({frame_width}, {frame_height}){gaps}{pivot}"),
                &about,
            );
        } else {
            self.define(Kind::Sprite, name, format!("{whole}{pivot}"), &format!("{width} x {height} pixels."));
        }
        let Some(timeline) = &artwork.timeline else { return };
        let mut parts = Parts { asset: self, names, timeline };
        if artwork.sheet == Some(timeline.frames) {
            parts.add_clips();
        }
        let frames: Vec<_> = timeline.frames.frames(width, height).collect();
        timeline.slices.iter().for_each(|slice| parts.add_slice(slice, &whole, &frames));
        let anchors = timeline.pivot_slice().into_iter().flat_map(|slice| &slice.keys).map(SliceKey::anchor);
        if anchors.clone().zip(anchors.skip(1)).any(|(before, after)| before != after) {
            let warning = Diagnostic::warning("the pivot moves between frames, and a sheet has only its first place");
            files.warn(entry.place(warning.help("move the drawing rather than the slice")));
        }
    }
}

struct Parts<'a> {
    asset: &'a mut ImportedAsset,
    names: &'a mut Names,
    timeline: &'a Timeline,
}

impl Parts<'_> {
    fn add(&mut self, kind: Kind, part: &str, suffix: &str, value: String, about: String) {
        let name = self.names.claim(&format!("{} {part} {suffix}", self.asset.constant));
        self.asset.definitions.push(Definition { kind, name, value, about, part: Some(part.to_owned()) });
    }

    /// One for each tag, or one of all frames if there are no tags.
    fn add_clips(&mut self) {
        let Timeline { tags, milliseconds, .. } = self.timeline;
        let last = milliseconds.len() as u16 - 1;
        let all = Tag { name: "animation".to_owned(), first: 0, last, reversed: false, ping_pong: false, repeat: 0 };
        for tag in tags.iter().chain(tags.is_empty().then_some(&all)) {
            let &Tag { first, last, .. } = tag;
            let durations = &milliseconds[first.into()..=last.into()];
            let mut clip = if durations.iter().all(|&duration| duration == durations[0]) {
                format!("Clip::new({first}, {}, {})", durations.len(), durations[0])
            } else {
                format!("Clip::timed({first}, &{durations:?})")
            };
            clip += if tag.reversed { ".reversed()" } else { "" };
            clip += if tag.ping_pong { ".ping_pong()" } else { "" };
            if tag.repeat > 0 {
                clip += &format!(".repeat({})", tag.repeat.min(u8::MAX.into()));
            }
            let about = format!("The animation {}: frames {first} to {last}.", doc_code(&tag.name));
            self.add(Kind::Clip, &tag.name, "", clip, about);
        }
    }

    /// `frames` are the places of the frames in the sprite `whole`.
    fn add_slice(&mut self, slice: &Slice, whole: &str, frames: &[IRect]) {
        let Some(key) = slice.keys.first() else { return };
        let (frame, bounds) = (frames.get(key.frame).unwrap_or(&frames[0]), key.bounds);
        let region = format!("{whole}.region({}).region({})", arguments(*frame), arguments(bounds));
        let about = format!("The slice {}", doc_code(&slice.name));
        if let Some(center) = key.center {
            let (right, bottom) = (bounds.w - center.x - center.w, bounds.h - center.y - center.h);
            let value = format!("{region}.nine_slice({}, {}, {right}, {bottom})", center.x, center.y);
            self.add(Kind::NineSlice, &slice.name, "", value, format!("{about}, as a panel."));
        } else {
            self.add(Kind::Sprite, &slice.name, "", region + &pivot_call(key.pivot), format!("{about}."));
        }
        let rect = |bounds| format!("IRect::new({})", arguments(bounds));
        self.add(Kind::Rect, &slice.name, "rect", rect(bounds), format!("{about}, from the top left of its frame."));
        if slice.keys.len() > 1 || key.frame > 0 {
            let started = |frame| &slice.keys[..slice.keys.partition_point(|key| key.frame <= frame)];
            let in_frame = |frame| rect(started(frame).last().map_or(IRect::default(), |key| key.bounds));
            let rects: Vec<_> = (0..self.timeline.milliseconds.len()).map(in_frame).collect();
            let about = format!("{about} in each frame; empty where it is hidden.");
            self.add(Kind::Rects, &slice.name, "rects", format!("&[{}]", rects.join(", ")), about);
        }
    }
}

fn pivot_call(pivot: Option<IVec2>) -> String {
    pivot.map_or(String::new(), |IVec2 { x, y }| format!(".pivot({x}, {y})"))
}

fn arguments(IRect { x, y, w, h }: IRect) -> String {
    format!("{x}, {y}, {w}, {h}")
}
