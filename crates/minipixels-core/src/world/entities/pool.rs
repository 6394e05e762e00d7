//! The life of entities: spawning, stepping, drawing and destroying.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::finder::Finder;
use super::index::Index;
use super::order::{sink, sort_key};
use super::template::Step;
use super::{Entity, EntityId, Flags, Template};
use crate::graphics::Canvas;
use crate::map::Object;
use crate::math::{IRect, Vec2};
use crate::memory;
use crate::world::{Animation, Contacts, Solids};

const DEFAULT_CAPACITY: usize = 1000;
/// A pool up to this size is searched one entity after another.
const MOST_WITHOUT_GRID: usize = 256;

/// What a [`World`] is updated with: the engine's `Context`, or just the length of a tick.
pub trait Tick {
    /// The length of a tick in seconds.
    fn dt(&self) -> f32;

    /// Tells the programmer that [`World::enter`] met an object whose kind has no template.
    fn report_missing_template(_object: &Object) {}
}

impl Tick for f32 {
    fn dt(&self) -> f32 {
        *self
    }
}

pub(super) type Action<'a, S, D, C> = dyn FnMut(&mut Entity<D>, &mut World<S, D, C>) + 'a;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Life {
    Alive,
    /// It waits for its `destroy` behaviour.
    Doomed,
    /// It waits to be taken out.
    Gone,
}

#[repr(C)] // As for `Entity`.
pub(super) struct Slot<S: 'static, D: Copy + 'static, C: 'static> {
    pub life: Life,
    /// A behaviour is working on a copy of the entity, which will replace this one.
    pub busy: bool,
    pub entity: Entity<D>,
    pub template: &'static Template<S, D, C>,
}

impl<S, D: Copy, C> Clone for Slot<S, D, C> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

/// A pool of entities, and the state `S` that they share. `D` is the data of each one, and `C` the engine's `Context`.
///
/// A behaviour gets its entity and the world apart, so it can search, spawn and destroy freely. Meanwhile searches
/// leave that entity out. The world allocates only when it is made.
#[derive(Clone)]
#[repr(C)] // The busiest fields come first, where instructions that reach them are shorter.
pub struct World<S: 'static, D: Copy + 'static, C: 'static> {
    pub(super) slots: Box<[Option<Slot<S, D, C>>]>,
    /// Every slot, as the low 16 bits of a sort key. The first `used` are taken, in the order of stepping and drawing.
    pub(super) order: Box<[u64]>,
    pub(super) used: usize,
    pub(super) finder: &'static Finder<S, D, C>,
    generation: u32,
    /// How many behaviours are running, one inside another, or a room is being entered.
    /// The order must then stay as it is.
    pub(super) nesting: u32,
    any_doomed: bool,
    /// The game's own: its map, score and so on.
    pub state: S,
    pub(super) templates: &'static [&'static Template<S, D, C>],
    pub(super) terrain: Option<fn(&S) -> &dyn Solids>,
    /// Only with [`Finder::IN_GRID`].
    pub(super) index: Option<Index>,
    /// A stack of the slots that searches which may change the world have yet to visit.
    pub(super) pending: Vec<u16>,
}

impl<S, D: Copy + Default, C: Tick> World<S, D, C> {
    /// An empty world with room for 1,000 entities.
    pub fn new(state: S) -> Self {
        Self::with_capacity(state, DEFAULT_CAPACITY)
    }

    /// An empty world with room for `capacity` entities, at most 65,535.
    ///
    /// A pool of up to 256 has no search grid. That saves 1.5 KB of code, and each search then reads every entity.
    #[inline(always)]
    pub fn with_capacity(state: S, capacity: usize) -> Self {
        let capacity = capacity.min(u16::MAX.into());
        let has_grid = capacity > MOST_WITHOUT_GRID;
        let mut pending = memory::zeroed(capacity).into_vec();
        pending.clear();
        Self {
            state,
            slots: memory::from_fn(capacity, |_| None),
            order: memory::from_fn(capacity, |slot| slot as u64),
            used: 0,
            generation: 0,
            any_doomed: false,
            nesting: 0,
            index: if has_grid { Some(Index::new(capacity)) } else { None },
            finder: if has_grid { &Finder::IN_GRID } else { &Finder::IN_ORDER },
            pending,
            templates: &[],
            terrain: None,
        }
    }

