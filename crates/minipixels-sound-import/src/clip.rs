//! Brings decoded samples into their stored form.

use std::f64::consts::PI;

use minipixels_core::audio::stored::Clip;
use minipixels_core::math::{cos, sin};

use crate::{Error, Form, Imported, MAX_SECONDS, Options};

const COMPRESS_OVER_SECONDS: f64 = 5.0;
/// Clips keep their own rate up to this, and the mixer converts it. What lies above is too high to hear.
const MAX_RATE: u32 = 48_000;
const MAX_SOURCE_RATE: u32 = 768_000;
/// Zero crossings of the low-pass filter on each side.
const FILTER_REACH: usize = 12;

pub fn import(mut clip: Clip, options: &Options) -> Result<Imported, Error> {
    if !(1..=MAX_SOURCE_RATE).contains(&clip.rate) {
        return Err(Error::damaged(format!("it claims {} frames a second", clip.rate)));
    }
    let rate = f64::from(clip.rate);
    let seconds = f64::from(clip.frames()) / rate;
    if seconds > MAX_SECONDS {
        return Err(Error::too_long());
    }
    let marked = clip.looped.clone().unwrap_or(0..clip.frames());
    let looped = options.looped(f64::from(marked.start) / rate..f64::from(marked.end) / rate, seconds)?;

    // Two equal channels play the same as one.
    clip.channels.dedup();
    let factor = clip.rate.div_ceil(MAX_RATE);
    if factor > 1 {
        clip.rate /= factor;
        clip.channels.iter_mut().for_each(|samples| *samples = decimate(samples, factor as usize));
    }
    let frame = |seconds: f64| ((seconds * f64::from(clip.rate)).round() as u32).min(clip.frames());
    clip.looped = Some(frame(looped.start)..frame(looped.end)).filter(|looped| !looped.is_empty());
    Ok(if options.compress.unwrap_or(seconds > COMPRESS_OVER_SECONDS) {
        Imported { form: Form::CompressedClip, bytes: clip.to_compressed(), seconds }
    } else {
        Imported { form: Form::PlainClip, bytes: clip.to_plain(), seconds }
    })
}

/// Every `factor`th sample, after a windowed-sinc filter. It uses the engine's sine, so every host gets the same bytes.
fn decimate(samples: &[i16], factor: usize) -> Vec<i16> {
    let reach = FILTER_REACH * factor;
    let tap = |index: usize| {
        let angle = (PI * (index as f64 - reach as f64) / factor as f64) as f32;
        let window = 0.5 + 0.5 * cos(angle / FILTER_REACH as f32);
        if index == reach { 1.0 } else { window * sin(angle) / angle }
    };
    let taps: Vec<f32> = (0..=2 * reach).map(tap).collect();
    let total: f32 = taps.iter().sum();
    let filtered = |centre: usize| {
        let (samples, taps) = (&samples[centre.saturating_sub(reach)..], &taps[reach.saturating_sub(centre)..]);
        (samples.iter().zip(taps).map(|(&sample, tap)| f32::from(sample) * tap).sum::<f32>() / total).round() as i16
    };
    (0..samples.len()).step_by(factor).map(filtered).collect()
}
