//! What is kept through deaths, and saved at each lantern.

use minipixels::Saves;
use minipixels::prelude::*;

use crate::room::{ROOMS, START};

/// A room has at most one of each. Its door may be several tiles high.
#[derive(Clone, Copy)]
pub enum Prize {
    Star = 1,
    Key = 2,
    Door = 4,
    Feather = 8,
}

#[derive(Clone)]
pub struct Progress {
    pub ticks: u32,
    pub deaths: u32,
    /// Where the latest lantern stands.
    pub lantern: IVec2,
    /// For each room, the sum of the prizes won there.
    prizes: [u8; ROOMS],
}

impl Progress {
    pub const NONE: Self = Self { ticks: 0, deaths: 0, lantern: START, prizes: [0; ROOMS] };

    pub fn has_won(&self, prize: Prize, room: usize) -> bool {
        self.prizes.get(room).is_some_and(|won| won & prize as u8 != 0)
    }

    pub fn win(&mut self, prize: Prize, room: usize) {
        if let Some(won) = self.prizes.get_mut(room) {
            *won |= prize as u8;
        }
    }

    pub fn count(&self, prize: Prize) -> u32 {
        self.prizes.iter().map(|won| u32::from(won & prize as u8 != 0)).sum()
    }

    pub fn has_spare_key(&self) -> bool {
        self.count(Prize::Key) > self.count(Prize::Door)
    }

    pub fn load(&mut self, saves: &mut Saves) {
        self.ticks = saves.get("ticks").unwrap_or(0);
        self.deaths = saves.get("deaths").unwrap_or(0);
        self.lantern = saves.get("lantern").unwrap_or(START);
        let mut saved = saves.get_bytes("prizes").unwrap_or_default().iter();
        self.prizes.fill_with(|| saved.next().copied().unwrap_or(0));
    }

    pub fn save(&self, saves: &mut Saves) {
        saves.set("ticks", self.ticks);
        saves.set("deaths", self.deaths);
        saves.set("lantern", self.lantern);
        saves.set_bytes("prizes", &self.prizes);
    }
}
