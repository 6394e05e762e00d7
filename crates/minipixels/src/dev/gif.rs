//! Animated GIFs that hold only what changes from frame to frame.

use std::borrow::ToOwned;
use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use ::gif::{DisposalMethod, Encoder, Frame, Repeat};
use minipixels_core::graphics::Pixel;
use minipixels_core::math::IVec2;

use super::files::enlarge;

/// Browsers slow down GIFs of more than 50 frames a second, and 30 divides the usual tick rate.
const MAX_FRAMES_PER_SECOND: u32 = 30;
const UNCHANGED: [u8; 4] = [0; 4];
/// From 1 (best) to 30 (fastest), for frames that need more than a GIF's 256 colours.
const QUANTISING_SPEED: i32 = 10;

/// How many ticks lie between two frames of a GIF.
pub(super) fn ticks_per_frame(tick_rate: u32) -> u32 {
    tick_rate.div_ceil(MAX_FRAMES_PER_SECOND)
}

pub(super) struct Gif {
    encoder: Encoder<Vec<u8>>,
    width: usize,
    scale: u16,
    tick_rate: u32,
    shown: Vec<Pixel>,
    /// The newest frame and its tick. It is written once its duration is known.
    pending: Option<(Frame<'static>, u32)>,
}

impl Gif {
    pub(super) fn new(size: IVec2, scale: u16, tick_rate: u32) -> Result<Self, String> {
        let side =
            |side: i32| u16::try_from(side * i32::from(scale)).map_err(|_| "a GIF is at most 65535 pixels a side");
        let mut encoder = Encoder::new(Vec::new(), side(size.x)?, side(size.y)?, &[]).map_err(describe)?;
        encoder.set_repeat(Repeat::Infinite).map_err(describe)?;
        Ok(Self { encoder, width: size.x as usize, scale, tick_rate, shown: Vec::new(), pending: None })
    }

    /// Adds the picture that is shown from `tick` on.
    pub(super) fn push(&mut self, pixels: &[Pixel], tick: u32) -> Result<(), String> {
        let Some(frame) = self.changes(pixels) else { return Ok(()) };
        self.write_pending(tick)?;
        self.pending = Some((frame, tick));
        pixels.clone_into(&mut self.shown);
        Ok(())
    }

    /// The file, whose last picture is shown until `tick`.
    pub(super) fn finish(mut self, tick: u32) -> Result<Vec<u8>, String> {
        self.write_pending(tick)?;
        self.encoder.into_inner().map_err(describe)
    }

    fn write_pending(&mut self, until: u32) -> Result<(), String> {
        let Some((mut frame, since)) = self.pending.take() else { return Ok(()) };
        let hundredths = |tick: u32| u64::from(tick) * 100 / u64::from(self.tick_rate);
        frame.delay = (hundredths(until) - hundredths(since)).clamp(2, u16::MAX.into()) as u16;
        self.encoder.write_frame(&frame).map_err(describe)
    }

    /// The smallest rectangle that holds every changed pixel, with the others in it transparent.
    fn changes(&self, pixels: &[Pixel]) -> Option<Frame<'static>> {
        let is_changed = |index: usize| self.shown.get(index) != Some(&pixels[index]);
        let (mut left, mut top, mut right, mut bottom) = (self.width, usize::MAX, 0, 0);
        for (y, start) in (0..pixels.len()).step_by(self.width).enumerate() {
            if let Some(first) = (0..self.width).find(|x| is_changed(start + x)) {
                let last = (first..self.width).rfind(|x| is_changed(start + x)).unwrap_or(first);
                (left, top, right, bottom) = (left.min(first), top.min(y), right.max(last + 1), y + 1);
            }
        }
        let (width, height) = (right.checked_sub(left)?, bottom.checked_sub(top)?);
        let indices = (top..bottom).flat_map(|y| y * self.width + left..y * self.width + right);
        // A window shows the canvas over black, which is what premultiplied colours are.
        let opaque = |[_, red, green, blue]: [u8; 4]| [red, green, blue, u8::MAX];
        let color = |index| if is_changed(index) { opaque(pixels[index].bits().to_be_bytes()) } else { UNCHANGED };
        let mut rgba: Vec<[u8; 4]> = indices.map(color).collect();

        let small = exact_frame(&rgba).unwrap_or_else(|| {
            Frame::from_rgba_speed(width as u16, height as u16, rgba.as_flattened_mut(), QUANTISING_SPEED)
        });
        let [left, top, large_width, height] = [left, top, width, height].map(|length| length as u16 * self.scale);
        let buffer = enlarge(&small.buffer, width, self.scale).into();
        Some(Frame { left, top, width: large_width, height, buffer, dispose: DisposalMethod::Keep, ..small })
    }
}

/// A frame with exactly these colours, if they are few enough. Pixel art's runs make this far faster than the library's.
fn exact_frame(rgba: &[[u8; 4]]) -> Option<Frame<'static>> {
    let mut palette = vec![0; 3];
    let mut known = BTreeMap::from([(UNCHANGED, 0)]);
    let mut indices = Vec::with_capacity(rgba.len());
    for run in rgba.chunk_by(PartialEq::eq) {
        let next = known.len();
        let index = *known.entry(run[0]).or_insert_with(|| {
            palette.extend(&run[0][..3]);
            next
        });
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
    }
    Some(Frame { palette: Some(palette), transparent: Some(0), buffer: indices.into(), ..Frame::default() })
}

fn describe(error: impl std::error::Error) -> String {
    format!("cannot encode the GIF: {error}")
}
