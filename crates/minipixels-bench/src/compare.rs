//! Checks that a peer drew our picture, before its time counts.

use minipixels_core::math::Angle;

use crate::scene::{BACKGROUND, Job, Operation};

/// Renderers round differently, and SDL's run-length blitter drops a bit or two; stacked blends add that up.
const LEVELS: u8 = 12;

pub fn check(job: &Job, ours: &[u32], theirs: &[u32]) -> Result<(), String> {
    // Each renderer has its own rule for which pixel an edge or a sample falls in.
    let has_slanted_edges = job.effect.scale != 1.0
        || job.effect.angle != Angle::ZERO
        || job.any(|operation| {
            !matches!(operation, Operation::Sprite(..) | Operation::Clear(_) | Operation::Rectangle(..))
        });
    let width = job.size.x as usize;
    let nearby = [0, 1, 2].map(|row| [0, 1, 2].map(|column| (row * width + column).wrapping_sub(width + 1)));
    let (offsets, allowed_share) = if has_slanted_edges { (nearby.as_flattened(), 0.05) } else { (&[0][..], 0.0) };

    let alike = |a: u32, b: u32| (0..3).all(|byte| a.to_le_bytes()[byte].abs_diff(b.to_le_bytes()[byte]) <= LEVELS);
    let found = |index: usize, pixel: u32, picture: &[u32]| {
        offsets.iter().any(|&offset| picture.get(index.wrapping_add(offset)).is_some_and(|&other| alike(pixel, other)))
    };
    let wrong = (0..ours.len()).filter(|&at| !(found(at, ours[at], theirs) && found(at, theirs[at], ours))).count();
    let drawn = ours.iter().filter(|&&pixel| pixel != BACKGROUND.to_pixel().bits()).count();
    if drawn > 0 && wrong as f64 <= drawn as f64 * allowed_share {
        Ok(())
    } else {
        Err(format!("drew another picture: {wrong} of {drawn} pixels differ"))
    }
}
