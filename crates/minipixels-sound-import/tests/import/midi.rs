use minipixels_sound_import::{Form, Options, import};
use proptest::prelude::*;

use crate::{BEAT, Event, RATE, SECOND, hertz, midi_file, play_looped, play_track, seeded, sound};

/// The flute: clear in pitch, steady after half a second, and quick to stop.
const PLAIN: Event<'_> = (0, &[0xC0, 73]);
const ON: &[u8] = &[0x90, 60, 100];
const OFF: &[u8] = &[0x80, 60, 0];

fn error(file: &[u8]) -> String {
    import(file, &Options::default()).unwrap_err().message
}

fn assert_ratio(actual: f64, expected: f64) {
    assert!((actual / expected - 1.0).abs() < 0.2, "{actual} is not near {expected}");
}

#[test]
fn running_status_outlives_meta_and_exclusive_events() {
    let events: &[Event<'_>] = &[
        PLAIN,
        (0, ON),
        (BEAT, &[60, 0]),
        (0, b"\xFF\x01\x02hi"),
        (0, &[64, 100]),
        (BEAT, &[0xF0, 2, 0x7D, 0xF7]),
        (0, &[64, 0]),
        (0, &[67, 100]),
        (BEAT, &[67, 0]),
    ];
    assert_eq!(import(&midi_file(&[events]), &Options::default()).unwrap().form, Form::Song { notes: 3 });
    assert_eq!([0.2, 0.7, 1.2].map(|start| play_track(events).key(start)), [60, 64, 67]);
}

