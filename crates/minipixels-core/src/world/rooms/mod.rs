//! Worlds that are played one room at a time.

mod current;
mod room;

pub use current::Rooms;
pub use room::Room;
