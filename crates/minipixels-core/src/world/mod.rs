//! Cameras, collision, entities and the other parts of a game world.
