//! MPX1 packs, read at run time.
