use minipixels_core::audio::{Effect, Wave, encode_wav};

use crate::fixture::{Project, assert_says};

#[test]
fn an_effect_is_its_preset_with_its_settings_and_then_its_seed() {
    let asset = r#"{ "id": "zap", "type": "effect", "preset": "powerUp", "wave": "SAW", "leapTime": 0.2, "seed": 3, "volume": 2 }"#;
    let expected = Effect::POWER_UP.wave(Wave::Saw).leap_time(0.2).vary(3);
    let constant = format!("ZAP: Sound = Effect::from_bytes({:?}).sound().volume(2.0);", expected.as_bytes());
    assert!(Project::new(asset).code().contains(&constant));
}

#[test]
fn sound_files_in_a_folder_become_sounds_and_the_manifest_can_compress_one() {
    let wav = encode_wav(&[[1, 2]; 100]);
    let assets =
        r#"{ "id": "small", "type": "audio", "path": "a/b.wav", "compress": true }, { "type": "folder", "path": "a" }"#;
    let code = Project::new(assets).with("a/b.wav", &wav).with("a/Big Bang.WAV", &wav).code();
    assert!(
        code.contains("SMALL: Sound = Sound::compressed_clip(")
            && code.contains("BIG_BANG: Sound = Sound::plain_clip(")
    );
}

#[test]
fn faults_say_where_they_are_and_how_to_mend_them() {
    let error = |asset: &str, file: &[u8]| Project::new(asset).with("a.wav", file).error();
    assert_says(&error(r#"{ "id": "a", "type": "effect", "preset": "lazer" }"#, b""), &["unknown preset", "laser"]);
    assert_says(&error(r#"{ "id": "a", "type": "effect", "decay": 9 }"#, b""), &["2.55"]);
    let (asset, wav) = (r#"{ "id": "a", "type": "audio", "path": "a.wav", "loopEnd": 5 }"#, encode_wav(&[[0; 2]; 441]));
    assert_says(&error(asset, &wav[..99]), &["a.wav", "cut short", "export it again"]);
    assert_says(&error(asset, &wav), &["does not fit a sound of 0.010 s", "loopEnd"]);
}
