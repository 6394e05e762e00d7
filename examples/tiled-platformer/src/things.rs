//! Coins, the lift and the way out.

use minipixels::prelude::*;

use crate::assets;
use crate::mine::Mine;
use crate::miner::MINER;

/// Pixels a second, for a lift without the property `speed`.
const LIFT_SPEED: f32 = 40.0;

static GLINT: ParticleStyle = ParticleStyle::new(&[Color::WHITE, Color::hex(0xFFD84A)]).drag(4.0).size(2, 1);

pub static COIN: Template<Mine> =
    Template::new("coin").size(10, 10).sprite(&assets::COIN).clip(Clip::timed(0, &[300, 90, 90, 90])).step(collect);

/// It goes to and fro along its object's rectangle.
pub static LIFT: Template<Mine> = Template::<Mine>::new("lift")
    .size(32, 8)
    .flags(Flags::ONE_WAY)
    .sprite(&assets::LIFT)
    .offset(0, 2)
    .create(|me, _, object| me.velocity.x = object.properties.float("speed").unwrap_or(LIFT_SPEED))
    .step(|me, world, cx| {
        let end = if me.velocity.x > 0.0 { me.home.right() - me.size.x } else { me.home.x } as f32;
        world.move_solid(me, me.position.approach(vec2(end, me.position.y), me.velocity.x.abs() * cx.dt));
        if me.position.x == end {
            me.velocity.x = -me.velocity.x;
        }
    });

pub static DOOR: Template<Mine> = Template::new("exit").size(4, 24).sprite(&assets::DOOR).z(-1);

fn collect(me: &mut Entity, world: &mut World<Mine>, cx: &mut Context) {
    if world.first(me.rect(), &MINER).is_some() {
        world.destroy(me.id());
        world.state.coins += 1;
        world.state.particles.burst(&GLINT, me.center(), 8);
        cx.audio.play(assets::CLINK);
    }
}
