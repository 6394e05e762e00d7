//! One thing in a world.

use super::template::Kind;
use super::{Filter, Flags};
use crate::graphics::{Canvas, Sprite};
use crate::math::{IRect, IVec2, Vec2};
use crate::world::{Animation, Body, Contacts, Solids};

/// Names one entity. It never comes to name another that takes the same place in the pool.
///
/// The default names nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId {
    /// Counts the entities that its world has made, from 1.
    pub(super) generation: u32,
    pub(super) slot: u16,
}

/// One thing in a [`World`](super::World). `D` is what the game keeps for each entity.
#[derive(Clone, Copy)]
#[repr(C)] // What a search reads comes first, in one cache line.
pub struct Entity<D = ()> {
    pub(super) kind: &'static Kind,
    /// It starts with its template's.
    pub flags: Flags,
    pub(super) id: EntityId,
    /// The top-left corner of its box in world pixels.
    pub position: Vec2,
    /// Pixels a second, for [`move_and_collide`](Self::move_and_collide) and [`walk`](Self::walk).
    pub velocity: Vec2,
    /// The size of its box in pixels. Nothing finds a box without area.
    pub size: IVec2,
    /// What its latest move ran into.
    pub contacts: Contacts,
    /// Whether a moving solid has squeezed it against another solid since its last step.
    pub crushed: bool,
    /// Whether it has moved with collision, and so is pushed and carried by moving solids.
    pub(super) collides: bool,
    /// Whether its picture is mirrored.
    pub flip_x: bool,
    /// Its place in the order of stepping and drawing. A change counts from the end of the tick.
    pub z: i32,
    /// Picks its frame. The world advances it before each step.
    pub animation: Animation,
    /// The steps that it has finished. The game may reset it, to use it as a timer.
    pub age: u32,
    /// Where it began: its object's rectangle in the editor, or else its first box.
    pub home: IRect,
    /// The id of its object in the editor, or 0.
    pub object: u32,
    /// The game's own.
    pub data: D,
}

impl<D> Entity<D> {
    /// Its id.
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// Its template's kind.
    pub fn kind(&self) -> &'static str {
        self.kind.name
    }

    /// Whether it has a template's kind, or any of some flags: `other.is(&COIN)`, `other.is(Flags::DEADLY)`.
    pub fn is(&self, filter: impl Into<Filter>) -> bool {
        filter.into().accepts(self)
    }

    /// The pixels that its box covers.
    pub fn rect(&self) -> IRect {
        IRect::at(self.position, self.size)
    }

    /// The middle of its box, as [`Body::center`] gives it.
    pub fn center(&self) -> Vec2 {
        self.body().center()
    }

    /// The middle of its box's bottom edge.
    pub fn feet(&self) -> Vec2 {
        self.position + IVec2::new(self.size.x / 2, self.size.y).to_vec2()
    }

    /// Mirrors its picture while `direction` is negative, and leaves it as it is at 0.
    pub fn face(&mut self, direction: f32) {
        self.flip_x = direction < 0.0 || (self.flip_x && direction == 0.0);
    }

    /// See [`Body::move_and_collide`]. Pass the world to collide with its terrain and its solid entities.
    pub fn move_and_collide(&mut self, solids: &dyn Solids, dt: f32) -> Contacts {
        self.as_body(|body| body.move_and_collide(solids, dt))
    }

    /// See [`Body::walk`].
    pub fn walk(&mut self, solids: &dyn Solids, dt: f32) -> Contacts {
        self.as_body(|body| body.walk(solids, dt))
    }

    /// See [`Body::drop_through`].
    pub fn drop_through(&mut self, solids: &dyn Solids) -> bool {
        self.as_body(|body| body.drop_through(solids))
    }

    /// Its current frame, mirrored and with its pivot set, to be drawn at [`feet`](Self::feet).
    /// `None` if its template has no sprite.
    pub fn sprite(&self) -> Option<Sprite<'static>> {
        let mut sprite = self.kind.frames?.sprite(self.animation.frame());
        self.pose(&mut sprite);
        Some(sprite)
    }

    /// Draws its sprite, as the world does for a template without a `draw` of its own.
    pub fn draw(&self, canvas: &mut Canvas) {
        if let Some(frames) = self.kind.frames {
            let mut sprite = frames.sprite(self.animation.frame());
            self.pose(&mut sprite);
            canvas.sprite(sprite, self.feet());
        }
    }

    // Out of line, it changes the sprite in place rather than copy it field by field.
    #[inline(never)]
    fn pose(&self, sprite: &mut Sprite<'static>) {
        let ([x, y], size) = (self.kind.offset, sprite.size());
        *sprite = sprite.pivot(size.x / 2 - i32::from(x), size.y - i32::from(y)).flip_x(self.flip_x);
    }

    fn body(&self) -> Body {
        Body { position: self.position, velocity: self.velocity, size: self.size, contacts: self.contacts }
    }

    fn as_body<R>(&mut self, action: impl FnOnce(&mut Body) -> R) -> R {
        let mut body = self.body();
        let result = action(&mut body);
        Body { position: self.position, velocity: self.velocity, contacts: self.contacts, .. } = body;
        self.collides = true;
        result
    }
}
