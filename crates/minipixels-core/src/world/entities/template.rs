//! What all entities of one kind share.

use super::{Entity, Flags, World};
use crate::graphics::{Canvas, Sheet, Sprite};
use crate::map::Object;
use crate::math::IVec2;
use crate::world::Clip;

/// Where a template's pictures come from: a [`Sheet`] or a [`Sprite`].
pub trait Frames: Sync {
    /// The picture with this number. A single picture is every frame.
    fn sprite(&self, frame: usize) -> Sprite<'static>;
}

impl Frames for Sheet<'static> {
    fn sprite(&self, frame: usize) -> Sprite<'static> {
        self.frame(frame)
    }
}

impl Frames for Sprite<'static> {
    fn sprite(&self, _: usize) -> Sprite<'static> {
        *self
    }
}

/// The part of a template that does not depend on the game's types.
pub(super) struct Kind {
    pub name: &'static str,
    /// Stands for the name in comparisons. Never 0.
    pub hash: u32,
    pub frames: Option<&'static dyn Frames>,
    pub offset: [i8; 2],
    pub z: i16,
}

type Create<S, D, C> = fn(&mut Entity<D>, &mut World<S, D, C>, &Object);
pub(super) type Step<S, D, C> = fn(&mut Entity<D>, &mut World<S, D, C>, &mut C);
type Draw<S, D, C> = fn(&Entity<D>, &World<S, D, C>, &mut Canvas);

/// A kind of entity: its name, look, size, flags and behaviour. Keep it in a `static`.
///
/// `S` is the state of its [`World`], `D` the data of each entity, and `C` the engine's `Context`.
/// To give it closures that read `world.state`, name the state at the start: `Template::<State>::new("coin")`.
pub struct Template<S: 'static, D: Copy + 'static, C: 'static> {
    pub(super) kind: Kind,
    /// Zero takes the object's.
    pub(super) size: [u16; 2],
    pub(super) flags: Flags,
    pub(super) clip: Clip,
    pub(super) create: Option<Create<S, D, C>>,
    pub(super) step: Option<Step<S, D, C>>,
    pub(super) draw: Option<Draw<S, D, C>>,
    pub(super) destroy: Option<Step<S, D, C>>,
}

impl<S, D: Copy, C> Template<S, D, C> {
    /// A kind that does nothing and shows nothing. Objects of this kind, in any letter case, are made from it.
    pub const fn new(kind: &'static str) -> Self {
        const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
        let (mut hash, mut index) = (0u64, 0);
        while index < kind.len() {
            hash = (hash.rotate_left(23) ^ kind.as_bytes()[index].to_ascii_lowercase() as u64).wrapping_mul(MIXER);
            index += 1;
        }
        Self {
            kind: Kind { name: kind, hash: (hash >> 32) as u32 | 1, frames: None, offset: [0; 2], z: 0 },
            size: [0; 2],
            flags: Flags::NONE,
            clip: Clip::still(0),
            create: None,
            step: None,
            draw: None,
            destroy: None,
        }
    }

    /// The size of its box in pixels. Without one, an entity is as large as its object in the editor.
    pub const fn size(mut self, width: i32, height: i32) -> Self {
        self.size = [width as u16, height as u16];
        self
    }

    /// Adds flags.
    pub const fn flags(mut self, flags: Flags) -> Self {
        self.flags = self.flags.and(flags);
        self
    }

    /// Its place in the order of stepping and drawing. Higher is later, and so in front; 0 by default.
    pub const fn z(mut self, z: i16) -> Self {
        self.kind.z = z;
        self
    }

    /// Its picture or sheet. A picture is centred on the box and stands on its bottom edge.
    pub const fn sprite(mut self, frames: &'static dyn Frames) -> Self {
        self.kind.frames = Some(frames);
        if self.draw.is_none() {
            self.draw = Some(|entity, _, canvas| entity.draw(canvas));
        }
        self
    }

    /// The clip that its animation starts with; frame 0 by default.
    pub const fn clip(mut self, clip: Clip) -> Self {
        self.clip = clip;
        self
    }

    /// Moves its picture by these pixels. `x` is mirrored with [`Entity::flip_x`].
    pub const fn offset(mut self, x: i8, y: i8) -> Self {
        self.kind.offset = [x, y];
        self
    }

    /// Runs when an entity is made. The object is the editor's, or an empty one after [`World::spawn`].
    pub const fn create(mut self, create: Create<S, D, C>) -> Self {
        self.create = Some(create);
        self
    }

    /// Runs on each tick after the one that made the entity.
    pub const fn step(mut self, step: Step<S, D, C>) -> Self {
        self.step = Some(step);
        self
    }

    /// Runs in place of [`Entity::draw`].
    pub const fn draw(mut self, draw: Draw<S, D, C>) -> Self {
        self.draw = Some(draw);
        self
    }

    /// Runs at the end of the tick in which an entity was destroyed. Leaving a room does not run it.
    pub const fn destroy(mut self, destroy: Step<S, D, C>) -> Self {
        self.destroy = Some(destroy);
        self
    }

    /// The name of its kind, as it was given.
    pub const fn kind(&self) -> &'static str {
        self.kind.name
    }

    pub(super) fn size_for(&self, object: &Object) -> IVec2 {
        match self.size {
            [0, 0] => object.rect.size(),
            [width, height] => IVec2::new(width.into(), height.into()),
        }
    }
}
