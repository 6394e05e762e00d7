//! A box that moves and is stopped by solids.

use super::Solids;
use super::solids::{DOWN, UP, blocks, clearance};
use crate::math::{IRect, IVec2, Vec2, clamp, floor_in_range};

/// Bodies stay within this many pixels of the origin, where an `f32` still holds every whole number.
const WORLD_RADIUS: f32 = 8_388_608.0;
/// The pixels that a walking body climbs or descends for each pixel sideways.
const STEP_HEIGHT: i32 = 2;

/// The sides on which a body's latest move ended against a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contacts {
    /// It moved left into a wall.
    pub left: bool,
    /// It moved right into a wall.
    pub right: bool,
    /// It moved up into a ceiling.
    pub ceiling: bool,
    /// It landed, or stands, on something.
    pub ground: bool,
}

impl Contacts {
    /// Whether it moved into a wall on either side.
    pub const fn wall(self) -> bool {
        self.left || self.right
    }

    /// Whether there is a contact on any side.
    pub const fn any(self) -> bool {
        self.wall() || self.ceiling || self.ground
    }
}

/// A moving box.
///
/// It collides as the whole pixels that it is drawn on, and its position carries the fraction. A move sweeps
/// sideways and then up or down through every pixel on the way, so no speed takes it through a solid.
///
/// ```
/// # use minipixels_core::{math::IRect, world::Body};
/// let floor = IRect::new(0, 100, 320, 16);
/// let mut body = Body::new((40, 0), (10, 14));
/// body.velocity.y = 90_000.0;
/// body.move_and_collide(&floor, 1.0 / 60.0);
/// assert!(body.contacts.ground);
/// assert_eq!(body.rect().bottom(), 100);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)] // As in `Entity`, which copies these in one piece.
pub struct Body {
    /// The top-left corner in world pixels.
    pub position: Vec2,
    /// Pixels a second. A contact sets that axis to 0.
    pub velocity: Vec2,
    /// The width and height in pixels.
    pub size: IVec2,
    /// What the latest move ran into.
    pub contacts: Contacts,
}

impl Body {
    /// A body at rest, from its top-left corner and size.
    pub fn new(position: impl Into<Vec2>, size: impl Into<IVec2>) -> Self {
        Self { position: position.into(), size: size.into(), ..Self::default() }
    }

    /// The pixels that it covers.
    pub fn rect(&self) -> IRect {
        IRect::at(self.position, self.size)
    }

    /// The middle. Half of an odd size is rounded down, so this keeps the fraction of the position.
    pub fn center(&self) -> Vec2 {
        self.position + (self.size / 2).to_vec2()
    }

    /// Moves by `dt` seconds of its velocity, sliding along what it hits. Slopes stop it like walls.
    pub fn move_and_collide(&mut self, solids: &dyn Solids, dt: f32) -> Contacts {
        let side = self.sweep(solids, false, dt);
        self.finish(solids, side, dt)
    }

    /// Like [`move_and_collide`](Self::move_and_collide), but climbs slopes of up to two pixels for each one
    /// sideways, and keeps to the ground on the way down them.
    pub fn walk(&mut self, solids: &dyn Solids, dt: f32) -> Contacts {
        let (target, sign) = aim(self.position.x, self.velocity.x * dt);
        if sign == 0 {
            return self.finish(solids, 0, dt);
        }
        let direction = IVec2::new(sign, 0);
        let start = self.rect();
        let mut rect = start;
        let mut grounded = self.contacts.ground && self.velocity.y >= 0.0;
        let blocked = loop {
            let remaining = floor_in_range(target).wrapping_sub(rect.x).wrapping_mul(sign);
            if clearance(solids, rect, direction, 1) == 0 {
                match step_up(solids, rect, direction) {
                    Some(lifted) if remaining > 0 => rect = lifted,
                    lifted => break lifted.is_none(),
                }
            }
            if remaining <= 0 {
                break false;
            }
            rect.x += sign * if grounded { 1 } else { clearance(solids, rect, direction, remaining) };
            if grounded {
                let drop = clearance(solids, rect, DOWN, STEP_HEIGHT + 1);
                grounded = drop <= STEP_HEIGHT;
                rect.y += if grounded { drop } else { 0 };
            }
        };
        self.position.x = if blocked { rect.x as f32 } else { target };
        if rect.y != start.y {
            self.position.y = rect.y as f32;
        }
        self.finish(solids, if blocked { sign } else { 0 }, dt)
    }

    /// Lets go of the one-way platform that it stands on. Returns false, and stays, on anything else.
    pub fn drop_through(&mut self, solids: &dyn Solids) -> bool {
        let below = self.rect().moved(DOWN);
        let drops = self.contacts.ground && !blocks(solids, below, false);
        if drops {
            self.position.y = below.y as f32;
            self.contacts.ground = false;
        }
        drops
    }

    /// The vertical half of a move. `side` is the sign of the wall that the horizontal half met.
    fn finish(&mut self, solids: &dyn Solids, side: i32, dt: f32) -> Contacts {
        let end = self.sweep(solids, true, dt);
        if side != 0 {
            self.velocity.x = 0.0;
        }
        if end != 0 {
            self.velocity.y = 0.0;
        }
        self.contacts = Contacts { left: side < 0, right: side > 0, ceiling: end < 0, ground: end > 0 };
        self.contacts
    }

    /// Moves along one axis. Returns the sign of the direction in which it was stopped, or 0.
    fn sweep(&mut self, solids: &dyn Solids, vertical: bool, dt: f32) -> i32 {
        let rect = self.rect();
        let (position, speed) =
            if vertical { (&mut self.position.y, self.velocity.y) } else { (&mut self.position.x, self.velocity.x) };
        let (target, sign) = aim(*position, speed * dt);
        // A body at rest still feels the ground.
        let sign = sign | i32::from(vertical);
        if sign == 0 {
            return 0;
        }
        let (start, direction) = if vertical { (rect.y, IVec2::new(0, sign)) } else { (rect.x, IVec2::new(sign, 0)) };
        let distance = floor_in_range(target).wrapping_sub(start).wrapping_mul(sign);
        // Looking one pixel further finds the solid that a slow body already leans on.
        let free = clearance(solids, rect, direction, distance.wrapping_add(1));
        let stopped = free <= distance;
        *position = if stopped { start.wrapping_add(free.wrapping_mul(sign)) as f32 } else { target };
        if stopped { sign } else { 0 }
    }
}

/// Where a move along one axis ends if nothing is in the way, and the sign of its direction.
fn aim(position: f32, travel: f32) -> (f32, i32) {
    let target = clamp(position + if travel.is_nan() { 0.0 } else { travel }, -WORLD_RADIUS, WORLD_RADIUS);
    (target, i32::from(target > position) - i32::from(target < position))
}

/// `rect` lifted just enough to go one pixel along `direction`, if a step is all that it takes.
fn step_up(solids: &dyn Solids, rect: IRect, direction: IVec2) -> Option<IRect> {
    (0..clearance(solids, rect, UP, STEP_HEIGHT))
        .map(|lift| rect.moved(UP * (lift + 1)))
        .find(|&lifted| clearance(solids, lifted, direction, 1) > 0)
}
