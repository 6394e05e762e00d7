//! What a build reads. Inputs are written to the current folder, beside the pictures and tilesets that they name.

use std::hint::black_box;
use std::path::Path;

use minipixels::audio::Voices;
use minipixels::prelude::*;
use minipixels_build::{Files, Import, LevelPreview, LevelSet};
use minipixels_core::audio::Mixer;

/// Larger pictures and levels are imported, but not looked at: they are slow, and teach the fuzzer nothing.
const MAX_AREA: i64 = 1 << 16;
const VIEW: i32 = 48;

pub fn aseprite(data: &[u8]) {
    let word = |at: usize| data.get(at..at + 2).map_or(0, |word| i64::from(word[0]) | i64::from(word[1]) << 8);
    if word(8) * word(10) <= MAX_AREA {
        import_asset("input.aseprite", "image", data);
    }
}

pub fn bdf(data: &[u8]) {
    import_asset("input.bdf", "font", data);
}

fn import_asset(name: &str, kind: &str, data: &[u8]) {
    let assets = format!(r#"[{{ "id": "input", "type": "{kind}", "path": "{name}" }}]"#);
    let manifest = format!(r#"{{ "name": "fuzz", "window": {{ "width": 8, "height": 8 }}, "assets": {assets} }}"#);
    let mut files = Files::default();
    write(name, data);
    Import::load(&mut files, write("minipixels.json", manifest.as_bytes()));
    show_messages(&files);
}

/// Tiled's XML and JSON, LDtk and `levels.json`, which the importer tells apart by their contents; or a Tiled project.
pub fn maps(data: &[u8]) {
    let path = if str::from_utf8(data).is_ok_and(|text| text.contains("propertyTypes")) {
        write("project/input.tiled-project", data);
        Path::new("project/map.tmx")
    } else {
        write(if data.starts_with(b"<") { "input.tmx" } else { "input.json" }, data)
    };
    let mut files = Files::default();
    let set = LevelSet::import(&mut files, &[path.to_owned()], None);
    show_messages(&files);
    if files.has_errors() || set.summary().any(|(_, size)| i64::from(size.x) * i64::from(size.y) > MAX_AREA) {
        return;
    }
    if data.len().is_multiple_of(4) {
        drop(set.preview(LevelPreview { region: Some(IRect::new(0, 0, VIEW, VIEW)), ..LevelPreview::default() }));
    } else {
        set.into_runtime().iter().for_each(visit);
    }
}

fn visit(level: Level) {
    let (mut map, mut canvas) = (level.load(), Canvas::new(VIEW, VIEW));
    map.animate(1.5);
    for place in [level.spawn(), level.bounds().position(), level.exit().position()] {
        map.draw(&mut canvas.view(place));
        black_box((map.is_solid_at(place), map.touching("coin", IRect::at(place, IVec2::splat(8)))));
    }
    for object in level.objects() {
        black_box((object.position(), object.patrol(), object.points().count(), object.properties.iter().count()));
    }
}

/// MIDI files, and the WAV files that the engine reads itself.
pub fn songs(data: &[u8]) {
    if let Ok(imported) = minipixels_sound_import::import(data, &Default::default()) {
        play(imported.into_sound());
    }
}

/// Plays the start of a sound in a loop, at the highest speed.
pub fn play(sound: Sound) {
    let (mut voices, mut mixer) = (Voices::new(1, 60), Mixer::new());
    voices.play(&sound.looping(true).pitch(8.0));
    for _ in 0..8 {
        mixer.take_tick(&mut voices);
        mixer.fill(&mut [[0; 2]; 735]);
    }
}

fn write<'a>(name: &'a str, data: &[u8]) -> &'a Path {
    std::fs::write(name, data).unwrap();
    Path::new(name)
}

fn show_messages(files: &Files) {
    black_box(files.diagnostics().first().map(ToString::to_string));
}
