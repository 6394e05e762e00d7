use crate::{BEAT, RATE, Recording, hertz, play_track};

const DRUM_KEYS: std::ops::RangeInclusive<u8> = 35..=81;
/// Bells, drums and sound effects have no clear key.
const UNPITCHED: [std::ops::Range<u8>; 4] = [8..15, 47..48, 96..104, 108..128];

fn note(status: u8, program: u8, key: u8) -> Recording {
    play_track(&[(0, &[0xC0, program]), (0, &[status, key, 100]), (2 * BEAT, &[status, key, 0])])
}

fn loudest(note: &Recording) -> f64 {
    [0.0, 0.4, 0.8].map(|start| note.level(start)).into_iter().fold(0.0, f64::max)
}

#[test]
fn every_program_sounds_at_its_key_and_dies_away() {
    for program in 0..128 {
        let note = note(0x90, program, 64);
        assert!(loudest(&note) > 200.0, "program {program} is silent");
        assert!(note.level(3.25) < loudest(&note) / 5.0, "program {program} does not end");
        if !UNPITCHED.iter().any(|programs| programs.contains(&program)) {
            let strength = |key: f64| {
                [0.5, 1.0, 2.0].map(|harmonic| note.strength(0.15, hertz(key) * harmonic)).iter().sum::<f64>()
            };
            assert!(strength(64.0) > 3.0 * strength(63.0).max(strength(65.0)), "program {program} is out of tune");
        }
    }
}

#[test]
fn every_drum_sounds_and_no_two_are_alike() {
    let drums: Vec<_> = DRUM_KEYS.map(|key| note(0x99, 0, key)).collect();
    for (index, drum) in drums.iter().enumerate() {
        assert!(loudest(drum) > 100.0, "drum {index} is silent");
        assert!(drums[..index].iter().all(|other| other.0 != drum.0), "drum {index} is a copy");
    }
}

#[test]
fn a_piano_fades_a_trumpet_holds_and_strings_swell() {
    let [piano, trumpet, strings] =
        [0, 56, 49].map(|program| note(0x90, program, 64)).map(|note| note.level(0.75) / note.level(0.0));
    assert!(piano < 0.5 && (0.7..1.3).contains(&trumpet) && strings > 1.5, "{piano}, {trumpet} and {strings}");
}

#[test]
fn the_brightest_instruments_do_not_alias_at_the_top_of_the_keyboard() {
    for (program, key) in [(80, 103), (30, 96), (6, 108), (56, 100)] {
        let (note, fundamental) = (note(0x90, program, key), hertz(key.into()));
        let tone = (1..4).map(|harmonic| note.strength(0.05, fundamental * f64::from(harmonic))).fold(0.0, f64::max);
        let folded = (1..40)
            .map(|harmonic| RATE - fundamental * f64::from(harmonic))
            .filter(|alias| (100.0..20_000.0).contains(alias));
        for alias in folded.filter(|alias| (0.05..0.95).contains(&(2.0 * alias / fundamental).fract())) {
            assert!(note.strength(0.05, alias) < tone / 1000.0, "program {program} has an alias at {alias} Hz");
        }
    }
}
