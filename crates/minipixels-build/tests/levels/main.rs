//! Level files, from the disk to what a game sees and draws.

mod bad_input;
mod entities;
mod fixture;
mod generated;
mod ldtk;
mod plain;
mod rooms;
mod tiled_classes;
mod tiled_collision;
mod tiled_layers;
mod tiled_objects;
