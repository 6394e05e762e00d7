use std::collections::BTreeSet;

use minipixels_core::assets::{Asset, Blob, Block};
use minipixels_core::graphics::{Canvas, Color, Font, Glyph, Label, Printable, TextStyle, encode_font};
use minipixels_core::label;
use minipixels_core::math::{IRect, ivec2};
use proptest::option::weighted;
use proptest::prelude::*;

use crate::common::seeded;
use crate::reference::premultiply;
use crate::scene::{color, scene};

const PLAIN: TextStyle = TextStyle::new(Color::WHITE);

/// The pixels that text covers, counted from its position.
fn ink(text: impl Printable, style: TextStyle<'_>) -> BTreeSet<(i64, i64)> {
    let mut canvas = Canvas::new(160, 60);
    canvas.text(text, (80, 5), style);
    let covered = (0..).zip(canvas.image().pixels()).filter(|(_, pixel)| pixel.alpha() > 0);
    covered.map(|(index, _)| (index % 160 - 80, index / 160 - 5)).collect()
}

fn moved(ink: &BTreeSet<(i64, i64)>, right: i64, down: i64) -> BTreeSet<(i64, i64)> {
    ink.iter().map(|(x, y)| (x + right, y + down)).collect()
}

#[test]
fn a_letter_has_its_shape() {
    let stem = (0..7).map(|y| (0, y));
    assert_eq!(ink("L", PLAIN), stem.chain((1..5).map(|x| (x, 6))).collect());
}

#[test]
fn every_printable_latin_1_character_has_its_own_picture() {
    let characters: Vec<char> = (' '..='~').chain('¡'..='ÿ').filter(|&character| character != '\u{AD}').collect();
    let pictures: BTreeSet<_> = characters.iter().map(|&character| ink(character, PLAIN)).collect();
    assert_eq!(pictures.len(), characters.len());
    assert!(ink('É', PLAIN).is_superset(&ink('E', PLAIN)));
    assert_eq!(ink("猫😀", PLAIN), ink("??", PLAIN));
}

#[test]
fn lines_are_measured_and_aligned_one_by_one() {
    assert_eq!(PLAIN.measure(""), ivec2(0, 0));
    assert_eq!(PLAIN.scale(2).measure("né\r\nlong"), ivec2(46, 34));
    let (first, second) = (ink("A", PLAIN), ink("BCD", PLAIN));
    assert_eq!(ink("A\r\nBCD", PLAIN.right()), &moved(&first, -5, 0) | &moved(&second, -17, 10));
    assert_eq!(ink("A\nBCD", PLAIN.centered().line_spacing(3)), &moved(&first, -2, 0) | &moved(&second, -8, 13));
}

#[test]
fn wrapping_breaks_at_spaces_and_inside_long_words() {
    for (text, wrapped) in [("ab cd ef", "ab cd\nef"), ("abc   déf\ng", "abc\ndéf\ng"), ("a bcdefghi", "a\nbcdef\nghi")]
    {
        assert_eq!(ink(text, PLAIN.wrap(29).right()), ink(wrapped, PLAIN.right()), "{text}");
    }
    assert_eq!(PLAIN.wrap(-1).measure("abc"), ivec2(5, 27));
}

#[test]
fn labels_join_text_and_integers() {
    assert_eq!(label!("x", -40, 'é', u64::MAX, Label::padded(-7, 3)).as_str(), "x-40é18446744073709551615-007");
    assert_eq!(label!(i64::MIN, 0usize).as_str(), "-92233720368547758080");
    assert_eq!(label!("é".repeat(40)).as_str(), "é".repeat(31));
    assert_eq!(ink(-120, PLAIN), ink("-120", PLAIN));
}

#[test]
fn an_imported_font_places_and_tints_its_glyphs() {
    let glyph = |character, x, advance| Glyph { character, rect: IRect::new(x, 0, 1, 2), offset: ivec2(1, 3), advance };
    let atlas = [[255; 4], [0; 4], [255; 4], [255; 4]].concat();
    let bytes = encode_font(8, &[glyph('猫', 0, 4), glyph('?', 1, 3)], 2, 2, &atlas).leak();
    let font = Asset::<Font>::new(Blob::new(Box::leak(Box::new(Block::raw(bytes))), 0, bytes.len() as u32));
    let style = PLAIN.font(&font);
    assert_eq!(ink("猫x\n?", style), BTreeSet::from([(1, 3), (1, 4), (5, 4), (1, 12)]));
    assert_eq!(style.scale(3).measure("猫x\n?"), ivec2(18, 48));
    let mut canvas = Canvas::new(4, 10);
    canvas.text("猫", (0, 0), style.color(Color::RED).scale(2));
    assert_eq!([canvas.pixel((3, 9)), canvas.pixel((1, 9))], [Color::RED, Color::TRANSPARENT]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_pixel_takes_one_colour_once(
        scene in scene(),
        (text, scale, position) in ("[Ag#é ,\nÅ]{0,5}", 1..4, (-20..50, -20..30)),
        (face, outline, shadow) in (color(), weighted(0.5, color()), weighted(0.5, color())),
    ) {
        prop_assume!([Some(face), outline, shadow].iter().flatten().all(|color| color.a > 0));
        let mut style = TextStyle::new(face).scale(scale);
        style = outline.map_or(style, |color| style.outline(color));
        style = shadow.map_or(style, |color| style.shadow(color));
        let dots = ink(&text, PLAIN);
        let near = |x: i64, y: i64| (0..9).any(|index| dots.contains(&(x + index % 3 - 1, y + index / 3 - 1)));
        scene.check(|canvas| canvas.text(&text, position, style), |x, y| {
            let (x, y) = ((x - i64::from(position.0)).div_euclid(scale.into()), (y - i64::from(position.1)).div_euclid(scale.into()));
            let shaded = if outline.is_some() { near(x - 1, y - 1) } else { dots.contains(&(x - 1, y - 1)) };
            let layers = [dots.contains(&(x, y)).then_some(face), outline.filter(|_| near(x, y)), shadow.filter(|_| shaded)];
            layers.into_iter().flatten().next().map_or([0; 4], premultiply)
        });
    }
}