#[test]
fn a_tempo_in_one_track_moves_the_notes_of_another() {
    let four_times_as_fast: &[Event<'_>] = &[(SECOND, b"\xFF\x51\x03\x01\xE8\x48")];
    let file = midi_file(&[four_times_as_fast, &[PLAIN, (3 * SECOND, ON), (SECOND, OFF)]]);
    assert_eq!(import(&file, &Options::default()).unwrap().seconds, 1.75);
    let first = sound(&file).render().iter().position(|&frame| frame != [0; 2]).unwrap();
    assert!((first as f64 / RATE - 1.5).abs() < 0.006);
}

#[test]
fn velocity_volume_and_expression_are_squared_and_pan_has_its_sides() {
    let changes: [&[u8]; 5] = [&[0xB0, 7, 50], &[0xB0, 11, 64], &[0xB0, 121, 0], &[0xB0, 10, 0], &[0xB0, 10, 127]];
    let mut events = vec![PLAIN, (0, &[0x90, 60, 50]), (SECOND, ON)];
    events.extend(changes.into_iter().chain([OFF]).map(|change| (SECOND, change)));
    let song = play_track(&events);
    for (start, expected) in [(0.7, 0.25), (2.7, 0.25), (3.7, 0.0625), (4.7, 0.25)] {
        assert_ratio(song.level(start) / song.level(1.7), expected);
    }
    let ([left, right], [later_left, later_right]) = (song.levels(5.7), song.levels(6.7));
    assert!(left > 5.0 * right && later_right > 5.0 * later_left);
}

#[test]
fn the_pedal_holds_notes_and_nothing_sticks() {
    let (down, up): (&[u8], &[u8]) = (&[0xB0, 64, 127], &[0xB0, 64, 0]);
    let song = play_track(&[
        PLAIN,
        (0, down),
        (0, ON),
        (BEAT, OFF),
        (SECOND, up),
        (SECOND, ON),
        (BEAT, &[0xB0, 123, 0]),
        (SECOND, ON),
        (BEAT, down),
    ]);
    let held = song.level(0.7);
    assert_ratio(song.level(1.2), held);
    assert!([2.2, 3.7, 6.5].iter().all(|&start| song.level(start) < held / 100.0));
}

#[test]
fn a_repeated_note_whose_start_precedes_the_last_ones_end_still_sounds() {
    let song = play_track(&[PLAIN, (0, ON), (SECOND, ON), (0, OFF), (SECOND, OFF)]);
    assert_ratio(song.level(1.6), song.level(0.6));
}

#[test]
fn bends_follow_their_range() {
    let range: [Event<'_>; 3] = [(SECOND, &[0xB0, 101, 0]), (0, &[0xB0, 100, 0]), (0, &[0xB0, 6, 12])];
    let other_parameter: [Event<'_>; 3] = [(SECOND, &[0xB0, 99, 1]), (0, &[0xB0, 6, 3]), (SECOND, OFF)];
    let song = play_track(&[&[PLAIN, (0, ON), (SECOND, &[0xE0, 127, 127])][..], &range, &other_parameter].concat());
    assert_eq!([0.5, 1.5, 2.5, 3.5].map(|start| song.key(start)), [60, 62, 72, 72]);
}

#[test]
fn the_modulation_wheel_spreads_a_note() {
    let song = play_track(&[PLAIN, (0, &[0x90, 84, 100]), (SECOND, &[0xB0, 1, 127]), (SECOND, OFF)]);
    assert!(song.strength(1.6, hertz(84.4)) > 5.0 * song.strength(0.6, hertz(84.4)));
}

#[test]
fn a_closed_hi_hat_cuts_off_an_open_one_and_gs_can_move_the_drums() {
    let open: Event<'_> = (0, &[0x99, 46, 127]);
    let (ringing, cut) = (play_track(&[open]), play_track(&[open, (BEAT / 2, &[0x99, 42, 1])]));
    assert!(ringing.level(0.4) > 3.0 * cut.level(0.4));
    let moved = play_track(&[(0, b"\xF0\x0A\x41\x10\x42\x12\x40\x11\x15\x02\x18\xF7"), (0, &[0x90, 46, 127])]);
    assert_eq!(moved.0, ringing.0);
}

#[test]
fn a_song_loops_in_time_after_its_intro() {
    let notes = |loop_start: &'static [u8]| {
        let intro = [PLAIN, (0, ON), (SECOND, OFF), (0, loop_start)];
        let repeated: [Event<'_>; 5] = [
            (0, &[0x90, 64, 100]),
            (BEAT, &[0x80, 64, 0]),
            (0, &[0xE0, 127, 127]),
            (0, &[0x90, 67, 100]),
            (BEAT - 9, &[0x80, 67, 0]),
        ];
        midi_file(&[&[&intro[..], &repeated].concat()])
    };
    let by_manifest = import(&notes(&[0xD0, 0]), &Options { loop_start: Some(1.0), ..Options::default() }).unwrap();
    for song in [sound(&notes(b"\xFF\x06\x0Aloop start")), sound(&notes(&[0xB0, 111, 0])), by_manifest.into_sound()] {
        let song = play_looped(song, 31);
        assert_eq!([0.5, 1.2, 1.7, 2.2, 2.7, 30.05, 30.55].map(|start| song.key(start)), [60, 64, 69, 64, 69, 64, 69]);
        assert_ratio(song.level(30.0), song.level(2.0));
    }
}

#[test]
fn a_note_rings_on_across_the_loop_point() {
    let song = play_looped(sound(&midi_file(&[&[(2 * SECOND - BEAT / 2, &[0x99, 49, 127]), (BEAT / 2, OFF)]])), 3);
    assert!(song.level(2.0) > song.level(1.78) / 3.0);
}

#[test]
fn forty_notes_sound_at_once() {
    let starts: Vec<[u8; 3]> = (50..90).map(|key| [0x90, key, 100]).collect();
    let events: Vec<Event<'_>> =
        [PLAIN].into_iter().chain(starts.iter().map(|start| (1, &start[..]))).chain([(SECOND, OFF)]).collect();
    let song = play_track(&events);
    assert!((50..90).all(|key| song.strength(0.8, hertz(key.into())) > 200.0));
}

#[test]
fn a_rest_of_minutes_keeps_its_length() {
    let file = midi_file(&[&[PLAIN, (1, ON), (BEAT, OFF), (200 * SECOND - BEAT - 1, ON), (BEAT, OFF)]]);
    let song = crate::Recording(sound(&file).pitch(8.0).render());
    assert!(song.level(24.75) == 0.0 && song.level(25.0) > 100.0);
}

#[test]
fn a_song_stores_only_the_instruments_that_it_plays() {
    let size = |events: &[Event<'_>]| import(&midi_file(&[events]), &Options::default()).unwrap().bytes.len();
    assert!(size(&[PLAIN, (0, ON), (0, &[0xC1, 5]), (BEAT, OFF)]) <= 100);
}

#[test]
fn faults_are_named() {
    let file = midi_file(&[&[(0, ON)], &[(0, ON), (7, OFF)]]);
    assert!(error(&file[..file.len() - 3]).contains("track 2 of 2 is incomplete"));
    assert!(error(&midi_file(&[&[(5, ON), (0, &[0xF0, 99])]])).contains("track 1 makes no sense after tick 5"));
    assert!(error(&[&file[..9], &[2], &file[10..]].concat()).contains("format 2"));
    assert!(error(&midi_file(&[&[(0x0FFF_FFFF, ON)]])).contains("over 20 minutes"));
    let backwards = Options { loop_start: Some(9.0), ..Options::default() };
    assert!(import(&file, &backwards).unwrap_err().message.contains("does not fit"));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_messages_are_played_or_refused(messages in prop::collection::vec((0..9u32, 0x80..0xF0u8, 0..128u8, 0..128u8), 0..60), damage: (usize, u8)) {
        let bytes: Vec<_> = messages.iter().map(|&(_, status, a, b)| [status & 0xF1, a, b]).collect();
        let length = |status: u8| if matches!(status, 0xC0..=0xDF) { 2 } else { 3 };
        let events: Vec<Event<'_>> = messages.iter().zip(&bytes).map(|(message, bytes)| (message.0, &bytes[..length(bytes[0])])).collect();
        let mut file = midi_file(&[&events]);
        prop_assert!(import(&file, &Options::default()).is_ok());
        let at = damage.0 % file.len();
        // A long wait would be valid, but slow to play.
        file[at] = if file[at] == 0x80 { 0 } else { damage.1 };
        import(&file, &Options::default()).into_iter().for_each(|song| _ = play_looped(song.into_sound(), 1));
    }
}