    /// Makes an entity with its top-left corner at `position`, and runs its `create`. `None` if the pool is full.
    pub fn spawn(&mut self, template: &'static Template<S, D, C>, position: impl Into<Vec2>) -> Option<&mut Entity<D>> {
        self.spawn_at(template, position.into())
    }

    #[inline(never)]
    fn spawn_at(&mut self, template: &'static Template<S, D, C>, position: Vec2) -> Option<&mut Entity<D>> {
        let mut object = Object::default();
        object.rect = IRect::at(position, template.size_for(&object));
        self.create(template, position, &object)
    }

    pub(super) fn create(
        &mut self,
        template: &'static Template<S, D, C>,
        position: Vec2,
        object: &Object,
    ) -> Option<&mut Entity<D>> {
        let slot = *self.order.get(self.used)? as u16;
        self.generation = self.generation.wrapping_add(1);
        let entity = Entity {
            id: EntityId { generation: self.generation, slot },
            kind: &template.kind,
            collides: false,
            position,
            velocity: Vec2::ZERO,
            size: template.size_for(object),
            contacts: Contacts::default(),
            crushed: false,
            flags: template.flags,
            z: template.kind.z.into(),
            animation: Animation::new(template.clip),
            flip_x: false,
            age: 0,
            home: object.rect,
            object: object.id,
            data: D::default(),
        };
        *self.slots.get_mut(usize::from(slot))? = Some(Slot { entity, template, life: Life::Alive, busy: false });
        *self.order.get_mut(self.used)? = sort_key(template.kind.z.into(), self.used, slot);
        if self.nesting == 0 {
            sink(&mut self.order, self.used, 1);
        }
        self.used += 1;
        if let Some(create) = template.create {
            self.run(slot, &mut |entity, world| create(entity, world, object));
        }
        self.lend(slot)
    }

    /// Destroys an entity at the end of the tick. Until then [`get`](Self::get) finds it, but it no longer steps,
    /// and searches leave it out. An id that names nothing is ignored.
    pub fn destroy(&mut self, id: EntityId) {
        if let Some(slot) = self.slot_mut(id.slot).filter(|slot| slot.entity.id == id && slot.life == Life::Alive) {
            slot.life = Life::Doomed;
            self.any_doomed = true;
        }
    }

    /// Takes out every entity that is not [persistent](Flags::PERSISTENT), without running its `destroy`.
    pub fn clear_room(&mut self) {
        self.clear_except(Flags::PERSISTENT);
    }

    /// Takes out every entity, without running its `destroy`.
    pub fn clear(&mut self) {
        self.clear_except(Flags::NONE);
    }

    /// One tick: advances each entity's animation and runs its `step`, from back to front; then destroys.
    pub fn update(&mut self, cx: &mut C) {
        let dt = cx.dt();
        let stepping = self.used;
        for place in 0..stepping {
            let Some(slot) = self.slot_at(place) else { continue };
            if slot.life == Life::Alive && !slot.entity.flags.has(Flags::INACTIVE) {
                slot.entity.animation.update(dt);
                let (number, step) = (slot.entity.id.slot, slot.template.step);
                self.behave(number, step, cx);
                if let Some(Slot { entity, .. }) = self.slot_mut(number) {
                    (entity.age, entity.crushed) = (entity.age.wrapping_add(1), false);
                }
            }
        }
        // One destruction may cause another, anywhere in the order.
        while core::mem::take(&mut self.any_doomed) {
            for place in 0..self.used {
                if let Some(slot) = self.slot_at(place).filter(|slot| slot.life == Life::Doomed) {
                    slot.life = Life::Gone;
                    let (number, destroy) = (slot.entity.id.slot, slot.template.destroy);
                    self.behave(number, destroy, cx);
                }
            }
        }
        self.tidy();
    }

