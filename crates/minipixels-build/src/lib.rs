//! Imports the assets of a MiniPixels project.
