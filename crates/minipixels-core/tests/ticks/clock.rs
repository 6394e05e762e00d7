use minipixels_core::math::Rng;
use minipixels_core::time::{Clock, Timer};
use proptest::prelude::*;

/// The ticks of each frame after the first, on a display whose frames begin up to `jitter` microseconds late.
fn ticks_per_frame(rate: u32, hertz: f64, jitter: u32, seconds: u32) -> Vec<u32> {
    // Close to where 32 bits of microseconds wrap.
    const START: u64 = u32::MAX as u64 - 5_000_000;
    let (mut clock, mut rng) = (Clock::new(rate), Rng::new(1));
    clock.start(START);
    assert_eq!(clock.advance(START), 1);
    let begins = |frame: u32| START + (f64::from(frame) * 1e6 / hertz) as u64 + u64::from(rng.range(0..=jitter));
    (1..=(hertz * f64::from(seconds)) as u32).map(begins).map(|now| clock.advance(now)).collect()
}

proptest! {
    #![proptest_config(crate::common::seeded(200))]

    #[test]
    fn the_game_runs_at_its_own_speed_on_any_display(
        rate in prop::sample::select(vec![30, 50, 60, 120, 240]),
        hertz in prop_oneof![24.0..360.0, prop::sample::select(vec![48.0, 75.0, 120.0, 144.0, 165.0])],
        jitter in 0..2000u32,
    ) {
        let ticks: u32 = ticks_per_frame(rate, hertz, jitter, 60).iter().sum();
        prop_assert!((f64::from(ticks) / f64::from(rate * 60) - 1.0).abs() < 0.004, "{ticks} ticks");
    }
}

#[test]
fn a_display_close_to_the_tick_rate_gets_the_same_ticks_in_every_frame() {
    for (hertz, expected) in [(60.0, 1), (59.94, 1), (60.05, 1), (29.97, 2)] {
        for jitter in [0, 500, 3000] {
            let ticks = ticks_per_frame(60, hertz, jitter, 600);
            assert!(ticks.iter().all(|&ticks| ticks == expected), "{hertz} Hz with {jitter} us of jitter");
        }
    }
}

#[test]
fn a_display_at_twice_the_tick_rate_ticks_on_every_other_frame() {
    for hertz in [120.0, 119.88] {
        let ticks = ticks_per_frame(60, hertz, 500, 600);
        assert!(ticks[60..].windows(2).all(|pair| pair[0] + pair[1] == 1), "{hertz} Hz");
    }
}

#[test]
fn a_stall_is_followed_by_five_ticks_and_no_more() {
    for stall in [100_000, 3_000_000, 4_000_000_000] {
        let mut clock = Clock::new(60);
        clock.start(0);
        let ticks = [0, stall, stall + 16_667, stall + 33_333].map(|now| clock.advance(now));
        assert_eq!(ticks, [1, 5, 1, 1]);
    }
}

#[test]
fn sleeping_as_told_gives_one_tick_a_frame_and_no_busy_loop() {
    for rate in [1, 30, 60, 144] {
        let (mut clock, mut now, mut frames, mut ticks) = (Clock::new(rate), 0, 0, 0);
        clock.start(now);
        while now < 100_000_000 {
            ticks += clock.advance(now);
            frames += 1;
            now += 2000;
            now += u64::from(clock.time_to_next_tick(now)) + 100;
        }
        assert!(ticks.abs_diff(rate * 100) <= rate / 3 + 1, "{ticks} ticks at {rate}");
        assert!(frames <= ticks.max(500), "{frames} frames at {rate}");
    }
}

#[test]
fn a_timer_goes_off_on_its_last_tick() {
    let mut timer = Timer::once(4);
    assert_eq!([(); 2].map(|()| timer.tick()), [false; 2]);
    assert_eq!((timer.progress(), timer.remaining(), timer.is_running()), (0.5, 2, true));
    assert_eq!([(); 3].map(|()| timer.tick()), [false, true, false]);
    assert_eq!((timer.progress(), timer.is_running()), (1.0, false));
    timer.restart();
    assert_eq!(timer, Timer::once(4));
    timer.stop();
    assert!(!timer.tick());
    assert_eq!(Timer::default().progress(), 1.0);
}
