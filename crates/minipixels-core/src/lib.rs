//! The portable core of MiniPixels: everything between a tick of input and its pixels and samples.
//!
//! It uses no operating system. Games import the `minipixels` crate, which re-exports this one.

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod assets;
pub mod audio;
pub mod graphics;
pub mod input;
pub mod map;
pub mod math;
pub mod memory;
pub mod pack;
pub mod simd;
pub mod time;
pub mod world;
