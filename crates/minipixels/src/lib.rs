//! A tiny, fast pixel-art game engine.
//!
//! A game implements [`Game`] and hands itself to [`main!`]. The [`prelude`] has all that most games name.
//!
//! ```no_run
//! use minipixels::prelude::*;
//!
//! struct Hello {
//!     position: Vec2,
//! }
//!
//! impl Game for Hello {
//!     fn update(&mut self, cx: &mut Context) {
//!         self.position += cx.input.direction() * 90.0 * cx.dt;
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.clear(Color::rgb(20, 20, 30));
//!         canvas.text("HELLO", self.position, Color::WHITE);
//!     }
//! }
//!
//! minipixels::main!(Hello { position: vec2(40.0, 40.0) }, Config::new("Hello", 320, 180));
//! ```
//!
//! | Cargo feature | Default | Adds |
//! |---|---|---|
//! | `std` | yes | Links std, so that a `#![no_std]` game runs and tests under plain cargo. |
//! | `print` | yes | `println!`, `dbg!` and [`watch!`]. Without it they compile to nothing. |
//! | `dev` | yes | Headless runs, recording, reloading, reference pictures and, in debug builds, the capture keys. |
//! | `capture` | no | All of `dev`, with the capture keys in release builds and packaged games too. |
//! | `png` | no | `decode_png`, for pictures that are neither assets nor in a pack. It needs std. |
//! | `ogg`, `flac`, `mp3`, `adpcm`, `midi` | no | Each lets [`audio::decode_sound`] read that format while the game runs. Assets need none. |
//! | `packaged` | no | Set by `minipixels package`, which turns the defaults off. |

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", unix))]
extern crate std;

mod app;
pub mod audio;
mod config;
mod context;
#[cfg(feature = "dev")]
mod dev;
mod game;
mod harness;
mod launch;
mod loose;
mod macros;
mod overlay;
mod platform;
#[cfg(any(feature = "png", feature = "dev"))]
mod png_file;
pub mod prelude;
mod replay;
mod saves;
mod stage;
mod start_level;
mod title;
pub mod world;

pub use config::{Config, Renderer};
pub use context::Context;
pub use game::Game;
pub use harness::Harness;
pub use loose::{FileError, read_file};
pub use minipixels_core::{assets, graphics, input, map, math, pack, time};
#[cfg(feature = "png")]
pub use png_file::decode_png;
pub use replay::{Replay, ReplayError, Setup};
pub use saves::{SaveProblem, SaveValue, Saves};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::context::first_context;
    pub use crate::launch::run;
    #[cfg(not(feature = "std"))]
    pub use crate::macros::print_line;
    pub use crate::macros::watch_line;
    pub use crate::saves::{storage_id, storage_id_length};
}
