use minipixels_build::{Content, Files, import_font};
use minipixels_core::assets::{Asset, Blob, Block};
use minipixels_core::graphics::{Canvas, Color, Font, TextStyle};

use crate::fixture::{Project, assert_says, png};
use crate::true_type;

const BDF: &str = "STARTFONT 2.1\nFONTBOUNDINGBOX 3 4 0 -1\nFONT_ASCENT 3\nFONT_DESCENT 1\nCHARS 2\n\
    STARTCHAR A\nENCODING 65\nDWIDTH 4 0\nBBX 3 3 0 0\nBITMAP\n40\nE0\nA0\nENDCHAR\n\
    STARTCHAR zhe\nENCODING 1078\nDWIDTH 3 0\nBBX 1 2 1 -1\nBITMAP\n80\n80\nENDCHAR\nENDFONT\n";
/// An L, two pixels by three.
const ELL: [(i16, i16); 6] = [(0, 0), (0, 384), (128, 384), (128, 128), (256, 128), (256, 0)];

fn project(name: &str, bytes: impl AsRef<[u8]>, keys: &str) -> Project {
    Project::new(&format!(r#"{{ "id": "a", "type": "font", "path": "{name}", {keys} }}"#)).with(name, bytes)
}

/// One line of red text as rows of `#` for red, `+` for anything else and `.` for nothing.
fn draw(project: &Project, text: &str) -> Vec<String> {
    let entry = project.import().manifest.assets.remove(0);
    let Content::Font(options) = &entry.content else { panic!("it is no font") };
    let bytes = import_font(&mut Files::default(), &entry.path.unwrap(), options).unwrap();
    let length = bytes.len() as u32;
    let font = Asset::<Font>::new(Blob::new(Box::leak(Box::new(Block::raw(bytes.leak()))), 0, length));
    let (red, mut canvas) = (Color::rgb(255, 0, 0), Canvas::new(8, font.line_height()));
    canvas.text(text, (0, 0), TextStyle::new(red).font(&font));
    let mark = |color: Color| match color.a {
        0 => '.',
        _ if color == red => '#',
        _ => '+',
    };
    (0..canvas.height()).map(|y| (0..8).map(|x| mark(canvas.pixel((x, y)))).collect()).collect()
}

#[test]
fn a_bdf_font_places_glyphs_on_its_baseline() {
    let expected = [".#......", "###.....", "#.#..#..", ".....#.."];
    assert_eq!(draw(&project("a.bdf", BDF, ""), "Aж"), expected);
    let as_saved = [&b"COMMENT \xA9 1990\r\n"[..], BDF.replace('\n', " \r\n").replace("E0", "e0").as_bytes()].concat();
    assert_eq!(draw(&project("a.BDF", as_saved, ""), "Aж"), expected);
}

#[test]
fn a_damaged_bdf_font_names_its_line() {
    assert_says(&project("a.bdf", BDF.replace("E0\n", ""), "").error(), &["a.bdf:13:1", "no row"]);
    assert_says(&project("a.bdf", BDF.replace("BBX 3 3", "BBX 99999 99999"), "").error(), &["a.bdf:9:1", "up to 1024"]);
    assert_says(&project("a.bdf", &BDF[..60], "").error(), &["cut short"]);
}

#[test]
fn a_grid_in_black_on_white_takes_the_text_colour() {
    let cells = "#..##.".chars().chain(".#..#.".chars()).map(|ink| if ink == '#' { [0, 0, 0, 255] } else { [255; 4] });
    let grid = png(6, &cells.collect::<Vec<_>>());
    let keys = r#""characters": "ab", "sheet": { "frameWidth": 3, "frameHeight": 2 }"#;
    assert_eq!(draw(&project("a.png", &grid, keys), "ba"), ["##.#....", ".#..#..."]);
    let spaced = format!(r#"{keys}, "proportional": true, "letterSpacing": 1"#);
    assert_eq!(draw(&project("a.png", &grid, &spaced), "ba"), ["##..#...", ".#...#.."]);
    assert_says(&project("a.png", &grid, "").error(), &["size of its cells", "minipixels.json:5"]);
}

#[test]
fn a_pixel_font_is_crisp_at_its_own_size_without_being_told_it() {
    let rows = draw(&project("a.ttf", true_type::font(&ELL, 384), ""), "A A");
    assert_eq!(rows[3..], ["........", "#....#..", "#....#..", "##...##.", "........"]);
}

#[test]
fn edges_are_smooth_or_crisp_as_asked() {
    let wedge = true_type::font(&[(0, 0), (0, 509), (517, 0)], 640);
    let is_smooth = |keys| draw(&project("a.ttf", &wedge, keys), "A").concat().contains('+');
    assert!(is_smooth(r#""size": 8, "smooth": true"#) && !is_smooth(r#""size": 8, "smooth": false"#));
}

#[test]
fn missing_characters_are_named_and_other_files_refused() {
    let font = true_type::font(&ELL, 384);
    assert_says(&project("a.ttf", &font, r#""characters": "Aé""#).messages().concat(), &["no glyph for \"é\""]);
    assert_says(&project("a.ttf", &font, r#""characters": "é""#).error(), &["draws none"]);
    assert_says(&project("a.ttf", &font[..90], "").error(), &["no TrueType or OpenType font", "a.ttf"]);
}
