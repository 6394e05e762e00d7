//! The harness, replays and saves, as a game's own tests use them.

mod harness;
mod replay;
mod saves;
mod sound;
mod walker;
