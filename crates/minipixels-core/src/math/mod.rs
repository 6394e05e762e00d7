//! Vectors, rectangles, angles and random numbers that give the same bits everywhere.
