//! Uses every kind of generated name, and packs and loose files. It panics at the first that is wrong.

#![no_std]
#![deny(warnings)]

use minipixels::pack::{EntryKind, Pack};
use minipixels::prelude::*;
use minipixels::{FileError, decode_png, read_file};

minipixels::assets!();

struct Checks;

impl Game for Checks {
    fn start(&mut self, _cx: &mut Context) {
        let awkward = [assets::TYPE, assets::SELF, assets::TABLE, assets::T, assets::CONFIG_2, assets::_1_UP];
        assert!(awkward.iter().all(|sprite| sprite.size() == ivec2(2, 1)));
        assert_eq!(assets::NOTE_TXT.bytes(), b"*/ \"text\"");
        assert_eq!(assets::file_by_id("note_txt").map(|file| file.bytes().len()), Some(9));
        assert_eq!(assets::sprite_by_id("frog").map(|sprite| sprite.size()), Some(ivec2(16, 16)));
        assert_eq!(assets::sheet_by_id("frog").map(|sheet| sheet.len()), Some(6));
        assert_eq!(assets::clip_by_id("frog.hop"), Some(assets::FROG_HOP));
        assert!(assets::sprite_by_id("note_txt").is_none() && assets::IDS.contains(&"table"));
        assert_eq!(TextStyle::new(Color::WHITE).font(assets::DOTS).measure("ab"), ivec2(2, 1));

        let pack = Pack::new(read_file("build/assets.mpx").unwrap()).unwrap();
        assert_eq!(pack.kind("note_txt"), Some(EntryKind::File));
        let loose = decode_png(&read_file("assets/type.png").unwrap()).unwrap();
        assert_eq!([pack.image("type").unwrap().hash(), loose.hash()], [assets::TYPE.image().hash(); 2]);
        assert_eq!(read_file("absent"), Err(FileError::NotFound));
        assert_eq!(read_file("assets"), Err(FileError::Unreadable));
        println!("assets={}", assets::IDS.len());
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(assets::TYPE, (0, 0));
    }
}

minipixels::main!(Checks);
