//! The two ways of finding entities: reading every one, or through a grid that follows their moves.

use super::index::Search;
use super::pool::Slot;
use super::{Entity, Filter, Tick, World};
use crate::math::IRect;

/// Stands in the index for an entity that the game may be moving, so that every search looks at it.
const EVERYWHERE: IRect = IRect::new(-1 << 30, -1 << 30, i32::MAX, i32::MAX);

type Next<S, D, C> = for<'a> fn(&'a World<S, D, C>, &mut Query) -> Option<&'a Entity<D>>;

/// Functions, chosen with the world's capacity, so that a game links only the way that it uses.
pub(super) struct Finder<S: 'static, D: Copy + 'static, C: 'static> {
    pub next: Next<S, D, C>,
    /// Tells that the entity in a slot may have moved, or is gone.
    pub changed: fn(&mut World<S, D, C>, u16),
    /// Tells that the entity in a slot is handed out to be changed.
    pub lent: fn(&mut World<S, D, C>, u16),
}

/// A search under way.
pub(super) struct Query {
    pub search: Search,
    pub filter: Filter,
    /// How far a search without a grid has come.
    pub place: usize,
}

impl Query {
    #[inline(never)]
    fn finds<S, D: Copy, C>(&self, slot: &Slot<S, D, C>) -> bool {
        self.filter.finds(slot) && slot.entity.rect().overlaps(self.search.area)
    }
}

impl<S, D: Copy + Default, C: Tick> Finder<S, D, C> {
    pub const IN_ORDER: Self = Self { next: World::next_in_order, changed: |_, _| {}, lent: |_, _| {} };
    pub const IN_GRID: Self = Self { next: World::next_in_grid, changed: World::reindex, lent: World::index_as_lent };
}

impl<S, D: Copy + Default, C: Tick> World<S, D, C> {
    fn next_in_order(&self, query: &mut Query) -> Option<&Entity<D>> {
        let left = f64::from(query.search.area.x);
        let right = left + f64::from(query.search.area.w);
        for &key in self.keys().get(query.place..)? {
            query.place += 1;
            let slot = self.slot(key as u16)?;
            // Most entities are far to one side, and this spares them the filter and the rounding of their boxes.
            let x = f64::from(slot.entity.position.x);
            let is_aside = x > right || x + f64::from(slot.entity.size.x) < left;
            if !is_aside && query.finds(slot) {
                return Some(&slot.entity);
            }
        }
        None
    }

    fn next_in_grid(&self, query: &mut Query) -> Option<&Entity<D>> {
        let index = self.index.as_ref()?;
        loop {
            let number = index.next(&mut query.search)?;
            if let Some(slot) = self.slot(number)
                && query.filter.finds(slot)
                && (index.lent != Some(number) || slot.entity.rect().overlaps(query.search.area))
            {
                return Some(&slot.entity);
            }
        }
    }

    fn reindex(&mut self, number: u16) {
        let rect = self.slot(number).map_or(IRect::default(), |slot| slot.entity.rect());
        self.place_in_index(number, rect);
    }

    fn index_as_lent(&mut self, number: u16) {
        if let Some(previous) = self.index.as_mut().and_then(|index| index.lent.replace(number)) {
            self.reindex(previous);
        }
        self.place_in_index(number, EVERYWHERE);
    }

    #[inline(always)]
    fn place_in_index(&mut self, number: u16, rect: IRect) {
        if let Some(index) = &mut self.index {
            index.place(number, rect);
        }
    }
}
