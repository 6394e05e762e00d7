//! Tile maps and the objects placed on them.
