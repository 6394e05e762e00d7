//! Shadows and outlines.

use core::mem;

use super::TextStyle;
use crate::graphics::kernels::{Blend, Blit};
use crate::graphics::view::Bounds;
use crate::graphics::{Canvas, Pixel};
use crate::math::IVec2;

/// More font pixels than any glyph reaches above or below its line.
const OVERHANG: i64 = 16;
const PLACES: u32 = 9;

pub(super) fn draw(canvas: &mut Canvas, text: &[u8], position: IVec2, style: &TextStyle<'_>) {
    // The copies overlap, so translucent ones replace each other on the layer, which is then blended once.
    let is_soft = |alpha: u8| alpha != 0 && alpha != 255;
    let layered = style.color.a != 255 || is_soft(style.outline.a) || is_soft(style.shadow.a);
    if layered {
        switch_layer(canvas, Blend::Cutout);
    }
    let (scale, mut end) = (i32::from(style.scale), 0);
    // Three passes over a square of nine places. Only with an outline do the first two use more than the middle.
    for step in 0..3 * PLACES {
        let (pass, place) = (step / PLACES, step % PLACES);
        let color = [style.shadow, style.outline, style.color][pass as usize];
        if color.a > 0 && (place == PLACES / 2 || (style.outline.a > 0 && pass < 2)) {
            let offset = IVec2::new((place % 3) as i32, (place / 3) as i32) - i32::from(pass > 0);
            end = canvas.plain_text(text, position + offset * scale, style, color);
        }
    }
    if layered {
        let margin = (OVERHANG + style.line_step() - i64::from(style.line_spacing)) * i64::from(scale);
        // With a negative spacing, lines climb.
        let (top, bottom) = (end.min(position.y.into()) - margin, end.max(position.y.into()) + margin);
        let clip = canvas.window.clip;
        flatten(canvas, Bounds { top, bottom, ..clip }.within(clip));
        switch_layer(canvas, Blend::Over);
    }
}

#[inline(never)]
fn switch_layer(canvas: &mut Canvas, translucent: Blend) {
    mem::swap(&mut canvas.image.buffer, &mut canvas.layer);
    canvas.translucent = translucent;
}

/// While the two have changed places: blends part of the layer onto the canvas, and makes it transparent again.
fn flatten(canvas: &mut Canvas, bounds: Bounds) {
    let mut below = mem::take(&mut canvas.layer);
    let start = canvas.index(bounds.left, bounds.top);
    if let Some((layer, _)) = canvas.target(bounds)
        && let Some(blit) = Blit::onto_twin(layer, &mut below, start)
    {
        blit.paint(Blend::Over);
    }
    canvas.layer = below;
    canvas.fill_by(bounds, Pixel::TRANSPARENT, Blend::Copy);
}
