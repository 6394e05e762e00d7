//! The `minipixels` command.

fn main() {}
