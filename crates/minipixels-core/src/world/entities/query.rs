//! Searches for entities.

use alloc::vec::Vec;
use core::ops::Deref;

use super::finder::Query;
use super::index::Search;
use super::pool::{Action, Life, Slot};
use super::{Entity, EntityId, Flags, Template, Tick, World};
use crate::math::IRect;
use crate::world::{Solid, Solids};

/// Which entities a search is for. A `&Template` stands for its kind, and [`Flags`] for any of those flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// 0 is any kind.
    kind: u32,
    flags: Flags,
    except: EntityId,
}

impl Filter {
    /// Every entity.
    pub const ANY: Self = Self { kind: 0, flags: Flags::NONE, except: EntityId { generation: 0, slot: 0 } };

    /// The same, leaving one entity out: `Filter::from(SHOOTABLE).except(shooter)`.
    pub const fn except(self, id: EntityId) -> Self {
        Self { except: id, ..self }
    }

    pub(super) fn accepts<D>(&self, entity: &Entity<D>) -> bool {
        (self.kind == 0 || self.kind == entity.kind.hash)
            && (self.flags == Flags::NONE || entity.flags.has(self.flags))
            && self.except != entity.id
    }

    #[inline(always)]
    pub(super) fn finds<S, D: Copy, C>(&self, slot: &Slot<S, D, C>) -> bool {
        let active = !slot.entity.flags.has(Flags::INACTIVE) || self.flags.has(Flags::INACTIVE);
        slot.life == Life::Alive && !slot.busy && active && self.accepts(&slot.entity)
    }
}

impl From<Flags> for Filter {
    fn from(flags: Flags) -> Self {
        Self { flags, ..Self::ANY }
    }
}

impl<S, D: Copy, C> From<&Template<S, D, C>> for Filter {
    fn from(template: &Template<S, D, C>) -> Self {
        Self { kind: template.kind.hash, ..Self::ANY }
    }
}

/// An entity as it was when it was found. It holds no borrow of the world, and cannot be changed:
/// for that, give its id to [`World::get_mut`].
#[derive(Clone, Copy)]
pub struct Found<D = ()>(pub(super) Entity<D>);

impl<D> Deref for Found<D> {
    type Target = Entity<D>;

    fn deref(&self) -> &Entity<D> {
        &self.0
    }
}

/// Searches leave out entities that are destroyed or inactive, and those whose behaviour is running.
/// Their order is unspecified, but the same on every run.
impl<S, D: Copy + Default, C: Tick> World<S, D, C> {
    /// The first entity that overlaps `area` and passes `filter`.
    pub fn first(&self, area: impl Into<IRect>, filter: impl Into<Filter>) -> Option<Found<D>> {
        self.search(area.into(), filter.into()).next().copied().map(Found)
    }

    /// Every entity that overlaps `area` and passes `filter`.
    pub fn all(&self, area: impl Into<IRect>, filter: impl Into<Filter>) -> impl Iterator<Item = &Entity<D>> {
        self.search(area.into(), filter.into())
    }

    /// Calls `action` with each entity that overlaps `area` and passes `filter`, and with the world, as in a step.
    ///
    /// Calls may be nested, and allocate only if together they find more entities than the pool holds.
    pub fn each(
        &mut self,
        area: impl Into<IRect>,
        filter: impl Into<Filter>,
        mut action: impl FnMut(&mut Entity<D>, &mut Self),
    ) {
        let (filter, mut pending) = (filter.into(), core::mem::take(&mut self.pending));
        let outer = pending.len();
        pending.extend(self.search(area.into(), filter).map(|entity| entity.id.slot));
        self.visit(pending, outer, filter, &mut action);
    }

    /// The same for the whole world, from back to front.
    pub fn each_anywhere(&mut self, filter: impl Into<Filter>, mut action: impl FnMut(&mut Entity<D>, &mut Self)) {
        let (filter, mut pending) = (filter.into(), core::mem::take(&mut self.pending));
        let outer = pending.len();
        pending.extend(self.living().filter(|slot| filter.finds(slot)).map(|slot| slot.entity.id.slot));
        self.visit(pending, outer, filter, &mut action);
    }

    /// The rearmost entity anywhere that passes `filter`. It reads the whole pool, so keep the id of one that many
    /// others look for.
    pub fn find(&self, filter: impl Into<Filter>) -> Option<Found<D>> {
        let filter = filter.into();
        self.living().find(|slot| filter.finds(slot)).map(|slot| Found(slot.entity))
    }

    /// How many entities anywhere pass `filter`.
    pub fn count(&self, filter: impl Into<Filter>) -> usize {
        let filter = filter.into();
        self.living().filter(|slot| filter.finds(slot)).count()
    }

    fn search(&self, area: IRect, filter: Filter) -> impl Iterator<Item = &Entity<D>> {
        let mut query = Query { search: Search::new(area), filter, place: 0 };
        core::iter::from_fn(move || (self.finder.next)(self, &mut query))
    }

    /// Runs `action` on the slots in `pending` after the first `outer`, which belong to the searches around this one.
    fn visit(&mut self, mut pending: Vec<u16>, outer: usize, filter: Filter, action: &mut Action<'_, S, D, C>) {
        pending.get_mut(outer..).unwrap_or_default().reverse();
        self.pending = pending;
        while self.pending.len() > outer
            && let Some(number) = self.pending.pop()
        {
            if self.slot(number).is_some_and(|slot| filter.finds(slot)) {
                self.run(number, action);
            }
        }
    }

    /// Makes a part of the state, such as its map, stop what moves in this world: `.terrain(|state| &state.map)`.
    pub fn terrain(mut self, terrain: fn(&S) -> &dyn Solids) -> Self {
        self.terrain = Some(terrain);
        self
    }
}

/// Its terrain and its solid and one-way entities.
impl<S, D: Copy + Default, C: Tick> Solids for World<S, D, C> {
    fn each_solid(&self, area: IRect, visit: &mut dyn FnMut(Solid)) {
        if let Some(terrain) = self.terrain {
            terrain(&self.state).each_solid(area, visit);
        }
        for entity in self.search(area, Flags::SOLID.and(Flags::ONE_WAY).into()) {
            visit(Solid { rect: entity.rect(), one_way: entity.flags.has(Flags::ONE_WAY) });
        }
    }
}
