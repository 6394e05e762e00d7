//! Particles.

use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::world::{ParticleStyle, Particles};

use crate::DT;

static DROP: ParticleStyle =
    ParticleStyle::new(&[Color::RED, Color::BLUE]).life(1.0..1.0).speed(8.0..8.0).direction(0.0..0.0).gravity(16.0);

#[test]
fn a_particle_flies_changes_colour_and_dies() {
    let mut particles = Particles::new(4);
    particles.burst(&DROP, (0.5, 0.5), 1);
    for (pixel, color) in [((2, 1), Color::RED), ((4, 3), Color::BLUE), ((6, 6), Color::BLUE)] {
        let mut canvas = Canvas::new(8, 8);
        particles.update(0.25);
        particles.draw(&mut canvas);
        assert_eq!(canvas.pixel(pixel), color);
    }
    particles.update(0.25);
    assert!(particles.is_empty());
}

#[test]
fn a_full_pool_says_so_and_carries_on() {
    let mut particles = Particles::new(10);
    assert!(particles.burst(&DROP, (0, 0), 7) && !particles.burst(&DROP, (0, 0), usize::MAX));
    assert_eq!(particles.len(), 10);
}

#[test]
fn a_stream_keeps_its_rate_and_allocates_nothing() {
    let (mut particles, mut alive) = (Particles::new(100), 0);
    let counted = allocation_counter::measure(|| {
        for _ in 0..6000 {
            particles.emit(&DROP, (0, 0), 25.0, DT);
            particles.update(DT);
            alive += particles.len();
        }
    });
    assert!((23..=26).contains(&(alive / 6000)));
    assert_eq!(counted.count_total, 0);
}
