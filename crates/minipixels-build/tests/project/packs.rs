use minipixels_build::{Files, MANIFEST_NAME, Manifest, decode_picture, pack};
use minipixels_core::pack::{EntryKind, Pack, PackError, encode_pack, encode_stored_png};
use proptest::prelude::*;

use crate::fixture::{BLUE, Project, RED, damage, picture, png, seeded};

fn sample() -> Vec<u8> {
    let project = Project::new(
        r#"{ "id": "hero", "path": "hero.png" }, { "id": "made", "type": "procedural" },
           { "id": "beep", "type": "audio", "path": "beep.wav" }, { "id": "Note", "type": "file", "path": "note" }"#,
    );
    let project = project.with("hero.png", png(2, &[RED, BLUE])).with("beep.wav", "RIFF").with("note", "hi");
    let mut files = Files::default();
    let manifest = Manifest::load(&mut files, &project.path(MANIFEST_NAME)).unwrap();
    pack(&mut files, &manifest).unwrap()
}

#[test]
fn the_layout_is_that_of_mpx1() {
    let file = encode_pack(vec![("b", EntryKind::Audio, vec![7]), ("Z", EntryKind::File, vec![8, 9])]);
    assert_eq!(file, b"MPX1\x02\0\0\0\x01\0Z\x03\0\x22\0\0\0\x02\0\0\0\x01\0b\x02\0\x24\0\0\0\x01\0\0\0\x08\x09\x07");
}

#[test]
fn a_game_reads_what_was_packed() {
    let pack = Pack::new(sample()).unwrap();
    assert_eq!(pack.ids().collect::<Vec<_>>(), ["Note", "beep", "hero"]);
    assert_eq!((pack.kind("beep"), pack.bytes("beep")), (Some(EntryKind::Audio), Some(&b"RIFF"[..])));
    assert_eq!(pack.image("hero").unwrap().to_rgba(), [RED, BLUE].concat());
    assert_eq!(["Note", "made"].map(|id| pack.image(id).unwrap_err()), [PackError::WrongKind, PackError::NotFound]);
}

#[test]
fn images_of_several_blocks_are_valid_png_files() {
    // The rows of the second fill exactly one block.
    for (width, height) in [(200, 200), (1, 13_107)] {
        let pixels: Vec<_> = (0..width * height).map(|index: u32| (index | 0xFF00_0000).to_le_bytes()).collect();
        let file = encode_stored_png(width, height, pixels.as_flattened());
        assert_eq!(decode_picture(&file).unwrap(), picture(width, &pixels));
        let pack = Pack::new(encode_pack(vec![("a", EntryKind::Image, file)])).unwrap();
        assert_eq!(pack.image("a").unwrap().to_rgba(), pixels.concat());
    }
}

#[test]
fn offsets_past_the_end_and_other_faults_are_refused() {
    let file = sample();
    let fault = |edits: &[(usize, u8)]| Pack::new(damage(file.clone(), edits)).unwrap_err();
    assert_eq!(fault(&[(3, b'2')]), PackError::NotAPack);
    assert_eq!(fault(&[(19, 0xFF), (23, 0xFF)]), PackError::Truncated);
    assert_eq!(fault(&[(14, 9)]), PackError::BadEntry);
    assert!((0..file.len()).all(|length| Pack::new(file[..length].to_vec()).is_err()));
    let compressed = Pack::new(encode_pack(vec![("a", EntryKind::Image, png(64, &[RED; 64]))])).unwrap();
    assert_eq!(compressed.image("a").unwrap_err(), PackError::BadImage);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_pack_never_gives_wrong_pixels(edits in prop::collection::vec(any::<(usize, u8)>(), 1..3)) {
        if let Ok(image) = Pack::new(damage(sample(), &edits)).and_then(|pack| pack.image("hero")) {
            prop_assert_eq!(image.to_rgba(), [RED, BLUE].concat());
        }
    }
}
