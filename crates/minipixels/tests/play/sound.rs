use minipixels::audio::{SoundError, decode_sound, encode_wav};
use minipixels::pack::{EntryKind, Pack, PackError, encode_pack};
use minipixels::prelude::*;

const OGG: &[u8] = include_bytes!("../../../minipixels-sound-import/tests/import/files/tones.ogg");

/// Plays its sound again whenever the last one has ended.
#[derive(Clone)]
struct Repeater {
    sound: Sound,
    voice: Voice,
    plays: u32,
}

impl Game for Repeater {
    fn update(&mut self, cx: &mut Context) {
        if !cx.audio.is_playing(self.voice) {
            (self.voice, self.plays) = (cx.audio.play(self.sound), self.plays + 1);
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn repeater(sound: Sound, tick_rate: u32) -> Harness<Repeater> {
    Harness::new(Config::new("Repeater", 8, 8).tick_rate(tick_rate), Repeater { sound, voice: Voice::NONE, plays: 0 })
}

#[test]
fn a_game_plays_the_same_whether_or_not_its_sound_is_mixed() {
    let mut mixed = repeater(Effect::COIN.sound(), 64);
    let mut silent = mixed.record_sound().step(10).clone();
    assert_eq!([mixed.step(118).game().plays, silent.step(118).game().plays], [6; 2]);
    assert_eq!(mixed.sound().len(), 88_200);
    assert_eq!(mixed.sound()[..9000], Effect::COIN.sound().render()[..9000]);
    assert_eq!(mixed.context().audio.backend(), None);
}

#[test]
fn a_pack_gives_its_wav_and_names_the_feature_for_its_ogg() {
    let frames = [[1, 2], [3, 4]];
    let entries = vec![("wav", EntryKind::Audio, encode_wav(&frames)), ("ogg", EntryKind::Audio, OGG.to_vec())];
    let pack = Pack::new(encode_pack(entries)).unwrap();
    assert_eq!(pack.sound("wav").unwrap().render(), frames);
    assert_eq!(pack.sound("ogg").err(), Some(PackError::BadSound(SoundError::NeedsFeature("ogg"))));
}

#[test]
fn an_ogg_file_is_decoded_only_with_its_feature() {
    let expected = if cfg!(feature = "ogg") { Ok(0.5) } else { Err(SoundError::NeedsFeature("ogg")) };
    assert_eq!(decode_sound(OGG).map(|sound| sound.duration()), expected);
}
