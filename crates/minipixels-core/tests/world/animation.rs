//! Clips and their player.

use minipixels_core::world::{Animation, Clip};

use crate::DT;

/// The frame on each tick, as digits.
fn frames(animation: &mut Animation, ticks: usize, dt: f32) -> String {
    let mut next = |_| {
        let frame = animation.frame();
        animation.update(dt);
        frame.to_string()
    };
    (0..ticks).map(&mut next).collect()
}

#[test]
fn clips_play_in_their_order() {
    let clip = Clip::new(2, 3, 100);
    for (clip, expected) in [
        (clip, "2342342342"),
        (clip.once(), "2344444444"),
        (clip.repeat(2), "2342344444"),
        (clip.reversed(), "4324324324"),
        (clip.ping_pong(), "2343234323"),
        (clip.ping_pong().reversed(), "4323432343"),
        (clip.ping_pong().repeat(2), "2343222222"),
        (Clip::timed(1, &[100, 0, 300]), "1333133313"),
        (Clip::timed(1, &[100, 200]).reversed(), "2212212212"),
        (Clip::new(5, 1, 100).ping_pong(), "5555555555"),
        (Clip::still(7), "7777777777"),
        (Clip::timed(3, &[]), "3333333333"),
    ] {
        assert_eq!(frames(&mut Animation::new(clip), 10, 0.1), expected, "{clip:?}");
    }
}

#[test]
fn a_frame_of_whole_ticks_lasts_exactly_that_many() {
    assert_eq!(frames(&mut Animation::new(Clip::new(0, 2, 100)), 1200, DT), "000000111111".repeat(100));
}

#[test]
fn the_player_pauses_stops_resets_and_changes_speed() {
    let clip = Clip::new(0, 9, 100);
    let mut animation = Animation::new(clip);
    assert_eq!(frames(&mut animation, 2, 0.1), "01");
    animation.pause();
    assert_eq!((frames(&mut animation, 2, 0.1).as_str(), animation.is_playing()), ("22", false));
    animation.play(clip);
    animation.speed = 2.0;
    assert_eq!(frames(&mut animation, 3, 0.1), "246");
    animation.reset();
    assert_eq!(frames(&mut animation, 2, 0.1), "02");
    animation.stop();
    assert_eq!(frames(&mut animation, 2, 0.1), "00");
    animation.play(clip.reversed());
    assert_eq!(frames(&mut animation, 2, 0.1), "86");
    animation.show(3);
    assert_eq!(frames(&mut animation, 2, 0.1), "33");
}

#[test]
fn the_finished_signal_comes_once_after_the_last_frame_has_had_its_time() {
    let mut animation = Animation::new(Clip::new(0, 2, 100).once());
    for tick in 1..40 {
        animation.update(DT);
        assert_eq!((animation.is_finished(), animation.just_finished()), (tick >= 12, tick == 12));
    }
}
