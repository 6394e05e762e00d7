use minipixels_core::audio::stored::Clip;
use minipixels_core::audio::{SAMPLE_RATE, Sound, SoundError, encode_wav};
use minipixels_core::math::Rng;
use proptest::prelude::*;

use crate::common::seeded;
use crate::{Desk, left, mono, plain, sine};

fn compressed(clip: &Clip) -> Sound {
    Sound::keep(Sound::compressed_clip, clip.to_compressed())
}

fn signal_to_noise(signal: &[i16], copy: &[i16]) -> f64 {
    let energy = |value: f64| value * value;
    let noise: f64 = signal.iter().zip(copy).map(|(&a, &b)| energy(f64::from(a) - f64::from(b))).sum();
    10.0 * (signal.iter().map(|&sample| energy(sample.into())).sum::<f64>() / noise).log10()
}

fn wav(encoding: u16, channels: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    let mut file = encode_wav(&[]);
    for (at, value) in [(20, encoding), (22, channels), (34, bits), (40, data.len() as u16)] {
        file[at..at + 2].copy_from_slice(&value.to_le_bytes());
    }
    [&file, data].concat()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_loop_is_exact_after_its_intro(samples in prop::collection::vec(-30_000i16..30_000, 1..900), a: u32, b: u32) {
        let start = a % samples.len() as u32;
        let end = start + 1 + b % (samples.len() as u32 - start);
        let mut desk = Desk::new(1);
        desk.voices.play_music(&plain(&Clip { looped: Some(start..end), ..mono(samples.clone()) }));
        desk.step(5);
        let (intro, repeated) = samples[..end as usize].split_at(start as usize);
        let expected: Vec<_> = intro.iter().chain(repeated.iter().cycle()).copied().take(desk.frames.len()).collect();
        prop_assert_eq!(desk.left(), expected);
    }

    #[test]
    fn any_bytes_are_safe_to_play_or_to_read_as_wav(mut bytes in prop::collection::vec(any::<u8>(), 0..300), cut in 0..44usize) {
        let mut desk = Desk::new(4);
        for constructor in [Sound::plain_clip, Sound::compressed_clip] {
            // A believable length and rate, so that it gets as far as the samples.
            let stored = [&mono([0; 400]).to_plain()[..16], &bytes].concat();
            desk.voices.play(&Sound::keep(constructor, stored).pitch(8.0).looping(true));
        }
        bytes.splice(..0, encode_wav(&[[1, 2]])[..cut].iter().copied());
        Sound::from_wav(&bytes).iter().for_each(|sound| _ = desk.voices.play(sound));
        desk.step(2);
    }
}

#[test]
fn a_stereo_wav_comes_out_as_it_went_in() {
    let rng = &mut Rng::new(1);
    let frames: Vec<[i16; 2]> = (0..1000).map(|_| [(); 2].map(|()| rng.range(-32_000..32_000))).collect();
    assert_eq!(Sound::from_wav(&encode_wav(&frames)).unwrap().render(), frames);
}

#[test]
fn a_pitched_loop_has_no_seam_and_little_noise() {
    for pitch in [0.37, 1.5, 3.3] {
        let mut desk = Desk::new(1);
        desk.voices.play_music(&plain(&mono(sine(441.0, 20_000.0, 300))).pitch(pitch));
        desk.step(3);
        let expected: Vec<_> = sine(441.0 * pitch, 20_000.0, desk.frames.len()).collect();
        assert!(signal_to_noise(&expected, &desk.left()) > 60.0);
    }
}

#[test]
fn a_clip_of_another_rate_keeps_its_pitch_and_length() {
    let frames = plain(&Clip { rate: SAMPLE_RATE / 4, ..mono(sine(800.0, 20_000.0, 1000)) }).render();
    assert_eq!(frames.len(), 4000);
    assert!(signal_to_noise(&Vec::from_iter(sine(200.0, 20_000.0, 3990)), &left(&frames)) > 50.0);
}

