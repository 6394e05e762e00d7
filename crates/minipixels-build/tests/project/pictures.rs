use minipixels_build::{Artwork, Content, Files, Picture, SheetLayout, decode_picture};
use png::{BitDepth, ColorType, Encoder};

use crate::fixture::{BLUE, CLEAR, Project, RED, assert_says, picture, png};

fn procedural(keys: &str) -> Picture {
    let colors = r#""color": [255, 0, 0], "secondary": [0, 0, 255]"#;
    let import = Project::new(&format!(r#"{{ "id": "a", "type": "procedural", {colors}, {keys} }}"#)).import();
    let Content::Picture(options) = &import.manifest.assets[0].content else { panic!("it is no picture") };
    Artwork::load(&mut Files::default(), None, options).unwrap().picture
}

#[test]
fn procedural_kinds_follow_their_rules() {
    let skin = [255, 232, 170, 255];
    assert_eq!(procedural(r#""width": 6, "height": 1"#), picture(6, &[RED, RED, RED, RED, BLUE, BLUE]));
    assert_eq!(procedural(r#""kind": "tiles", "width": 2, "height": 2"#), picture(2, &[RED, BLUE, BLUE, RED]));
    assert_eq!(procedural(r#""kind": "blank", "width": 1, "height": 1"#), picture(1, &[CLEAR]));
    assert_eq!(procedural(r#""kind": "other", "width": 1, "height": 1"#), picture(1, &[RED]));
    let body = [CLEAR, RED, BLUE, CLEAR];
    let rows = [[CLEAR; 4], [CLEAR, skin, skin, CLEAR], body, body, body, [CLEAR; 4]];
    assert_eq!(procedural(r#""kind": "player", "width": 4, "height": 6"#), picture(4, rows.as_flattened()));
}

#[test]
fn a_procedural_picture_ignores_a_path_that_is_no_picture() {
    assert_eq!(procedural(r#""path": "notes.txt", "width": 1, "height": 1"#), picture(1, &[RED]));
}

#[test]
fn a_sheet_loses_its_margin_on_both_sides() {
    let sheet = SheetLayout { frame_width: 8, frame_height: 8, spacing: 2, margin: 1 };
    assert_eq!([sheet.grid(30, 20), sheet.grid(29, 19), sheet.grid(1, 1)], [(3, 2), (2, 1), (1, 1)]);
    assert_eq!(sheet.frames(30, 20).nth(4).map(|frame| (frame.x, frame.y)), Some((11, 11)));
}

#[test]
fn grey_and_indexed_files_become_rgba() {
    let decode = |color, depth, transparency: &[u8], data: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[255, 0, 0, 0, 0, 255][..]);
        }
        encoder.set_trns(transparency);
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        decode_picture(&file).unwrap()
    };
    assert_eq!(decode(ColorType::Indexed, BitDepth::One, &[9], &[0b1000_0000]), picture(2, &[BLUE, [255, 0, 0, 9]]));
    let grey = decode(ColorType::Grayscale, BitDepth::Sixteen, &[7, 7], &[7, 7, 200, 0]);
    assert_eq!(grey, picture(2, &[[7, 7, 7, 0], [200, 200, 200, 255]]));
}

#[test]
fn an_absurd_declared_size_is_refused_before_memory_is_taken() {
    let mut file = Vec::new();
    Encoder::new(&mut file, 1 << 30, 1 << 30).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    let taken = allocation_counter::measure(|| {
        assert_says(&decode_picture(&file).unwrap_err().to_string(), &["too large", "the limits are"]);
    });
    assert!(taken.bytes_max < 1 << 20);
}

#[test]
fn a_file_that_is_cut_short_or_is_no_picture_is_an_error() {
    let file = png(2, &[RED, BLUE]);
    let before_last_pixel = file.len() - 21;
    assert!((0..before_last_pixel).all(|length| decode_picture(&file[..length]).is_err()));
    let project = Project::new(r#"{ "id": "a", "path": "a.wav" }"#).with("a.wav", "RIFF");
    assert_says(&project.error(), &["neither a PNG nor an Aseprite file", "a.wav", "`type`"]);
}
