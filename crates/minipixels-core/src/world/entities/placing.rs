//! Entities from the objects of a level editor.

use super::pool::{Life, Slot};
use super::{Entity, Flags, Found, Template, Tick, World};
use crate::map::Object;
use crate::math::IVec2;

impl<S, D: Copy + Default, C: Tick> World<S, D, C> {
    /// Sets the templates that [`enter`](Self::enter) makes objects from.
    pub fn templates(mut self, templates: &'static [&'static Template<S, D, C>]) -> Self {
        self.templates = templates;
        self
    }

    /// [Clears the room](Self::clear_room), then makes an entity of each object whose kind a template has.
    ///
    /// A persistent entity is not made twice. Objects of other kinds are left out, and named on the console in development builds. Called from a behaviour,
    /// it needs room in the pool for both rooms until the tick ends.
    pub fn enter(&mut self, objects: impl IntoIterator<Item = Object>) {
        self.clear_room();
        // One sort at the end, since putting each entity in its place would take quadratic time.
        self.nesting += 1;
        for object in objects {
            match self.templates.iter().find(|template| object.is(template.kind.name)) {
                Some(template) if self.has_outlived(template, &object) => {}
                Some(template) => _ = self.place(template, &object),
                // Id 0 is a tile of the grid, whose class may be meant for something else.
                None if object.id != 0 => C::report_missing_template(&object),
                None => {}
            }
        }
        self.nesting -= 1;
        self.tidy();
    }

    /// Makes an entity of one object, and runs its `create`. `None` if the pool is full.
    ///
    /// If the template has a size, the box is centred on the object and stands on its bottom edge. A point gives
    /// the top-left corner.
    pub fn place(&mut self, template: &'static Template<S, D, C>, object: &Object) -> Option<&mut Entity<D>> {
        let rect = object.rect;
        let spare = rect.size() - template.size_for(object);
        let inset = IVec2::new(if rect.w > 0 { spare.x / 2 } else { 0 }, if rect.h > 0 { spare.y } else { 0 });
        self.create(template, (rect.position() + inset).into(), object)
    }

    /// Whether the entity of this object has persisted since its room was last entered.
    fn has_outlived(&self, template: &Template<S, D, C>, object: &Object) -> bool {
        let is_it = |slot: &Slot<S, D, C>| {
            core::ptr::eq(slot.template, template)
                && slot.life == Life::Alive
                && slot.entity.home.position() == object.position()
        };
        template.flags.has(Flags::PERSISTENT) && self.slots.iter().any(|slot| slot.as_ref().is_some_and(is_it))
    }

    /// The entity that was made from the object with this id, which is what a reference in the editor holds.
    pub fn placed(&self, object: u32) -> Option<Found<D>> {
        self.iter().find(|entity| entity.object == object && object != 0).copied().map(Found)
    }
}
