//! Maths and the asset codecs against plain references.

mod common;

use std::f64::consts::TAU;

use common::seeded;
use minipixels_core::assets::{Reader, Writer, unpack};
use minipixels_core::math::{self, Angle, Ease, Float, IRect, Rect, Rng, Vec2, ivec2, vec2};
use proptest::prelude::*;

fn close(actual: f32, exact: f64, tolerance: f64) -> bool {
    (f64::from(actual) - exact).abs() <= tolerance
}

fn small_rect() -> impl Strategy<Value = IRect> {
    (-6..6, -6..6, -1..8, -1..8).prop_map(IRect::from)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn rounding_agrees_with_std(x in prop_oneof![any::<f32>(), -3f32..3.0, 4e6f32..2e7, (-9i8..9).prop_map(|n| f32::from(n) / 2.0)]) {
        prop_assert_eq!([math::floor(x), math::ceil(x), math::round(x)], [x.floor(), x.ceil(), x.round()]);
        prop_assert_eq!([Float::trunc(x), Float::fract(x), Float::rem_euclid(x, 7.5)], [x.trunc(), x.fract(), x.rem_euclid(7.5)]);
        prop_assert_eq!(math::floor_to_int(x), x.floor() as i32);
    }

    #[test]
    fn trigonometry_is_accurate(turns in -50f32..50.0, x in -9f32..9.0, y in -9f32..9.0) {
        let (angle, radians) = (Angle::from_turns(turns), f64::from(turns) * TAU);
        prop_assert!(close(angle.sin(), radians.sin(), 1e-6) && close(angle.cos(), radians.cos(), 1e-6));
        prop_assert!(close(math::sin(x), f64::from(x).sin(), 2e-6) && close(math::cos(x), f64::from(x).cos(), 2e-6));
        prop_assert!(close(math::atan2(y, x), f64::from(y).atan2(x.into()), 1e-5));
    }

    #[test]
    fn powers_are_accurate(exponent in -60f32..60.0, base in 0.01f32..50.0) {
        let exact = f64::from(exponent).exp2();
        prop_assert!(close(math::exp2(exponent), exact, exact * 1e-6));
        prop_assert!(close(math::log2(exact as f32), exponent.into(), 1e-5));
        let power = f64::from(base).powf(2.5);
        prop_assert!(close(math::pow(base, 2.5), power, power * 1e-5));
    }

    #[test]
    fn vectors_have_their_true_length_and_direction(x in -99f32..99.0, y in -99f32..99.0, turns in -1f32..1.0) {
        let (vector, length) = (vec2(x, y), f64::from(x).hypot(y.into()));
        prop_assert!(close(vector.length(), length, 1e-4) && close(vector.normalized().length(), 1.0, 1e-6));
        let turned = (vector.angle() + Angle::from_turns(turns)).direction() * vector.length();
        prop_assert!(turned.distance(vector.rotated(Angle::from_turns(turns))) < 0.01);
        prop_assert!(close(Vec2::ZERO.approach(vector, 5.0).length(), length.min(5.0), 1e-4));
    }

    #[test]
    fn rectangles_agree_with_their_pixels(a in small_rect(), b in small_rect()) {
        let pixels = || (-6..14).flat_map(|x| (-6..14).map(move |y| ivec2(x, y)));
        let shared: Vec<_> = pixels().filter(|&pixel| a.contains(pixel) && b.contains(pixel)).collect();
        prop_assert_eq!([a.overlaps(b), Rect::from(a).overlaps(b.into())], [!shared.is_empty(); 2]);
        prop_assert_eq!(pixels().filter(|&pixel| a.intersection(b).contains(pixel)).collect::<Vec<_>>(), shared);
    }

    #[test]
    fn the_reader_gives_back_what_was_written(unsigned: u32, signed: i32, counted: Vec<u8>) {
        let mut writer = Writer::new();
        writer.unsigned(unsigned);
        writer.signed(signed);
        writer.bytes(&counted);
        let bytes = writer.finish();
        let mut reader = Reader::new(&bytes);
        prop_assert_eq!((reader.unsigned(), reader.signed(), reader.bytes()), (unsigned, signed, &*counted));
        prop_assert_eq!((reader.unsigned(), reader.bytes()), (0, &[][..]));
    }

    #[test]
    fn unpacking_rubbish_gives_the_size_asked_for(rubbish: Vec<u8>, size in 0usize..500) {
        prop_assert_eq!(unpack(&rubbish, size).len(), size);
    }
}

#[test]
fn quarter_turns_and_whole_powers_are_exact() {
    let directions = [0.0, 90.0, 180.0, -90.0].map(|degrees| Angle::from_degrees(degrees).direction());
    assert_eq!(directions, [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)]);
    assert_eq!(
        [math::exp2(-3.0), math::log2(1024.0), math::pow(0.0, 0.0), math::round(0.499_999_97)],
        [0.125, 10.0, 1.0, 0.0]
    );
}

#[test]
fn vectors_print_as_pairs() {
    assert_eq!(format!("{:.1?} {:?}", vec2(1.26, -2.0), ivec2(3, 4)), "(1.3, -2.0) (3, 4)");
}

#[test]
fn every_ease_goes_from_zero_to_one() {
    use Ease as E;
    for ease in [E::LINEAR, E::QUADRATIC, E::CUBIC, E::SINE, E::EXPONENTIAL, E::BACK, E::ELASTIC, E::BOUNCE] {
        for shape in [ease, ease.out(), ease.in_out()] {
            assert_eq!([shape.at(-1.0), shape.at(0.0), shape.at(1.0), shape.at(2.0)], [0.0, 0.0, 1.0, 1.0]);
        }
    }
}

/// Replays store a seed, so the sequence must never change.
#[test]
fn random_numbers_are_the_high_half_of_splitmix64() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.bits(), rng.bits(), rng.bits()], [0xE220_A839, 0x6E78_9E6A, 0x06C4_5D18]);
}

#[test]
fn ranges_are_covered_evenly_and_never_left() {
    let (mut rng, mut counts) = (Rng::new(7), [0; 7]);
    for _ in 0..7000 {
        counts[(rng.range(-3..=3) + 3i32) as usize] += 1;
        assert!((1.0..1.000_001).contains(&rng.range(1.0..1.000_001)));
    }
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    assert_eq!((rng.range(5..5), rng.pick::<u8>(&[])), (5, None));
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
    rng.shuffle(&mut items);
    assert!(!items.is_sorted());
    items.sort_unstable();
    assert_eq!(items, [0, 1, 2, 3, 4, 5, 6, 7]);
}
