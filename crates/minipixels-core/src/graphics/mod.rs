//! The canvas and everything that draws on it.
