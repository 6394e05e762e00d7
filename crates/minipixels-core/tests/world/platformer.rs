//! The platformer controller.

use minipixels_core::math::IRect;
use minipixels_core::world::{Body, Intent, Platformer, Stride, Tuning};

use crate::DT;

const LEDGE: IRect = IRect::new(-500, 0, 520, 10);
const PRESS: Intent = Intent { run: 0.0, jump: true, hold_jump: true };
const HOLD: Intent = Intent { jump: false, ..PRESS };
const NOTHING: Intent = Intent { hold_jump: false, ..HOLD };

#[derive(Clone, Copy)]
struct Hero {
    controller: Platformer,
    body: Body,
    dt: f32,
}

impl Hero {
    fn standing(dt: f32) -> Self {
        let mut hero = Self { controller: Platformer::default(), body: Body::new((0, -10), (8, 10)), dt };
        hero.tick(NOTHING);
        hero.tick(NOTHING);
        hero
    }

    fn tick(&mut self, intent: Intent) -> Stride {
        let stride = self.controller.steer(&mut self.body.velocity, self.body.contacts, intent, self.dt);
        self.body.walk(&LEDGE, self.dt);
        stride
    }

    /// How high it gets with the button held for some more ticks.
    fn peak(mut self, held: usize) -> f32 {
        let mut height_after = |tick| {
            self.tick(if tick < held { HOLD } else { NOTHING });
            -10.0 - self.body.position.y
        };
        (0..400).map(&mut height_after).fold(0.0, f32::max)
    }
}

#[test]
fn a_held_jump_reaches_its_height_at_any_tick_rate_and_a_tap_does_not() {
    for rate in [30.0, 60.0, 144.0] {
        let mut hero = Hero::standing(1.0 / rate);
        assert!(hero.tick(PRESS).jumped);
        assert!((hero.peak(400) - Tuning::DEFAULT.jump_height).abs() < 0.5);
        assert!(hero.peak(0) < hero.peak(4) && hero.peak(0) < Tuning::DEFAULT.jump_height / 2.0);
    }
}

#[test]
fn a_jump_works_for_the_coyote_time_after_a_ledge() {
    let mut hero = Hero::standing(DT);
    while hero.body.contacts.ground {
        hero.tick(Intent { run: 1.0, ..NOTHING });
    }
    for ticks_in_air in 1..12 {
        assert_eq!({ hero }.tick(PRESS).jumped, ticks_in_air <= 6, "{ticks_in_air}");
        hero.tick(NOTHING);
    }
}

#[test]
fn a_press_shortly_before_landing_jumps_once_and_none_in_the_air_does() {
    let mut hero = Hero::standing(DT);
    hero.tick(PRESS);
    let mut probe = hero;
    let flight = (0..200).position(|_| probe.tick(HOLD).landed).unwrap();
    for press_at in 0..=flight {
        let mut hero = hero;
        let jumps: Vec<_> =
            (0..200).filter(|&tick| hero.tick(if tick == press_at { PRESS } else { HOLD }).jumped).collect();
        assert_eq!(jumps, if flight - press_at <= 7 { vec![flight] } else { vec![] });
    }
}

#[test]
fn a_launch_is_not_cut_short_by_the_button() {
    let mut hero = Hero::standing(DT);
    hero.tick(PRESS);
    hero.controller.launch(&mut hero.body.velocity, 100.0);
    assert_eq!(hero.peak(0), hero.peak(400));
    assert!((hero.peak(0) - 100.0).abs() < 5.0);
}

#[test]
fn running_reaches_the_top_speed_and_braking_stops() {
    let mut hero = Hero::standing(DT);
    (0..20).for_each(|_| _ = hero.tick(Intent { run: -1.0, ..NOTHING }));
    assert_eq!(hero.body.velocity.x, -Tuning::DEFAULT.run_speed);
    (0..20).for_each(|_| _ = hero.tick(NOTHING));
    assert_eq!(hero.body.velocity.x, 0.0);
}
