//! Manifests and assets, from the disk to generated code and packs.

mod aseprite;
mod aseprite_file;
mod fixture;
mod folders;
mod fonts;
mod generated;
mod manifest;
mod packs;
mod pictures;
mod sounds;
mod true_type;
