//! Core Audio, through `cpal`.
//!
//! The device keeps its own rate, since asking for another would change it for every program, or fail on headsets.

use std::boxed::Box;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use minipixels_core::audio::{Frame, Mixer, SAMPLE_RATE};
use minipixels_core::math::lerp;

use super::supervisor;
use crate::{Status, set_status};

pub(crate) const NAME: &str = "Core Audio";

const CHECK_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) fn start(mixer: Box<Mixer>) {
    // Only one side uses the mixer at a time: the device's callback while there is a device, else the supervisor.
    let fill = |mixer: &mut Arc<Mutex<Box<Mixer>>>, frames: &mut [Frame]| {
        mixer.lock().iter_mut().for_each(|mixer| mixer.fill(frames));
    };
    supervisor::spawn(Arc::new(Mutex::new(mixer)), fill, |mixer| play(Arc::clone(mixer)).is_some());
}

/// Returns when the device fails or is no longer the default; `None` if it did not open.
fn play(mixer: Arc<Mutex<Box<Mixer>>>) -> Option<()> {
    let host = cpal::default_host();
    let device = host.default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, step) = (usize::from(config.channels.max(1)), SAMPLE_RATE as f32 / config.sample_rate as f32);
    let (mut frames, mut fraction): ([Frame; 2], f32) = Default::default();
    let fill = move |output: &mut [f32], _: &cpal::OutputCallbackInfo| {
        output.fill(0.0);
        let Ok(mut mixer) = mixer.try_lock() else { return };
        for samples in output.chunks_mut(channels) {
            fraction += step;
            while fraction >= 1.0 {
                (frames[0], fraction) = (frames[1], fraction - 1.0);
                mixer.fill(&mut frames[1..]);
            }
            let side = |side: usize| lerp(frames[0][side].into(), frames[1][side].into(), fraction) / 32_768.0;
            match samples {
                [left, right, ..] => (*left, *right) = (side(0), side(1)),
                _ => samples.fill((side(0) + side(1)) * 0.5),
            }
        }
    };
    let (report, errors) = mpsc::channel();
    let output = device.build_output_stream(config, fill, move |error| _ = report.send(error.kind()), None).ok()?;
    output.play().ok()?;
    set_status(Status::Playing);
    let is_default = || host.default_output_device().is_some_and(|default| default.id().ok() == device.id().ok());
    while matches!(errors.recv_timeout(CHECK_INTERVAL), Err(RecvTimeoutError::Timeout) | Ok(cpal::ErrorKind::Xrun))
        && is_default()
    {}
    Some(())
}
