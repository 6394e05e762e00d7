use minipixels_core::audio::{Bus, Voice};

use crate::{Desk, steady};

#[test]
fn a_voice_ends_by_ticks_whether_or_not_anything_is_mixed() {
    let mut voices = Desk::new(4).voices;
    let (normal, fast) = (voices.play(&steady(1)), voices.play(&steady(1).pitch(2.0)));
    let mut last_ticks = [0; 2];
    for tick in 1..100 {
        voices.end_tick(|_| false);
        for (voice, last) in [normal, fast].into_iter().zip(&mut last_ticks) {
            *last = if voices.is_playing(voice) { tick } else { *last };
        }
    }
    assert_eq!(last_ticks, [59, 29]);
    assert_eq!(voices.position(normal), None);
}

#[test]
fn a_new_pitch_counts_from_where_the_voice_is() {
    let mut desk = Desk::new(1);
    let voice = desk.voices.play(&steady(1));
    desk.step(15);
    desk.voices.set_pitch(voice, 2.0);
    desk.step(15);
    assert!((desk.voices.position(voice).unwrap() - 0.75).abs() < 1e-4);
}

#[test]
fn the_oldest_of_the_lowest_priority_gives_way_and_loops_and_music_stay() {
    let mut voices = Desk::new(4).voices;
    let sound = steady(1);
    let music = voices.play_music(&sound);
    let started = [sound.priority(1), sound.looping(true), sound, sound].map(|sound| voices.play(&sound));
    let newest = voices.play(&sound);
    assert_eq!(started.map(|voice| voices.is_playing(voice)), [true, true, false, true]);
    for _ in 0..4 {
        voices.play(&sound.priority(2));
    }
    assert_eq!(voices.play(&sound), Voice::NONE);
    assert!(voices.is_playing(music) && !voices.is_playing(newest) && !voices.is_playing(Voice::NONE));
}

#[test]
fn the_handle_of_an_ended_voice_does_not_reach_its_successor() {
    let mut desk = Desk::new(1);
    let old = desk.voices.play(&steady(1000));
    desk.voices.play(&steady(2000));
    desk.voices.set_volume(old, 0.0);
    desk.voices.stop(old);
    assert_eq!(desk.step(1), [2000, 2000]);
}

#[test]
fn volumes_multiply_and_muting_keeps_time() {
    let mut desk = Desk::new(4);
    let music = desk.voices.play_music(&steady(8000).pan(-1.0));
    desk.voices.play(&steady(8000).volume(0.5).pan(1.0));
    assert_eq!(desk.step(1), [8000, 4000]);
    for (bus, expected) in [(Bus::Music, [4000, 4000]), (Bus::Effects, [4000, 2000]), (Bus::Master, [2000, 1000])] {
        desk.voices.set_bus_volume(bus, 0.5);
        assert_eq!(desk.step(1), expected);
    }
    desk.voices.set_muted(true);
    assert_eq!((desk.step(26), desk.voices.is_muted()), ([0, 0], true));
    assert!((desk.voices.position(music).unwrap() - 0.5).abs() < 1e-4);
    desk.voices.set_muted(false);
    desk.voices.set_pan(music, 0.5);
    assert_eq!(desk.step(1), [1000, 3000]);
    desk.voices.stop_all();
    assert_eq!(desk.step(1), [0, 0]);
}

#[test]
fn a_paused_voice_waits_and_later_sounds_play() {
    let mut desk = Desk::new(4);
    let voice = desk.voices.play(&steady(1000));
    desk.step(30);
    desk.voices.set_all_paused(true);
    desk.voices.play(&steady(7).looping(true));
    assert_eq!(desk.step(100), [7, 7]);
    assert!(desk.voices.is_paused(voice));
    desk.voices.set_paused(voice, false);
    assert_eq!(desk.step(29), [1007, 1007]);
    assert_eq!(desk.step(2), [7, 7]);
}

#[test]
fn the_same_music_goes_on_and_other_music_replaces_it() {
    let mut desk = Desk::new(1);
    let (first, second) = (steady(1000), steady(3000));
    let music = desk.voices.play_music(&first);
    desk.step(90);
    assert_eq!([desk.voices.play_music(&first), desk.voices.cross_fade(&first, 1.0)], [music; 2]);
    assert_eq!(desk.step(1), [1000, 1000]);
    desk.voices.play_music(&second);
    assert_eq!(desk.step(1), [3000, 3000]);
    desk.voices.stop_music(0.0);
    assert_eq!(desk.step(1), [0, 0]);
}

#[test]
fn a_cross_fade_is_smooth_and_ends_the_old_music() {
    let mut desk = Desk::new(1);
    let old = desk.voices.play_music(&steady(12_000).pan(-1.0));
    desk.step(1);
    desk.voices.cross_fade(&steady(12_000).pan(1.0).volume(0.5), 0.5);
    let [left, right] = desk.step(15);
    assert!(left.abs_diff(6000) < 150 && right.abs_diff(3000) < 150, "{left} and {right}");
    assert_eq!(desk.step(16), [0, 6000]);
    assert!(!desk.voices.is_playing(old));
    assert!(crate::largest_step(&desk.left()) <= 4);
}

#[test]
fn music_that_is_fading_out_goes_on_under_the_next() {
    let mut desk = Desk::new(1);
    let old = desk.voices.play_music(&steady(1000));
    desk.voices.stop_music(1.0);
    desk.step(1);
    desk.voices.play_music(&steady(3000));
    assert!(desk.voices.is_playing(old));
}

#[test]
fn nonsense_settings_give_silence_or_the_nearest_sense() {
    let mut desk = Desk::new(4);
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0] {
        let voice = desk.voices.play(&steady(1000).volume(value).pitch(value).pan(value));
        desk.step(1);
        desk.voices.fade(voice, value, value);
        desk.step(2);
    }
    desk.voices.stop_all();
    desk.voices.play(&steady(1000));
    assert_eq!(desk.step(30), [1000, 1000]);
}
