//! Finds input that wins a game.

use alloc::collections::{BTreeMap, BTreeSet};

use super::Harness;
use crate::Game;

/// The most copies of the game that wait to be tried. Past it, the least promising are dropped.
const MAX_WAITING: usize = 2000;

impl<G: Game + Clone> Harness<G> {
    /// Tries sequences of moves on copies of the game, most promising first, and returns the first copy to win.
    /// Call [`record`](Self::record) first, and its [`recording`](Self::recording) is the replay.
    ///
    /// `play` makes one of `moves`. `judge` returns `None` for a lost game; otherwise how far it is from winning, where
    /// 0 has won, and a rough summary of its state. Each summary is tried once, so the search ends if there are only so
    /// many. `None` means that it found no way, not that there is none.
    ///
    /// ```
    /// # use minipixels::prelude::*;
    /// # #[derive(Clone, Default)]
    /// # struct Walker { x: i32 }
    /// # impl Game for Walker {
    /// #     fn update(&mut self, cx: &mut Context) { self.x += cx.input.axis(Action::Left, Action::Right); }
    /// #     fn draw(&self, _: &mut Canvas) {}
    /// # }
    /// let start = Harness::new(Config::new("Walker", 64, 64), Walker::default());
    /// let walk_to = |goal: i32| {
    ///     start.search(
    ///         &[Action::Left, Action::Right],
    ///         |harness, &action| _ = harness.hold(action).step(4).release(action),
    ///         |game| (game.x.abs() < 100).then_some((game.x.abs_diff(goal), game.x)),
    ///     )
    /// };
    /// assert_eq!(walk_to(40).map(|winner| winner.ticks()), Some(40));
    /// assert!(walk_to(41).is_none());
    /// ```
    pub fn search<Move, Summary: Ord>(
        &self,
        moves: &[Move],
        mut play: impl FnMut(&mut Self, &Move),
        mut judge: impl FnMut(&G) -> Option<(u32, Summary)>,
    ) -> Option<Self> {
        let mut seen = BTreeSet::new();
        let mut waiting = BTreeMap::from([((0, 0), self.clone())]);
        while let Some((_, parent)) = waiting.pop_first() {
            for choice in moves {
                let mut child = parent.clone();
                play(&mut child, choice);
                let Some((distance, summary)) = judge(&child.game) else { continue };
                if distance == 0 {
                    return Some(child);
                }
                if seen.insert(summary) {
                    waiting.insert((distance, seen.len()), child);
                }
                if waiting.len() > MAX_WAITING {
                    waiting.pop_last();
                }
            }
        }
        None
    }
}
