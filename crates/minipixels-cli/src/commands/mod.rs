//! One module for each command, with its `Arguments` and its `run`.

pub mod build;
pub mod completions;
pub mod generate;
pub mod info;
pub mod preview;
pub mod run;
pub mod validate;
