//! Points and directions. X grows to the right and y downwards.

use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Angle, atan2, floor_to_int, sqrt};

/// A position, size or velocity with fractions.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Vec2 {
    /// Grows to the right.
    pub x: f32,
    /// Grows downwards.
    pub y: f32,
}

/// A position or size in whole pixels or tiles. Its operators wrap on overflow.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IVec2 {
    /// Grows to the right.
    pub x: i32,
    /// Grows downwards.
    pub y: i32,
}

/// Short for [`Vec2::new`].
pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

/// Short for [`IVec2::new`].
pub const fn ivec2(x: i32, y: i32) -> IVec2 {
    IVec2 { x, y }
}

macro_rules! operator {
    ($vector:ty, $scalar:ty, $trait:ident $method:ident, $assign_trait:ident $assign:ident, $apply:expr) => {
        impl $trait for $vector {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::new($apply(self.x, other.x), $apply(self.y, other.y))
            }
        }

        impl $trait<$scalar> for $vector {
            type Output = Self;
            #[inline]
            fn $method(self, other: $scalar) -> Self {
                self.$method(Self::splat(other))
            }
        }

        impl<T> $assign_trait<T> for $vector
        where
            Self: $trait<T, Output = Self>,
        {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = (*self).$method(other);
            }
        }
    };
}

macro_rules! vector {
    ($vector:ty, $scalar:ty, $add:expr, $sub:expr, $mul:expr, $div:expr) => {
        impl $vector {
            /// The origin.
            pub const ZERO: Self = Self::splat(0 as $scalar);
            /// One on both axes.
            pub const ONE: Self = Self::splat(1 as $scalar);

            /// A vector from its parts.
            pub const fn new(x: $scalar, y: $scalar) -> Self {
                Self { x, y }
            }

            /// The same value on both axes.
            pub const fn splat(value: $scalar) -> Self {
                Self::new(value, value)
            }

            /// The smaller value on each axis.
            #[inline]
            pub fn min(self, other: Self) -> Self {
                Self::new(self.x.min(other.x), self.y.min(other.y))
            }

            /// The larger value on each axis.
            #[inline]
            pub fn max(self, other: Self) -> Self {
                Self::new(self.x.max(other.x), self.y.max(other.y))
            }

            /// Each axis limited to `low..=high`. Where they cross, `high` wins.
            #[inline]
            pub fn clamp(self, low: Self, high: Self) -> Self {
                self.max(low).min(high)
            }

            /// Each axis without its sign.
            #[inline]
            pub fn abs(self) -> Self {
                self.max(-self)
            }
        }

        impl From<($scalar, $scalar)> for $vector {
            #[inline]
            fn from((x, y): ($scalar, $scalar)) -> Self {
                Self::new(x, y)
            }
        }

        /// As `(x, y)`, which is short enough for `watch!`.
        impl fmt::Debug for $vector {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                (self.x, self.y).fmt(formatter)
            }
        }

        impl Neg for $vector {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }

        impl Mul<$vector> for $scalar {
            type Output = $vector;
            #[inline]
            fn mul(self, vector: $vector) -> $vector {
                vector * self
            }
        }

        operator!($vector, $scalar, Add add, AddAssign add_assign, $add);
        operator!($vector, $scalar, Sub sub, SubAssign sub_assign, $sub);
        operator!($vector, $scalar, Mul mul, MulAssign mul_assign, $mul);
        operator!($vector, $scalar, Div div, DivAssign div_assign, $div);
    };
}

vector!(Vec2, f32, f32::add, f32::sub, f32::mul, f32::div);
vector!(IVec2, i32, i32::wrapping_add, i32::wrapping_sub, i32::wrapping_mul, i32::wrapping_div);

impl Vec2 {
    /// The dot product.
    #[inline]
    pub const fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies clockwise of this vector on screen.
    #[inline]
    pub const fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The square of the length, which is cheaper to compare.
    #[inline]
    pub const fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        sqrt(self.length_squared())
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The same direction with length 1. Zero stays zero.
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// This point at `t = 0` and `to` at `t = 1`, not clamped.
    #[inline]
    pub fn lerp(self, to: Self, t: f32) -> Self {
        self + (to - self) * t
    }

    /// This point moved straight towards `target` by at most `step`.
    pub fn approach(self, target: Self, step: f32) -> Self {
        let distance = self.distance(target);
        if distance > step { self.lerp(target, step / distance) } else { target }
    }

    /// The way that this vector points.
    pub const fn angle(self) -> Angle {
        Angle::from_radians(atan2(self.y, self.x))
    }

    /// This vector turned clockwise on screen.
    pub const fn rotated(self, angle: Angle) -> Self {
        let Self { x: cos, y: sin } = angle.direction();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The pixel that this point lies in.
    pub const fn floor(self) -> IVec2 {
        IVec2::new(floor_to_int(self.x), floor_to_int(self.y))
    }
}

impl IVec2 {
    /// The same point with fractions.
    #[inline]
    pub const fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }
}

impl From<IVec2> for Vec2 {
    #[inline]
    fn from(point: IVec2) -> Self {
        point.to_vec2()
    }
}

impl From<(i32, i32)> for Vec2 {
    #[inline]
    fn from(point: (i32, i32)) -> Self {
        IVec2::from(point).to_vec2()
    }
}

impl From<Vec2> for IVec2 {
    #[inline]
    fn from(point: Vec2) -> Self {
        point.floor()
    }
}

impl From<(f32, f32)> for IVec2 {
    #[inline]
    fn from(point: (f32, f32)) -> Self {
        Vec2::from(point).floor()
    }
}
