//! The synthesiser that plays converted MIDI files.
//!
//! The importer has already resolved tempo, pedals and controllers, and chosen the instruments. What is left is a
//! [`Score`]: tracks of notes and of four controls, and the [`Layer`]s that the notes sound with.

mod layer;
mod noise;
mod note;
mod reverb;
mod score;
mod sequencer;

pub use layer::Layer;
pub use score::{Control, Event, MAX_TRACKS, Part, Score, Track};
pub(super) use sequencer::{SYNTHESISERS, Synthesiser, Waves, render};
