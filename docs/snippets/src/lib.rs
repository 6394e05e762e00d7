//! The manual's snippets, as doctests.

#![cfg(doctest)]

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
