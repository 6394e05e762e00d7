use std::f64::consts::TAU;

use minipixels_core::audio::encode_wav;
use minipixels_sound_import::{Form, Options, import};
use proptest::prelude::*;

use crate::{RATE, Recording, play_looped, seeded, sound};

/// Half a second of 440 Hz on the left and 660 Hz on the right, at a quarter of full scale. `make.py` writes them.
const ENCODED: [&[u8]; 6] = [
    include_bytes!("files/tones.ogg"),
    include_bytes!("files/tones.flac"),
    include_bytes!("files/tones.mp3"),
    include_bytes!("files/ima.wav"),
    include_bytes!("files/ms.wav"),
    include_bytes!("files/ulaw.wav"),
];

fn wav(rate: u32, seconds: f64, sample: impl Fn(f64) -> f64) -> Vec<u8> {
    let time = |frame: usize| frame as f64 / f64::from(rate);
    let frames: Vec<_> =
        (0..(seconds * f64::from(rate)) as usize).map(|frame| [sample(time(frame)) as i16; 2]).collect();
    let mut file = encode_wav(&frames);
    file[24..28].copy_from_slice(&rate.to_le_bytes());
    file
}

#[test]
fn every_encoding_keeps_its_length_pitch_level_and_sides() {
    for (index, file) in ENCODED.into_iter().enumerate() {
        let clip = Recording(sound(file).render());
        assert!((0.499..0.57).contains(&(clip.0.len() as f64 / RATE)), "file {index}");
        let left = Recording(clip.0.iter().map(|frame| [frame[0]; 2]).collect());
        for strength in [clip.strength(0.1, 660.0) * 2.0, left.strength(0.1, 440.0)] {
            assert!((strength / 8192.0 - 1.0).abs() < 0.1, "file {index} has {strength}");
        }
        assert!(left.strength(0.1, 660.0) < 400.0, "file {index}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for (index, file) in ENCODED.into_iter().enumerate() {
        let error =
            import(&file[..file.len() / 3], &Options::default()).err().unwrap_or_else(|| panic!("file {index}"));
        assert!(error.message.contains("cut short"), "file {index}: {error}");
    }
    assert!(import(b"hello", &Options::default()).unwrap_err().message.contains("not a WAV"));
}

#[test]
fn a_high_rate_is_lowered_without_folding_what_is_above_hearing() {
    let file = wav(96_000, 0.5, |time| 8000.0 * ((TAU * 1000.0 * time).sin() + (TAU * 43_000.0 * time).sin()));
    let imported = import(&file, &Options::default()).unwrap();
    assert!(imported.bytes.len() < file.len() / 4 + 32, "equal channels are stored once, at half the rate");
    let clip = Recording(imported.into_sound().render());
    assert!((clip.strength(0.1, 1000.0) - 8000.0).abs() < 40.0 && clip.strength(0.1, 5000.0) < 8.0);
}

#[test]
fn long_clips_are_compressed_unless_the_manifest_says_otherwise() {
    let form = |seconds, compress| {
        import(&wav(1000, seconds, f64::sin), &Options { compress, ..Options::default() }).unwrap().form
    };
    assert_eq!([form(4.0, None), form(6.0, Some(false))], [Form::PlainClip; 2]);
    assert_eq!([form(6.0, None), form(4.0, Some(true))], [Form::CompressedClip; 2]);
}

#[test]
fn loop_points_in_seconds_fall_on_frames() {
    let file = wav(44_100, 0.5, |time| (time * RATE).round());
    let options = Options { loop_start: Some(0.1), loop_end: Some(0.3), compress: None };
    let played = play_looped(import(&file, &options).unwrap().into_sound(), 1);
    assert_eq!(played.0[13_229..13_231], [[13_229; 2], [4410; 2]]);
    assert!(import(&file, &Options { loop_end: Some(0.6), ..options }).is_err());
}

#[test]
fn a_loop_in_a_files_comments_is_kept() {
    let played = play_looped(sound(ENCODED[1]), 2);
    // Its comments give 2,000 frames from frame 1,000, at 8 kHz.
    assert!(played.0[20_000..31_025].iter().zip(&played.0[31_025..]).all(|(a, b)| a[0].abs_diff(b[0]) < 30));
    assert!(played.level(1.7) > 5000.0);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_never_panics(index in 0..ENCODED.len(), changes in prop::collection::vec((0..1500usize, any::<u8>()), 1..4)) {
        let mut file = ENCODED[index].to_vec();
        // Headers are short and matter most, so every other change goes there.
        changes.into_iter().enumerate().for_each(|(count, (at, byte))| file[if count % 2 == 0 { at % 64 } else { at }] = byte);
        let _ = import(&file, &Options::default());
    }
}
