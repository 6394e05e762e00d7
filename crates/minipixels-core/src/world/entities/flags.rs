//! Yes-or-no facts about an entity.

use core::ops::BitOr;

/// A set of facts about an entity. Join them with `|`, or with [`and`](Self::and) in a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(u32);

impl Flags {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// It stops bodies and rays.
    pub const SOLID: Self = Self(1);
    /// It stops only what comes down on it from above.
    pub const ONE_WAY: Self = Self(1 << 1);
    /// It kills on contact. The engine only keeps the flag, for the game to search for.
    pub const DEADLY: Self = Self(1 << 2);
    /// It outlives a change of room.
    pub const PERSISTENT: Self = Self(1 << 3);
    /// It is not drawn.
    pub const HIDDEN: Self = Self(1 << 4);
    /// It does not step, animate or block, and only a search for this flag finds it. It is still drawn.
    pub const INACTIVE: Self = Self(1 << 5);

    const FIRST_CUSTOM: u32 = 8;

    /// One of the game's own 24 flags, from 0: `const SHOOTABLE: Flags = Flags::custom(0);`.
    ///
    /// # Panics
    /// If `number` is 24 or more, which in a constant is a compile error.
    pub const fn custom(number: u32) -> Self {
        assert!(number < u32::BITS - Self::FIRST_CUSTOM, "custom flags go from 0 to 23");
        Self(1 << (Self::FIRST_CUSTOM + number))
    }

    /// The flags of both sets.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any flag of `other`.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Turns the flags of `other` on or off.
    pub const fn set(&mut self, other: Self, on: bool) {
        self.0 = if on { self.0 | other.0 } else { self.0 & !other.0 };
    }
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.and(other)
    }
}
