//! Bytes embedded in the game, decoded on first use.
