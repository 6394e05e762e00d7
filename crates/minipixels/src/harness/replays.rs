//! Playing replays, and recording them.

use super::Harness;
use crate::replay::Player;
use crate::{Config, Game, Replay, ReplayError, Setup};

impl<G: Game> Harness<G> {
    /// Starts `game` as a recorded replay says, and [plays](Self::play) all of it.
    #[track_caller]
    pub fn from_replay(config: Config, game: G, replay: &str) -> Self {
        let mut harness = Self::with_setup(config, game, or_panic(replay.parse::<Replay>()).setup);
        harness.play(replay);
        harness
    }

    /// Plays a replay's text to its end. Its tick 0 is the next tick.
    ///
    /// # Panics
    /// If the text is wrong, if its hashes differ, or if it starts otherwise than this harness did, in which case use
    /// [`from_replay`](Self::from_replay).
    #[track_caller]
    pub fn play(&mut self, replay: &str) -> &mut Self {
        let ticks = self.queue(replay);
        self.step(ticks);
        // What happens at the replay's very end, such as a last release, is for the tick after it.
        or_panic(self.feed_replay());
        self.player = None;
        self
    }

    /// Like [`play`](Self::play), but leaves the [stepping](Self::step) to you. Returns the replay's length in ticks.
    #[track_caller]
    pub fn queue(&mut self, replay: &str) -> u32 {
        let replay = or_panic(replay.parse::<Replay>());
        assert!(
            replay.setup == Setup::default() || replay.setup == *self.log.setup(),
            "this replay has a seed, level or save of its own; start it with `Harness::from_replay`"
        );
        let ticks = self.load(replay);
        or_panic(self.check_hash());
        ticks
    }

    /// Keeps all input from now on for [`recording`](Self::recording). Clones share what they have in common.
    ///
    /// # Panics
    /// If a tick has already run.
    #[track_caller]
    pub fn record(&mut self) -> &mut Self {
        assert!(self.cx.tick == 0, "a recording has to begin before the first tick");
        self.log.turn_on();
        self
    }

    /// What has been played since [`record`](Self::record). `to_string` makes it the text of a replay file.
    pub fn recording(&self) -> Replay {
        self.log.to_replay(self.cx.tick)
    }

    pub(crate) fn load(&mut self, replay: Replay) -> u32 {
        self.player.insert(Player::new(replay)).ticks_left()
    }

    pub(crate) fn check_hash(&mut self) -> Result<(), ReplayError> {
        let Some(player) = &self.player else { return Ok(()) };
        player.check_hash(|| self.screen.draw(&self.game, self.cx.size()).hash())
    }

    /// Gives the next tick what the queued replay has for it.
    pub(super) fn feed_replay(&mut self) -> Result<(), ReplayError> {
        self.feed(|feed, player| player.map_or(Ok(()), |player| player.feed_tick(feed)))
    }
}

#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, ReplayError>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("in the replay, {error}"),
    }
}
