//! Times entities, collision and particles. Fails if entities miss their targets.

use std::hint::black_box;
use std::process::ExitCode;

use minipixels_bench::best_seconds;
use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::math::{IRect, IVec2, Rng, vec2};
use minipixels_core::world::{self, Body, Filter, ParticleStyle, Particles, Solids, Terrain, TileShape, Walls};

const DT: f32 = 1.0 / 60.0;
const ROUNDS: u32 = 300;
/// 1,000 entities fill ten screens of 320 x 180.
const PIXELS_PER_ENTITY: f32 = 576.0;
const SIGHT: i32 = 8;

/// The state is the side of the square that the entities bounce in, and the data how many neighbours each has.
type World = world::World<f32, usize, f32>;
type Template = world::Template<f32, usize, f32>;

static WANDERER: Template = Template::new("wanderer").size(8, 8).step(|me, world, dt| {
    me.position += me.velocity * *dt;
    let bounce = |position: f32, speed: f32| if (0.0..world.state).contains(&position) { speed } else { -speed };
    me.velocity = vec2(bounce(me.position.x, me.velocity.x), bounce(me.position.y, me.velocity.y));
    me.data = world.all(me.rect().grown(SIGHT), Filter::ANY).count();
});

static SPARK: ParticleStyle = ParticleStyle::new(&[Color::WHITE, Color::YELLOW, Color::RED])
    .life(0.5..1.5)
    .gravity(40.0)
    .area(280, 140)
    .size(2, 1);

/// A walled cave of 256 x 256 tiles, an eighth of them blocks, platforms and slopes.
struct Cave;

impl Terrain for Cave {
    fn tile_size(&self) -> IVec2 {
        IVec2::splat(16)
    }

    fn bounds(&self) -> IRect {
        IRect::new(0, 0, 4096, 4096)
    }

    fn shape(&self, column: i32, row: i32) -> TileShape {
        match Rng::new((row * 256 + column) as u64).bits() % 32 {
            0 | 1 => TileShape::Solid,
            2 => TileShape::OneWay,
            3 => TileShape::Slope { left: 0, right: 16 },
            _ => TileShape::Empty,
        }
    }

    fn walls(&self) -> Walls {
        Walls::ALL
    }
}

fn scatter(count: usize, side: f32) -> Vec<Body> {
    let mut rng = Rng::new(1);
    let body = |_| {
        let position = vec2(rng.range(0.0..side), rng.range(0.0..side));
        Body { velocity: rng.angle().direction() * rng.range(30.0..120.0), ..Body::new(position, (10, 14)) }
    };
    (0..count).map(body).collect()
}

fn milliseconds(mut task: impl FnMut()) -> f64 {
    best_seconds(ROUNDS, &mut [&mut task])[0] * 1e3
}

/// Returns whether it met its target.
fn entities(count: usize, target: f64) -> bool {
    let side = (count as f32 * PIXELS_PER_ENTITY).sqrt();
    let mut world = World::with_capacity(side, count);
    for body in scatter(count, side) {
        world.spawn(&WANDERER, body.position).expect("the pool has room").velocity = body.velocity;
    }
    let time = milliseconds(|| world.update(&mut { DT }));
    let neighbours = world.iter().map(|entity| entity.data).sum::<usize>() as f32 / count as f32;
    println!("| {count} entities move and search ({neighbours:.1} neighbours each) | {time:.3} | {target} |");
    time < target
}

fn bodies(name: &str, mover: fn(&mut Body, &dyn Solids, f32) -> world::Contacts) {
    let mut bodies = scatter(1000, 4000.0);
    let time = milliseconds(|| {
        for body in &mut bodies {
            let speed = body.velocity.x;
            body.velocity.y += 900.0 * DT;
            if mover(body, &Cave, DT).wall() {
                body.velocity = vec2(-speed, -250.0);
            }
        }
    });
    println!("| 1000 bodies {name} among tiles | {time:.3} | |");
}

fn rays() {
    let rays = scatter(1000, 4000.0);
    let time = milliseconds(|| {
        for ray in &rays {
            black_box(Cave.cast_ray(ray.position, ray.position + ray.velocity.normalized() * 320.0));
        }
    });
    println!("| 1000 rays of up to 320 pixels | {time:.3} | |");
}

fn particles(count: usize) {
    let (mut particles, mut canvas) = (Particles::new(count), Canvas::new(320, 180));
    let update = milliseconds(|| {
        particles.update(DT);
        particles.burst(&SPARK, (160, 90), count);
    });
    println!("| {count} particles move and are replaced | {update:.3} | |");
    println!("| {count} particles are drawn | {:.3} | |", milliseconds(|| particles.draw(&mut canvas)));
}

fn main() -> ExitCode {
    println!("| One tick | ms | Target |\n|---|---|---|");
    let met = [entities(1000, 0.2), entities(10_000, 2.5)];
    bodies("move and collide", Body::move_and_collide);
    bodies("walk", Body::walk);
    rays();
    particles(10_000);
    if met == [true; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
