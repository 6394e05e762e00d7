//! Every drawing path against a plain per-pixel reference.

#[path = "../common/mod.rs"]
mod common;
mod images;
mod present;
mod reference;
mod scene;
mod shapes;
mod sprites;
mod text;
