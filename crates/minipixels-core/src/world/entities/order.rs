//! The order of stepping and drawing: a sort key for each slot, of its `z`, its last place and its number.

use super::pool::Life;
use super::{Tick, World};

impl<S, D: Copy + Default, C: Tick> World<S, D, C> {
    /// Frees the slots of entities that are gone and sorts the others by `z`, keeping the order of equals.
    pub(super) fn tidy(&mut self) {
        if self.nesting > 0 {
            return;
        }
        let (length, mut sorted, mut previous) = (self.used, true, 0);
        for place in 0..length {
            let number = self.order.get(place).map_or(0, |&key| key as u16);
            let key = match self.slots.get_mut(usize::from(number)) {
                Some(Some(slot)) if slot.life != Life::Gone => sort_key(slot.entity.z, place, number),
                slot => {
                    slot.map(Option::take);
                    (self.finder.changed)(self, number);
                    self.used -= 1;
                    sort_key(i32::MAX, u16::MAX.into(), number)
                }
            };
            if let Some(stored) = self.order.get_mut(place) {
                *stored = key;
            }
            sorted &= key >= core::mem::replace(&mut previous, key);
        }
        // Shell sort: a twentieth of the code of the standard library's.
        let mut gap = if sorted { 0 } else { length };
        while gap > 1 {
            gap = (gap / 3) | 1;
            (gap..length).for_each(|place| sink(&mut self.order, place, gap));
        }
    }
}

pub(super) fn sort_key(z: i32, place: usize, slot: u16) -> u64 {
    u64::from(z.abs_diff(i32::MIN)) << 32 | (place as u64) << 16 | u64::from(slot)
}

/// Moves the key at `place` towards the front, `gap` places at a time, until it is in order.
pub(super) fn sink(keys: &mut [u64], mut place: usize, gap: usize) {
    while let Some([before, .., key]) = keys.get_mut(place.wrapping_sub(gap)..place + 1)
        && before > key
    {
        core::mem::swap(before, key);
        place -= gap;
    }
}
