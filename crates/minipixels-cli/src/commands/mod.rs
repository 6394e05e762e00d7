//! One module for each command, with its `Arguments` and its `run`.

pub mod build;
pub mod completions;
pub mod doctor;
pub mod generate;
pub mod info;
pub mod new;
pub mod pack;
pub mod preview;
pub mod run;
pub mod upgrade;
pub mod validate;
