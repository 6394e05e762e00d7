//! Ray casts.

use super::{Segment, Solid, Solids};
use crate::math::{IRect, Vec2};

/// A ray is searched in pieces of about this many pixels, so a diagonal one asks only about what lies near it.
const PIECE_LENGTH: f32 = 24.0;
const MOST_PIECES: u32 = 4096;

/// Where a ray met a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The point on the solid's edge.
    pub point: Vec2,
    /// Straight out of that edge, along one axis (a slope is a stair of pixels). Zero if the ray began inside.
    pub normal: Vec2,
    /// Pixels from the start of the ray.
    pub distance: f32,
}

#[derive(Clone, Copy)]
struct Entry {
    /// 0 at the start of the ray and 1 at its end.
    progress: f64,
    /// On the seam between two tiles one is entered at its corner, and the other has the true normal.
    at_corner: bool,
    normal: Vec2,
}

pub(super) fn cast(solids: &dyn Solids, from: Vec2, to: Vec2) -> Option<Hit> {
    let ray = Segment { from, to };
    let (length, whole) = (from.distance(to), around(from, to));
    let pieces = ((length / PIECE_LENGTH) as u32).clamp(1, MOST_PIECES);
    let mut nearest: Option<Entry> = None;
    for piece in 0..pieces {
        let [start, end] = [piece, piece + 1].map(|piece| piece as f32 / pieces as f32);
        solids.each_solid(around(from.lerp(to, start), from.lerp(to, end)), &mut |solid| {
            // A wall is so thick that its edges would not survive being made floats.
            if let Some(entry) = enter(ray, Solid { rect: solid.rect.intersection(whole), ..solid })
                && nearest.is_none_or(|best| (entry.progress, entry.at_corner) < (best.progress, best.at_corner))
            {
                nearest = Some(entry);
            }
        });
        if nearest.is_some_and(|entry| entry.progress <= end.into()) {
            break;
        }
    }
    nearest.map(|Entry { progress, normal, .. }| {
        let reach = |from: f32, to: f32| (f64::from(from) + (f64::from(to) - f64::from(from)) * progress) as f32;
        Hit { point: Vec2::new(reach(from.x, to.x), reach(from.y, to.y)), normal, distance: reach(0.0, length) }
    })
}

/// The pixels around two points, with one to spare.
fn around(first: Vec2, second: Vec2) -> IRect {
    IRect::at(first, (1, 1)).union(IRect::at(second, (1, 1))).grown(1)
}

/// Corners count, so no ray slips between two tiles that touch diagonally.
fn enter(ray: Segment, solid: Solid) -> Option<Entry> {
    let [x, y] = ray.spans(solid.rect.into())?;
    let (progress, leave) = (x.0.max(y.0), x.1.min(y.1));
    let backwards = ray.from - ray.to;
    let normal = match progress {
        ..0.0 => Vec2::ZERO,
        _ if x.0 > y.0 => Vec2::new(1f32.copysign(backwards.x), 0.0),
        _ => Vec2::new(0.0, 1f32.copysign(backwards.y)),
    };
    let hits = progress <= leave.min(1.0) && leave > 0.0 && (!solid.one_way || normal.y < 0.0);
    hits.then_some(Entry { progress: progress.max(0.0), at_corner: x.0 == y.0, normal })
}
