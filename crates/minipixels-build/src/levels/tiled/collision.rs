//! Turns what was drawn in Tiled's collision editor into the shape of a cell.

use minipixels_core::map::ObjectShape;
use minipixels_core::map::source::ObjectSource;
use minipixels_core::math::{Angle, IVec2, Vec2};
use minipixels_core::world::TileShape;

use crate::levels::conventions::{box_outline, named_shape, slope};

/// How many pixels a hand-drawn outline may be off.
const TOLERANCE: f32 = 1.5;

/// The nearest shape for a tile of `size`, and whether it is that shape. `None` if nothing has an area or length.
pub fn fit(objects: &[ObjectSource], size: IVec2) -> Option<(TileShape, bool)> {
    if let Some(shape) = objects.iter().find_map(|object| named_shape(&object.kind, &object.properties, size.y)) {
        return Some((shape, true));
    }
    let outlines: Vec<_> = objects.iter().map(corners).collect();
    let height = size.y as f32;
    let spans: Vec<_> = (0..size.x).map(|x| span(&outlines, x as f32 + 0.5)).collect();
    let floors: Vec<_> =
        spans.iter().map(|span| span.map_or(0.0, |(top, _)| (height - top).clamp(0.0, height))).collect();
    let highest = floors.iter().copied().fold(0.0, f32::max);
    if highest == 0.0 {
        return None;
    }
    let step = (floors[floors.len() - 1] - floors[0]) / (size.x - 1).max(1) as f32;
    let is_straight = (0..).zip(&floors).all(|(x, floor)| (floors[0] + step * x as f32 - floor).abs() <= TOLERANCE);
    let is_line = objects.iter().all(|object| object.shape == ObjectShape::Polyline);
    let is_grounded = is_line || spans.iter().flatten().all(|(_, bottom)| *bottom >= height - TOLERANCE);
    let ends = if is_straight { [floors[0] - step / 2.0, floors[floors.len() - 1] + step / 2.0] } else { [highest; 2] };
    // Ends that are nearly at a corner must meet the neighbouring tiles exactly.
    let [left, right] = ends.map(|end| match end {
        _ if end >= height - TOLERANCE => size.y,
        _ if end <= TOLERANCE && step != 0.0 => 0,
        _ => end.round() as i32,
    });
    let is_full = left.min(right) == size.y || left.max(right) >= u8::MAX.into();
    Some((if is_full { TileShape::Solid } else { slope(left, right) }, is_straight && is_grounded))
}

fn corners(object: &ObjectSource) -> Vec<Vec2> {
    let points: Vec<_> = match object.shape {
        ObjectShape::Polygon | ObjectShape::Polyline => object.points.iter().map(|point| point.to_vec2()).collect(),
        shape => box_outline(shape, object.rect.size()),
    };
    let (corner, angle) = (object.rect.position().to_vec2(), Angle::from_degrees(object.rotation));
    points.into_iter().map(|point| corner + point.rotated(angle)).collect()
}

/// The highest and lowest point where the outlines cross the vertical line at `x`.
fn span(outlines: &[Vec<Vec2>], x: f32) -> Option<(f32, f32)> {
    let edges = outlines.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
    let crossings =
        edges.filter(|(a, b)| (a.x < x) != (b.x < x)).map(|(a, b)| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
    crossings.map(|y| (y, y)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
