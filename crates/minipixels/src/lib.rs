//! A tiny, fast pixel-art game engine.

#![no_std]
