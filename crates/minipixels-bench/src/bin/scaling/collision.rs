//! Collision with real maps and among entities, and particles.

use std::hint::black_box;

use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::math::{IVec2, Rng, Vec2, vec2};
use minipixels_core::world::{self, Body, Flags, ParticleStyle, Particles, Solids, Walls};

use crate::Table;
use crate::rooms::{TILE, levels, terrain_level};

const DT: f32 = 1.0 / 60.0;
const MOVERS: usize = 100;
const GRAVITY: f32 = 900.0;
/// 1,000 entities fill ten screens of 320 x 180.
const PIXELS_PER_ENTITY: f32 = 576.0;

type World = world::World<(), (), f32>;
type Template = world::Template<(), (), f32>;

static CRATE: Template = Template::new("crate").size(8, 8).flags(Flags::SOLID).step(|me, world, dt| {
    let velocity = me.velocity;
    if me.move_and_collide(world, *dt).any() || me.age.is_multiple_of(30) {
        me.velocity = -velocity;
    }
});
static SORTED_BY_Y: Template = Template::new("walker").size(8, 8).step(|me, _, dt| {
    me.position += me.velocity * if me.age % 60 < 30 { *dt } else { -*dt };
    me.z = me.position.y as i32;
});
static SNOW: ParticleStyle = ParticleStyle::new(&[Color::WHITE]).life(0.5..1.5).area(280, 140);
static SMOKE: ParticleStyle =
    ParticleStyle::new(&[Color::rgba(90, 90, 90, 128)]).life(0.5..1.5).area(280, 140).size(2, 6);

fn somewhere(side: f32, rng: &mut Rng) -> Vec2 {
    vec2(rng.range(0.0..side), rng.range(0.0..side))
}

pub fn terrain(table: &Table) {
    let scene = |cells: i32, rng: &mut Rng| {
        let side = cells.isqrt();
        let mut map = levels(vec![terrain_level(IVec2::splat(side), rng)]).load();
        map.walls = Walls::ALL;
        let body = |_| {
            let position = somewhere(((side - 1) * TILE) as f32, rng);
            Body { velocity: rng.angle().direction() * 90.0, ..Body::new(position, (10, 14)) }
        };
        (map, (0..MOVERS).map(body).collect::<Vec<_>>())
    };
    table.row("100 bodies walk on a map", "cells", [400, 4_000_000], |cells, rng| {
        let (map, mut bodies) = scene(cells, rng);
        move || {
            for body in &mut bodies {
                let speed = body.velocity.x;
                body.velocity.y += GRAVITY * DT;
                if body.walk(&map, DT).wall() {
                    body.velocity = vec2(-speed, -250.0);
                }
            }
        }
    });
    table.row("100 rays cross a map", "cells", [400, 4_000_000], |cells, rng| {
        let (map, rays) = scene(cells, rng);
        move || {
            rays.iter().for_each(|ray| _ = black_box(map.cast_ray(ray.position, ray.position + ray.velocity * 99.0)))
        }
    });
}

pub fn entities(table: &Table) {
    for (job, template) in [("Solid entities collide", &CRATE), ("Entities move and sort by height", &SORTED_BY_Y)] {
        table.row(job, "entities", [250, 20_000], |count, rng| {
            let mut world = World::with_capacity((), count as usize);
            for _ in 0..count {
                let position = somewhere((count as f32 * PIXELS_PER_ENTITY).sqrt(), rng);
                world.spawn(template, position).expect("the pool has room").velocity = rng.angle().direction() * 60.0;
            }
            move || world.update(&mut { DT })
        });
    }
}

pub fn particles(table: &Table) {
    for (job, style) in [("Particles of one pixel move and draw", &SNOW), ("Particles of smoke move and draw", &SMOKE)]
    {
        table.row(job, "particles", [100, 100_000], |count, _| {
            let (mut particles, mut canvas) = (Particles::new(count as usize), Canvas::new(320, 180));
            move || {
                particles.burst(style, (160, 90), count as usize);
                particles.update(DT);
                particles.draw(&mut canvas);
            }
        });
    }
}
