//! Shadows and outlines.

use core::mem;

use super::TextStyle;
use crate::graphics::kernels::{self, Blend, Blit, Source, Target};
use crate::graphics::view::Bounds;
use crate::graphics::{Canvas, Pixel};
use crate::math::IVec2;

/// More font pixels than any glyph reaches above or below its line.
const OVERHANG: i64 = 16;

pub(super) fn draw(canvas: &mut Canvas, text: &[u8], position: IVec2, style: &TextStyle<'_>) {
    // The copies overlap, so translucent ones replace each other on the layer, which is then blended once.
    let is_soft = |alpha: u8| alpha != 0 && alpha != 255;
    let layered = style.color.a != 255 || is_soft(style.outline.a) || is_soft(style.shadow.a);
    if layered {
        switch_layer(canvas, Blend::Cutout);
    }
    let scale = i32::from(style.scale);
    let spread = i32::from(style.outline.a > 0);
    for (color, shift, spread) in [(style.shadow, 1, spread), (style.outline, 0, 1), (style.color, 0, 0)] {
        let side = if color.a > 0 { 2 * spread + 1 } else { 0 };
        for copy in 0..side * side {
            let offset = IVec2::new(copy % 3, copy / 3) + (shift - spread);
            canvas.plain_text(text, position + offset * scale, style, color);
        }
    }
    if layered {
        switch_layer(canvas, Blend::Over);
        let (top, margin) = (i64::from(position.y), (OVERHANG + style.line_step().abs()) * i64::from(scale));
        let height = i64::from(style.measure_bytes(text).y);
        let clip = canvas.window.clip;
        // Lines that climb, by a negative spacing, could be anywhere.
        let rows = if style.line_step() < 0 {
            clip
        } else {
            Bounds { top: top - margin, bottom: top + height + margin, ..clip }
        };
        flatten(canvas, rows.within(clip));
    }
}

fn switch_layer(canvas: &mut Canvas, translucent: Blend) {
    mem::swap(&mut canvas.image.buffer, &mut canvas.layer);
    canvas.translucent = translucent;
}

/// Blends part of the layer onto the canvas, and makes that part transparent again.
fn flatten(canvas: &mut Canvas, visible: Bounds) {
    if let Some(target) = canvas.window.target(&mut canvas.image, visible) {
        let Target { start, stride, width, height, .. } = target;
        Blit { target, source: Source::new(&canvas.layer, start, stride) }.paint(Blend::Over);
        // Beside the clip the layer is transparent already.
        kernels::fill_all(
            canvas.layer.get_mut(start..start + (height - 1) * stride + width).unwrap_or_default(),
            Pixel::TRANSPARENT,
        );
    }
}
