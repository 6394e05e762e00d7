use minipixels_core::audio::{Effect, Mixer, Sound, Voices};

use crate::{Desk, TICK_FRAMES, largest_step, left, mono, plain, sine, steady};

/// A ramp from full scale over 128 frames.
const SMOOTH: u16 = 256;

#[test]
fn attacks_are_sharp_but_stops_steals_pauses_and_volume_changes_are_ramped() {
    let mut desk = Desk::new(1);
    let loud = steady(30_000).looping(true);
    let voice = desk.voices.play(&loud);
    desk.step(1);
    assert_eq!(desk.frames[0], [30_000; 2]);
    for volume in [0.0, 1.0] {
        desk.voices.set_volume(voice, volume);
        desk.step(1);
    }
    for paused in [true, false] {
        desk.voices.set_paused(voice, paused);
        desk.step(1);
    }
    let thief = desk.voices.play(&plain(&mono(sine(20.0, 30_000.0, 44_100))).looping(true));
    assert!(desk.step(1)[0] > 20_000 && !desk.voices.is_playing(voice));
    desk.voices.stop(thief);
    assert_eq!(desk.step(1), [0, 0]);
    assert!(largest_step(&desk.left()) < SMOOTH);
}

#[test]
fn many_loud_voices_neither_wrap_nor_flatten() {
    let mut desk = Desk::new(32);
    let tone = plain(&mono(sine(441.0, 32_000.0, 44_100)));
    for _ in 0..32 {
        desk.voices.play(&tone);
    }
    desk.step(30);
    let expected = sine(441.0, 32_760.0, desk.frames.len());
    // After its first peak the sum is still a clean sine, just inside full scale.
    let error = desk.left().into_iter().zip(expected).skip(100).map(|(a, b)| a.abs_diff(b)).max().unwrap();
    assert!(error < 330, "{error}");
    desk.voices.stop_all();
    desk.voices.play(&steady(1000).looping(true));
    assert_eq!(desk.step(90), [1000; 2]);
}

#[test]
fn the_size_of_the_devices_buffers_makes_no_difference() {
    let render = |chunk: usize| {
        let (mut voices, mut mixer, mut frames) = (Voices::new(2, 60), Mixer::new(), vec![[0; 2]; 9000]);
        voices.play(&Effect::EXPLOSION.sound());
        mixer.take_tick(&mut voices);
        frames.chunks_mut(chunk).for_each(|chunk| mixer.fill(chunk));
        frames
    };
    assert!(render(1) == render(9000) && render(441) == render(128));
}

#[test]
fn ticks_that_arrive_together_keep_their_spacing() {
    let (mut voices, (mut mixer, mut sender)) = (Voices::new(2, 60), Mixer::with_queue());
    for _ in 0..2 {
        voices.play(&steady(1000));
        voices.end_tick(|command| sender.send(command));
    }
    let mut frames = [[0; 2]; 2000];
    mixer.fill(&mut frames);
    assert_eq!(left(&frames).iter().position(|&sample| sample == 2000), Some(TICK_FRAMES.next_multiple_of(128)));
}

#[test]
fn sound_goes_on_while_the_game_stalls_and_a_stalled_mixer_loses_no_change() {
    let (mut voices, (mut mixer, mut sender)) = (Voices::new(2, 60), Mixer::with_queue());
    let music = voices.play_music(&steady(1000));
    for tick in 0..2000 {
        voices.set_volume(music, if tick < 1999 { 1.0 } else { 2.0 });
        voices.end_tick(|command| sender.send(command));
    }
    let mut frames = vec![[0; 2]; 600 * TICK_FRAMES];
    mixer.fill(&mut frames);
    assert!(frames.iter().all(|&frame| frame == [1000; 2]));
    voices.end_tick(|command| sender.send(command));
    mixer.fill(&mut frames[..TICK_FRAMES]);
    assert_eq!(frames[TICK_FRAMES - 1], [2000; 2]);
}

#[test]
fn a_mixer_that_joins_late_takes_voices_up_where_they_are() {
    let mut desk = Desk::new(1);
    desk.voices.play(&plain(&mono(0..30_000)));
    (0..20).for_each(|_| desk.voices.end_tick(|_| false));
    assert!(desk.step(1)[0].abs_diff(21 * TICK_FRAMES as i16 - 1) <= 1);
    assert!(largest_step(&desk.left()) < SMOOTH);
}

#[test]
fn playing_and_mixing_allocate_nothing() {
    let (mut voices, (mut mixer, mut sender)) = (Voices::new(4, 60), Mixer::with_queue());
    let clip = mono(sine(441.0, 9000.0, 9000));
    let sounds = [plain(&clip), Sound::keep(Sound::compressed_clip, clip.to_compressed()), Effect::COIN.sound()];
    voices.reserve();
    let allocations = allocation_counter::measure(|| {
        for sound in sounds.iter().cycle().take(30) {
            voices.play(sound);
            voices.cross_fade(sound, 0.1);
            voices.end_tick(|command| sender.send(command));
            mixer.fill(&mut [[0; 2]; TICK_FRAMES]);
        }
    });
    assert_eq!(allocations.count_total, 0);
}
