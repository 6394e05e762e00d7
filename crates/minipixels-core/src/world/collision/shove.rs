//! What a moving solid does to the bodies around it.

use super::solids::{clearance, gap, swept};
use super::{Solid, Solids};
use crate::math::{IRect, IVec2};

/// A solid's move along one axis. The `solids` that its methods take leave that solid out.
#[derive(Clone, Copy)]
pub(in crate::world) struct Shove {
    /// The solid before it moves.
    pub solid: Solid,
    /// One pixel along one axis.
    pub direction: IVec2,
    pub distance: i32,
}

impl Shove {
    /// Holds every body that the move can affect.
    pub fn reach(&self) -> IRect {
        swept(self.solid.rect, self.direction, self.distance).grown(1)
    }

    /// How far the solid can go before it would squeeze `body` into something else.
    pub fn room(&self, body: IRect, solids: &dyn Solids) -> i32 {
        match self.gap_to(body) {
            // A one-way platform passes through what it cannot lift.
            Some(gap) if !self.solid.one_way => gap + clearance(solids, body, self.direction, self.distance - gap),
            _ => self.distance,
        }
    }

    /// How far `body` is pushed or carried. One that is `rising` has let go of the solid.
    pub fn displacement(&self, body: IRect, rising: bool, solids: &dyn Solids) -> IVec2 {
        let rides = !rising && body.bottom() == self.solid.rect.y && body.moved((0, 1)).overlaps(self.solid.rect);
        let wanted = match self.gap_to(body) {
            Some(gap) => self.distance - gap,
            None if rides => self.distance,
            None => 0,
        };
        self.direction * clearance(solids, body, self.direction, wanted)
    }

    /// The pixels that the solid moves before it meets `body`, if it does.
    fn gap_to(&self, body: IRect) -> Option<i32> {
        let ahead = gap(self.solid.rect, body, self.direction);
        let pushes = !self.solid.one_way || self.direction.y < 0;
        (pushes && ahead >= 0 && swept(self.solid.rect, self.direction, self.distance).overlaps(body)).then_some(ahead)
    }
}
