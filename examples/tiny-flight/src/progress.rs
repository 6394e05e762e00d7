//! What is kept through deaths, and saved at each lantern.

use minipixels::prelude::*;

/// A room has at most one of each. Its door may be several tiles high.
#[derive(Clone, Copy)]
pub enum Prize {
    Star,
    Key,
    Door,
    Feather,
}

#[derive(Clone, Default)]
pub struct Progress {
    pub ticks: u64,
    pub deaths: u64,
    /// The latest lantern: y in the high half and x in the low one, or 0 before the first.
    lantern: u64,
    /// For each prize, a bit for each room where it has been won.
    prizes: [u64; 4],
}

impl Progress {
    pub fn has_won(&self, prize: Prize, room: usize) -> bool {
        self.prizes[prize as usize] >> room & 1 != 0
    }

    pub fn win(&mut self, prize: Prize, room: usize) {
        self.prizes[prize as usize] |= 1 << room;
    }

    pub fn count(&self, prize: Prize) -> u32 {
        self.prizes[prize as usize].count_ones()
    }

    pub fn has_spare_key(&self) -> bool {
        self.count(Prize::Key) > self.count(Prize::Door)
    }

    pub fn lantern(&self) -> Option<IVec2> {
        (self.lantern != 0).then_some(ivec2(self.lantern as i32, (self.lantern >> 32) as i32))
    }

    pub fn set_lantern(&mut self, place: IVec2) {
        self.lantern = (place.y as u64) << 32 | place.x as u64;
    }

    pub fn load(&mut self, cx: &mut Context) {
        for (name, value) in self.fields() {
            *value = cx.saves.get(name).unwrap_or(0);
        }
    }

    pub fn save(&mut self, cx: &mut Context) {
        for (name, value) in self.fields() {
            cx.saves.set(name, *value);
        }
    }

    fn fields(&mut self) -> impl Iterator<Item = (&str, &mut u64)> {
        const NAMES: [&str; 7] = ["ticks", "deaths", "lantern", "stars", "keys", "doors", "feather"];
        let Self { ticks, deaths, lantern, prizes: [stars, keys, doors, feather] } = self;
        NAMES.iter().copied().zip([ticks, deaths, lantern, stars, keys, doors, feather])
    }
}
