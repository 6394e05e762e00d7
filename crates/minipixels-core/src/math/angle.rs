//! Angles and trigonometry. `libm`'s would cost 8 KB; reducing the range in turns is exact and short.

use core::f32::consts::{PI, TAU};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::{Vec2, floor};

/// A direction or a rotation. Zero points right, and positive angles turn clockwise on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle {
    turns: f32,
}

impl Angle {
    /// No rotation; to the right.
    pub const ZERO: Self = Self::from_turns(0.0);

    /// One turn is a full circle.
    pub const fn from_turns(turns: f32) -> Self {
        Self { turns }
    }

    /// 360 degrees are a full circle.
    pub const fn from_degrees(degrees: f32) -> Self {
        Self::from_turns(degrees / 360.0)
    }

    /// 2π radians are a full circle.
    pub const fn from_radians(radians: f32) -> Self {
        Self::from_turns(radians / TAU)
    }

    /// The angle in turns.
    pub const fn turns(self) -> f32 {
        self.turns
    }

    /// The angle in degrees.
    pub const fn degrees(self) -> f32 {
        self.turns * 360.0
    }

    /// The angle in radians.
    pub const fn radians(self) -> f32 {
        self.turns * TAU
    }

    /// The same direction, within half a turn of zero. `(to - from).wrapped()` is the shortest way round.
    pub const fn wrapped(self) -> Self {
        Self::from_turns(self.turns - floor(self.turns + 0.5))
    }

    /// The sine, within 1e-6, and exact at quarter turns.
    pub const fn sin(self) -> f32 {
        let turns = self.wrapped().turns;
        let size = turns.abs();
        let quarters = 4.0 * if size > 0.25 { 0.5 - size } else { size };
        // Written as x + x(1 - x²)p(x²), which is exactly 0 at 0 and 1 at 1.
        let square = quarters * quarters;
        let bulge = 0.570_796_3 + square * (-0.075_167_1 + square * (0.004_521_72 + square * -0.000_151_13));
        (quarters + quarters * (1.0 - square) * bulge) * 1.0f32.copysign(turns)
    }

    /// The cosine, within 1e-6, and exact at quarter turns.
    pub const fn cos(self) -> f32 {
        Self::from_turns(self.wrapped().turns + 0.25).sin()
    }

    /// The vector of length 1 that points this way.
    pub const fn direction(self) -> Vec2 {
        Vec2::new(self.cos(), self.sin())
    }
}

/// The sine of an angle in radians.
pub const fn sin(radians: f32) -> f32 {
    Angle::from_radians(radians).sin()
}

/// The cosine of an angle in radians.
pub const fn cos(radians: f32) -> f32 {
    Angle::from_radians(radians).cos()
}

/// The direction of the point `x, y` in radians, from -π to π, within 1e-5. The origin gives 0.
pub const fn atan2(y: f32, x: f32) -> f32 {
    let (across, down) = (x.abs(), y.abs());
    if across == 0.0 && down == 0.0 {
        return 0.0;
    }
    let steep = down > across;
    let slope = if steep { across / down } else { down / across };
    let square = slope * slope;
    let tail = -0.116_432_87 + square * (0.052_653_32 + square * -0.011_721_2);
    let octant = slope * (0.999_977_26 + square * (-0.332_623_47 + square * (0.193_543_46 + square * tail)));
    let quadrant = if steep { PI / 2.0 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_turns(self.turns + other.turns)
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_turns(self.turns - other.turns)
    }
}

impl Mul<f32> for Angle {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::from_turns(self.turns * factor)
    }
}

impl Div<f32> for Angle {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        Self::from_turns(self.turns / divisor)
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self::from_turns(-self.turns)
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
