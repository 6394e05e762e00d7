//! What stands in a body's way.

use super::{Hit, ray};
use crate::math::{IRect, IVec2, Vec2};

pub(super) const UP: IVec2 = IVec2::new(0, -1);
pub(super) const DOWN: IVec2 = IVec2::new(0, 1);

/// One obstacle. Every tile shape and solid entity comes down to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solid {
    /// Where it is, in world pixels.
    pub rect: IRect,
    /// Whether it stops only what comes down on it from above.
    pub one_way: bool,
}

/// Anything that bodies and rays collide with: a map or other [`Terrain`](super::Terrain), a `World`, an [`IRect`],
/// an array of these, or a pair of references to two of them.
pub trait Solids {
    /// Calls `visit` with at least every obstacle that overlaps `area`.
    fn each_solid(&self, area: IRect, visit: &mut dyn FnMut(Solid));

    /// Whether any part of `area` is solid. One-way platforms are not.
    fn blocks(&self, area: impl Into<IRect>) -> bool
    where
        Self: Sized,
    {
        blocks(self, area.into(), false)
    }

    /// Whether a body could stand on the pixel at `point`: it is solid, or part of a one-way platform.
    fn supports(&self, point: impl Into<IVec2>) -> bool
    where
        Self: Sized,
    {
        blocks(self, IRect::at(point, IVec2::ONE), true)
    }

    /// Where the straight line from `from` to `to` first meets an obstacle.
    ///
    /// A ray that starts inside a solid hits at once. One-way platforms stop only rays that come from above.
    fn cast_ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Hit>
    where
        Self: Sized,
    {
        ray::cast(self, from.into(), to.into())
    }
}

impl Solids for IRect {
    fn each_solid(&self, _: IRect, visit: &mut dyn FnMut(Solid)) {
        visit(Solid { rect: *self, one_way: false });
    }
}

impl Solids for Solid {
    fn each_solid(&self, _: IRect, visit: &mut dyn FnMut(Solid)) {
        visit(*self);
    }
}

impl<T: Solids, const N: usize> Solids for [T; N] {
    fn each_solid(&self, area: IRect, visit: &mut dyn FnMut(Solid)) {
        self.iter().for_each(|solids| solids.each_solid(area, visit));
    }
}

impl<T: Solids> Solids for alloc::vec::Vec<T> {
    fn each_solid(&self, area: IRect, visit: &mut dyn FnMut(Solid)) {
        self.iter().for_each(|solids| solids.each_solid(area, visit));
    }
}

impl<A: Solids, B: Solids> Solids for (&A, &B) {
    fn each_solid(&self, area: IRect, visit: &mut dyn FnMut(Solid)) {
        self.0.each_solid(area, visit);
        self.1.each_solid(area, visit);
    }
}

pub(super) fn blocks(solids: &dyn Solids, area: IRect, count_one_way: bool) -> bool {
    let mut found = false;
    solids.each_solid(area, &mut |solid| found |= (count_one_way || !solid.one_way) && solid.rect.overlaps(area));
    found
}

/// A rectangle as something that moves along a direction meets it. Directions are one pixel along one axis.
#[derive(Clone, Copy)]
struct Facing {
    back: i32,
    front: i32,
    /// Its edges across the direction.
    sides: [i32; 2],
}

impl Facing {
    #[inline(never)]
    fn new(rect: &IRect, direction: IVec2) -> Self {
        let IRect { x, y, w, h } = *rect;
        let (start, length, side, width) = if direction.x == 0 { (y, h, x, w) } else { (x, w, y, h) };
        let back = if direction.x | direction.y < 0 { start.wrapping_add(length).wrapping_neg() } else { start };
        Self { back, front: back.wrapping_add(length), sides: [side, side.wrapping_add(width)] }
    }
}

/// All that `rect` covers on its way `distance` pixels along `direction`.
pub(super) fn swept(rect: IRect, direction: IVec2, distance: i32) -> IRect {
    let travel = direction * distance;
    IRect::at(rect.position() + travel.min(IVec2::ZERO), rect.size() + travel.abs())
}

/// The pixels between the leading edge of `rect` and the near edge of `other`; negative once it is past that edge.
pub(super) fn gap(rect: IRect, other: IRect, direction: IVec2) -> i32 {
    Facing::new(&other, direction).back.wrapping_sub(Facing::new(&rect, direction).front)
}

/// How many of `distance` pixels `rect` can move along `direction`.
pub(super) fn clearance(solids: &dyn Solids, rect: IRect, direction: IVec2, distance: i32) -> i32 {
    let mut probe = Probe { body: Facing::new(&rect, direction), direction, free: distance };
    solids.each_solid(swept(rect, direction, distance), &mut |solid| probe.meet(&solid));
    probe.free
}

/// A body that looks ahead, and how many pixels are free so far.
struct Probe {
    body: Facing,
    direction: IVec2,
    free: i32,
}

impl Probe {
    #[inline(always)]
    fn meet(&mut self, solid: &Solid) {
        let (other, body) = (Facing::new(&solid.rect, self.direction), &self.body);
        let in_line = body.sides[0].max(other.sides[0]) < body.sides[1].min(other.sides[1]) && other.back < other.front;
        let (ahead, behind) = (other.back.wrapping_sub(body.front), body.back.wrapping_sub(other.front));
        // A body that was put inside a solid may take the short way out, but cannot go deeper.
        if in_line && if solid.one_way { self.direction.y > 0 && ahead >= 0 } else { ahead > behind } {
            self.free = ahead.max(0).min(self.free);
        }
    }
}