#[test]
fn turning_a_loop_off_plays_its_ending() {
    let mut desk = Desk::new(1);
    let clip = Clip { looped: Some(0..100), ..mono([vec![1; 100], vec![2; 1000]].concat()) };
    let voice = desk.voices.play_music(&plain(&clip));
    assert_eq!(desk.step(9), [1, 1]);
    desk.voices.set_looping(voice, false);
    assert_eq!([desk.step(1), desk.step(1)], [[2, 2], [0, 0]]);
}

#[test]
fn a_compressed_clip_is_close_and_loops_exactly() {
    let tones = sine(220.0, 9000.0, 20_000).zip(sine(1870.0, 4000.0, 20_000));
    let clip = Clip { looped: Some(6001..17_000), ..mono(tones.map(|(low, high)| low + high)) };
    let once = left(&compressed(&clip).render());
    assert!(signal_to_noise(&clip.channels[0], &once) > 40.0);
    let mut desk = Desk::new(1);
    desk.voices.play_music(&compressed(&clip));
    desk.step(40);
    assert!(desk.left().starts_with(&[&once[..17_000], &once[6001..17_000], &once[6001..7000]].concat()));
}

#[test]
fn compression_survives_full_scale_squares_and_noise() {
    let rng = &mut Rng::new(2);
    let square = mono((0..20_000).map(|frame| if frame / 50 % 2 == 0 { 32_000 } else { -32_000 }));
    for clip in [square, mono((0..20_000).map(|_| rng.range(-16_000..16_000)))] {
        assert!(signal_to_noise(&clip.channels[0], &left(&compressed(&clip).render())) > 10.0);
    }
}

#[test]
fn three_minutes_of_stereo_at_48_khz_fit_in_7_mb() {
    let five_seconds = Clip { rate: 48_000, channels: vec![vec![0; 240_000]; 2], looped: None };
    assert!(five_seconds.to_compressed().len() * 36 <= 7_000_000);
}

#[test]
fn every_pcm_encoding_gives_the_same_samples() {
    let floats = [0.5f32, -1.0];
    let files = [
        wav(1, 1, 8, &[0xC0, 0]),
        wav(1, 1, 16, &[0, 0x40, 0, 0x80]),
        wav(1, 1, 24, &[0, 0, 0x40, 0, 0, 0x80]),
        wav(1, 1, 32, &[0, 0, 0, 0x40, 0, 0, 0, 0x80]),
        wav(3, 1, 32, floats.map(f32::to_le_bytes).as_flattened()),
        wav(3, 1, 64, floats.map(|float| f64::from(float).to_le_bytes()).as_flattened()),
    ];
    for file in files {
        assert_eq!(Clip::from_wav(&file), Ok(mono([16_384, -32_768])));
    }
    let surround = Clip::from_wav(&wav(1, 3, 16, &[10, 0, 20, 0, 8, 0])).unwrap();
    assert_eq!(surround.channels, [[14], [24]]);
}

#[test]
fn a_sample_editors_loop_is_kept() {
    let sampler = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 4, 0, 0].map(u32::to_le_bytes);
    let file = [&wav(1, 1, 8, &[0; 7])[..], b"\0smpl\x3C\0\0\0", sampler.as_flattened()].concat();
    assert_eq!(Clip::from_wav(&file).unwrap().looped, Some(2..5));
}

#[test]
fn other_files_name_their_feature_or_their_fault() {
    let error = |file: &[u8]| Sound::from_wav(file).err().unwrap();
    let adpcm = wav(17, 1, 4, &[0; 8]);
    for (file, feature) in
        [(&b"OggS"[..], "ogg"), (b"fLaC", "flac"), (b"ID3", "mp3"), (b"MThd", "midi"), (&adpcm, "adpcm")]
    {
        assert!(error(file).to_string().contains(&format!("`{feature}` feature")));
    }
    assert_eq!(error(b"hello"), SoundError::Unknown);
    assert_eq!(error(&wav(1, 1, 16, &[0; 8])[..50]), SoundError::Damaged);
    assert_eq!(error(&wav(1, 0, 16, &[0; 8])), SoundError::Damaged);
}
