//! Solid entities that carry and push others.

use super::{Entity, Filter, Flags, Tick, World};
use crate::math::{IVec2, Vec2};
use crate::world::Solid;
use crate::world::collision::Shove;

impl<S, D: Copy + Default, C: Tick> World<S, D, C> {
    /// Moves a solid or one-way entity, from its own step, so that its top-left corner is at `to`.
    ///
    /// It carries the entities that stand on it and pushes those in its way, if they have ever moved with collision.
    /// It passes through terrain. Rather than squeeze an entity into another solid it stops short, sets that entity's
    /// [`crushed`](Entity::crushed) and returns false.
    pub fn move_solid(&mut self, solid: &mut Entity<D>, to: impl Into<Vec2>) -> bool {
        let to = to.into();
        let steps = to.floor() - solid.position.floor();
        let short_x = self.shove(solid, IVec2::new(steps.x, 0));
        solid.position.x = short_x.map_or(to.x, |reached| reached.x);
        let short_y = self.shove(solid, IVec2::new(0, steps.y));
        solid.position.y = short_y.map_or(to.y, |reached| reached.y);
        short_x.or(short_y).is_none()
    }

    /// Moves the others for a move along one axis. Returns where the solid has to stop, if that is short of the end.
    fn shove(&mut self, solid: &Entity<D>, steps: IVec2) -> Option<Vec2> {
        let wanted = Shove {
            solid: Solid { rect: solid.rect(), one_way: solid.flags.has(Flags::ONE_WAY) },
            direction: steps.clamp(-IVec2::ONE, IVec2::ONE),
            distance: (steps.x | steps.y).saturating_abs(),
        };
        if wanted.distance == 0 {
            return None;
        }
        let others = self.all(wanted.reach(), Filter::ANY).filter(|other| other.collides);
        let distance = others.map(|other| wanted.room(other.rect(), self)).fold(wanted.distance, i32::min);
        let shove = Shove { distance, ..wanted };
        self.each(wanted.reach(), Filter::ANY, |other, world| {
            if other.collides {
                let rect = other.rect();
                other.crushed |= distance < wanted.distance && wanted.room(rect, world) == distance;
                let steps = shove.displacement(rect, other.velocity.y < 0.0, world);
                let (exact, whole) = (other.position + steps.to_vec2(), rect.position() + steps);
                // The sum can round up into the next pixel, which may be solid.
                other.position = if exact.floor() == whole { exact } else { whole.into() };
            }
        });
        (distance < wanted.distance).then(|| (solid.position.floor() + shove.direction * distance).into())
    }
}
