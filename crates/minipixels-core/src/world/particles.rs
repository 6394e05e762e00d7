//! Dust, sparks and smoke.

use alloc::boxed::Box;
use core::ops::Range;

use super::Clip;
use crate::graphics::{Canvas, Color, Sheet};
use crate::math::{Angle, IRect, IVec2, Rng, Vec2, lerp};
use crate::memory;

/// How particles of one kind move and look, in pixels and seconds. Keep it in a `static`.
///
/// ```
/// # use minipixels_core::{graphics::Color, world::{ParticleStyle, Particles}};
/// static SPARK: ParticleStyle =
///     ParticleStyle::new(&[Color::WHITE, Color::YELLOW, Color::RED]).speed(40.0..90.0).gravity(200.0).size(2, 1);
///
/// let mut particles = Particles::new(500);
/// particles.burst(&SPARK, (160, 90), 12);
/// assert_eq!(particles.len(), 12);
/// ```
#[derive(Clone)]
pub struct ParticleStyle {
    colors: &'static [Color],
    frames: Option<(&'static Sheet<'static>, &'static Clip)>,
    draw: fn(&Particle, &mut Canvas),
    life: Range<f32>,
    speed: Range<f32>,
    /// Turns.
    direction: Range<f32>,
    gravity: f32,
    drag: f32,
    area: [u16; 2],
    sizes: [u8; 2],
}

impl ParticleStyle {
    /// Single pixels that fly every way and take these colours in turn over their lives.
    pub const fn new(colors: &'static [Color]) -> Self {
        Self {
            colors,
            frames: None,
            draw: Particle::draw_square,
            life: 0.3..0.6,
            speed: 20.0..60.0,
            direction: 0.0..1.0,
            gravity: 0.0,
            drag: 0.0,
            area: [0; 2],
            sizes: [1; 2],
        }
    }

    /// Sprites that play a clip.
    pub const fn animated(sheet: &'static Sheet<'static>, clip: &'static Clip) -> Self {
        Self { frames: Some((sheet, clip)), draw: Particle::draw_sprite, ..Self::new(&[]) }
    }

    /// How long each lives; `0.3..0.6` by default.
    pub const fn life(self, seconds: Range<f32>) -> Self {
        Self { life: seconds, ..self }
    }

    /// How fast each starts; `20.0..60.0` by default.
    pub const fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// Which way each starts, in degrees clockwise from the right: `-120.0..-60.0` is a fountain.
    pub const fn direction(self, degrees: Range<f32>) -> Self {
        Self { direction: degrees.start / 360.0..degrees.end / 360.0, ..self }
    }

    /// The downward acceleration. Smoke has a negative one.
    pub const fn gravity(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }

    /// The rate at which speed is lost: at 2, a particle keeps about a third after half a second.
    pub const fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// The size of the box around the given position in which each starts.
    pub const fn area(self, width: u16, height: u16) -> Self {
        Self { area: [width, height], ..self }
    }

    /// The side of its square at birth and at death.
    pub const fn size(self, first: u8, last: u8) -> Self {
        Self { sizes: [first, last], ..self }
    }
}

#[derive(Clone, Copy)]
struct Particle {
    style: &'static ParticleStyle,
    position: Vec2,
    velocity: Vec2,
    age: f32,
    life: f32,
}

impl Particle {
    fn draw_square(&self, canvas: &mut Canvas) {
        let ParticleStyle { colors, sizes: [first, last], .. } = *self.style;
        let progress = self.age / self.life;
        let side = (lerp(first.into(), last.into(), progress) + 0.5) as i32;
        if let Some(&color) = colors.get((progress * colors.len() as f32) as usize) {
            canvas.fill_rect(IRect::around(self.position, IVec2::splat(side)), color);
        }
    }

    fn draw_sprite(&self, canvas: &mut Canvas) {
        if let Some((sheet, clip)) = self.style.frames {
            canvas.sprite(sheet.frame(clip.frame_at(self.age)).centered(), self.position);
        }
    }
}

/// A pool of particles. It has random numbers of its own, so adding an effect changes nothing in a game's replays.
#[derive(Clone)]
pub struct Particles {
    /// The first `count` are alive, from the oldest.
    pool: Box<[Option<Particle>]>,
    count: usize,
    rng: Rng,
}

impl Particles {
    /// A pool with room for `capacity` particles. It allocates nothing later.
    pub fn new(capacity: usize) -> Self {
        Self { pool: memory::from_fn(capacity, |_| None), count: 0, rng: Rng::default() }
    }

    /// Adds `count` particles at once. Returns false if they did not all fit.
    pub fn burst(&mut self, style: &'static ParticleStyle, position: impl Into<Vec2>, count: usize) -> bool {
        let position = position.into();
        (0..count).all(|_| self.add(style, position))
    }

    /// Adds one tick's share of a steady stream: call it on each tick while the source is on.
    /// Returns false if the pool is full.
    pub fn emit(&mut self, style: &'static ParticleStyle, position: impl Into<Vec2>, per_second: f32, dt: f32) -> bool {
        // Rounding at random keeps the rate without any state for each source.
        let count = (per_second * dt + self.rng.float()) as usize;
        self.burst(style, position, count)
    }

    /// Moves and ages every particle by `dt` seconds.
    pub fn update(&mut self, dt: f32) {
        for index in 0..core::mem::take(&mut self.count) {
            let Some(&Some(mut particle)) = self.pool.get(index) else { break };
            particle.age += dt;
            particle.velocity *= (1.0 - particle.style.drag * dt).max(0.0);
            particle.velocity.y += particle.style.gravity * dt;
            particle.position += particle.velocity * dt;
            if particle.age < particle.life {
                self.push(particle);
            }
        }
    }

    /// Draws every particle, the newest on top.
    pub fn draw(&self, canvas: &mut Canvas) {
        for particle in self.pool.iter().take(self.count).flatten() {
            (particle.style.draw)(particle, canvas);
        }
    }

    /// Takes every particle out.
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn add(&mut self, style: &'static ParticleStyle, center: Vec2) -> bool {
        let mut pick = |range: &Range<f32>| lerp(range.start, range.end, self.rng.float());
        let [x, y] = style.area.map(|side| f32::from(side) * pick(&(-0.5..0.5)));
        let velocity = Angle::from_turns(pick(&style.direction)).direction() * pick(&style.speed);
        let life = pick(&style.life);
        self.push(Particle { style, position: center + Vec2::new(x, y), velocity, age: 0.0, life })
    }

    fn push(&mut self, particle: Particle) -> bool {
        let fits = self.pool.get_mut(self.count).map(|slot| *slot = Some(particle)).is_some();
        self.count += usize::from(fits);
        fits
    }
}