    /// Draws every entity that is not hidden, from back to front.
    pub fn draw(&self, canvas: &mut Canvas) {
        for Slot { entity, template, .. } in self.living() {
            if let Some(draw) = template.draw
                && !entity.flags.has(Flags::HIDDEN)
            {
                draw(entity, self, canvas);
            }
            if canvas.collects_debug_boxes() {
                canvas.debug_box(entity.rect());
            }
        }
    }

    /// The entity with this id. One whose behaviour is running is seen as it was before that.
    pub fn get(&self, id: EntityId) -> Option<&Entity<D>> {
        self.slot(id.slot).map(|slot| &slot.entity).filter(|entity| entity.id == id)
    }

    /// The entity with this id, to change. `None` too for one whose behaviour is running.
    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut Entity<D>> {
        self.get(id)?;
        self.lend(id.slot)
    }

    /// Every entity that is not destroyed, from back to front.
    pub fn iter(&self) -> impl Iterator<Item = &Entity<D>> {
        self.living().map(|slot| &slot.entity)
    }

    /// How many places in the pool are taken.
    pub fn len(&self) -> usize {
        self.used
    }

    /// Whether there is no entity.
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// How many entities the pool holds.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn living(&self) -> impl Iterator<Item = &Slot<S, D, C>> {
        self.keys().iter().filter_map(|&key| self.slot(key as u16).filter(|slot| slot.life == Life::Alive))
    }

    /// The slots that are taken, as the low 16 bits of each, in the order of stepping and drawing.
    #[inline(always)]
    pub(super) fn keys(&self) -> &[u64] {
        self.order.get(..self.used).unwrap_or_default()
    }

    pub(super) fn slot(&self, number: u16) -> Option<&Slot<S, D, C>> {
        self.slots.get(usize::from(number))?.as_ref()
    }

    fn slot_mut(&mut self, number: u16) -> Option<&mut Slot<S, D, C>> {
        self.slots.get_mut(usize::from(number))?.as_mut()
    }

    fn slot_at(&mut self, place: usize) -> Option<&mut Slot<S, D, C>> {
        self.slot_mut(*self.keys().get(place)? as u16)
    }

    /// Calls `action` with a copy of an entity and with the world, then puts the copy back.
    pub(super) fn run(&mut self, number: u16, action: &mut Action<'_, S, D, C>) {
        let Some(slot) = self.slot_mut(number) else { return };
        slot.busy = true;
        // Field by field: optimised for size, a whole copy is a `rep movsb` that takes an eighth of a crowd's tick.
        let mut entity = Entity { kind: &slot.template.kind, ..slot.entity };
        if let Some(index) = &mut self.index {
            index.hide(number);
        }
        self.nesting += 1;
        action(&mut entity, self);
        self.nesting -= 1;
        if let Some(slot) = self.slot_mut(number) {
            entity.id = slot.entity.id;
            slot.busy = false;
            slot.entity = entity;
        }
        (self.finder.changed)(self, number);
    }

    fn behave(&mut self, number: u16, behaviour: Option<Step<S, D, C>>, cx: &mut C) {
        if let Some(behaviour) = behaviour {
            self.run(number, &mut |entity, world| behaviour(entity, world, cx));
        }
    }

    fn lend(&mut self, number: u16) -> Option<&mut Entity<D>> {
        (self.finder.lent)(self, number);
        let slot = self.slot_mut(number)?;
        if slot.busy { None } else { Some(&mut slot.entity) }
    }

    fn clear_except(&mut self, kept: Flags) {
        for slot in self.slots.iter_mut().flatten().filter(|slot| !slot.entity.flags.has(kept)) {
            slot.life = Life::Gone;
        }
        self.tidy();
    }
}
